/*
 * All reading of the user's tree goes through here, from any thread. Paths are found as Windows finds them, in any
 * letter case; folders and shared sheets are read once; and fixes that are not yet written can stand in for files.
 */
#ifndef VCXMEND_PARSERS_FILES_H
#define VCXMEND_PARSERS_FILES_H

#include "base/map.h"
#include "base/os.h"
#include "parsers/archive.h"
#include "parsers/xml.h"

struct files;

struct files *files_create(void);
void files_destroy(struct files *files);

/* Lets paths under this folder be opened even though it is on the network: the user has named it. */
void files_allow_network(struct files *files, const char *folder);

/* False for a network path that the user did not name, and for a Windows drive anywhere but on Windows. */
bool files_can_see(struct files *files, const char *path);

/* A normal path as it is spelt on disk, or NULL when nothing is there. `kind` may be NULL. */
const char *files_find(struct files *files, struct arena *arena, const char *path, enum os_kind *kind);

/* The nearest file of this name in the folder or above it, or NULL. */
const char *files_find_above(struct files *files, struct arena *arena, const char *folder, const char *name);

/* Sorted by name, ignoring case. NULL when the folder cannot be read. It lasts as long as `files`. */
const struct os_entries *files_list(struct files *files, struct arena *scratch, const char *folder);

/* The path of a found file with all links followed: one name for a file, however it is reached. */
const char *files_identity(struct files *files, struct arena *arena, const char *path);

/* Reads into the caller's arena, so that a project's memory is freed with it. */
const struct source *files_read(struct files *files, struct arena *arena, const char *path);

/* Parses once for all projects. Valid until the next files_replace or files_restore. */
const struct xml_document *files_shared_xml(struct files *files, const char *path);

/* Reads a .lib once for all projects, and keeps only the result. */
const struct archive *files_shared_archive(struct files *files, const char *path);

/* From now on this file has these bytes, which the caller keeps. Not while other threads read. */
void files_replace(struct files *files, const char *identity, struct bytes content);

/* From now on, remembers a hash of each file as it is first read: edits made for one text must not go into another. */
void files_remember_reads(struct files *files);
bool files_is_as_first_read(struct files *files, const struct source *source);

/* Those of the files read so far that hold SUPPRESSION_MARK, sorted. Not while other threads read. */
struct strings files_with_mark(struct files *files, struct arena *arena);

/* Forgets every replacement. */
void files_restore(struct files *files);

/* Grows with each files_replace and files_restore. Whatever keeps something made from a file notes the revision. */
size_t files_revision(const struct files *files);

/* The set of identities that were replaced or restored after that revision. */
struct map files_changed_since(const struct files *files, struct arena *arena, size_t revision);

/* Another handle on the same files, which is faster but for one thread only. */
struct files *files_for_thread(struct files *files, struct arena *arena);

/* Such a handle that also notes what is read or parsed through it. */
struct files *files_recording(struct files *files, struct arena *arena);

/* The identities that such a handle has noted. */
struct strings files_recorded(struct files *files, struct arena *arena);

#endif
