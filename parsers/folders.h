/* The listings behind the functions of files.h that find a path. For files.c and folders.c alone. */
#ifndef VCXMEND_PARSERS_FOLDERS_H
#define VCXMEND_PARSERS_FOLDERS_H

#include "parsers/files.h"

enum { RECENT_FOLDER_COUNT = 4 };

/* A project asks for the same few again and again, and these are found without the lock. Zeroed, it is empty. */
struct recent_folders {
    const struct folder *items[RECENT_FOLDER_COUNT];
    size_t count; /* of all that were ever added */
};

struct folders *folders_create(void);
void folders_destroy(struct folders *folders);

/* All the handles of a run share them. */
struct folders *files_folders(const struct files *files);

/* NULL for a handle that threads share. */
struct recent_folders *files_recent_folders(struct files *files);

#endif
