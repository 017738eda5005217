#include "parsers/files.h"

#include "base/checksum.h"
#include "base/map.h"
#include "parsers/folders.h"
#include "parsers/settings/suppression.h"

#include <string.h>

/* What all the handles of a run share. */
struct store {
    struct arena arena;
    struct os_lock *lock;
    struct folders *folders;
    struct map replaced;
    struct strings changes; /* an identity for each replacement that was made or taken back, in order */
    bool remembers_reads;
    struct map first_hashes;
    struct map marked;
    struct map archives;

    struct arena document_arena;
    struct os_lock *document_lock;
    struct map documents;
};

struct files {
    struct store *store;
    struct arena *record_arena; /* NULL unless this handle records */
    struct map recorded;
    bool is_for_one_thread;
    struct recent_folders recent;
};

struct files *files_create(void)
{
    struct arena arena = {0};
    struct files *files = NEW(&arena, struct files);
    files->store = NEW(&arena, struct store);
    files->store->lock = os_lock_create(&arena);
    files->store->document_lock = os_lock_create(&arena);
    files->store->folders = folders_create();
    files->store->arena = arena;
    return files;
}

void files_destroy(struct files *files)
{
    struct arena arena = files->store->arena;
    folders_destroy(files->store->folders);
    arena_free(&files->store->document_arena);
    arena_free(&arena);
}

struct folders *files_folders(const struct files *files)
{
    return files->store->folders;
}

struct recent_folders *files_recent_folders(struct files *files)
{
    return files->is_for_one_thread ? &files->recent : NULL;
}

static const struct bytes *replacement(struct files *files, struct arena *arena, const char *path)
{
    return files->store->replaced.entries.count ? map_get(&files->store->replaced, files_identity(files, arena, path))
                                                : NULL;
}

/* Remembers the hash if it is the first. */
static bool matches_first_hash(struct files *files, const struct source *source)
{
    const uint64_t hash = checksum_of(source->original);
    os_lock_take(files->store->lock);
    uint64_t *first = map_get(&files->store->first_hashes, source->path);
    if (!first) {
        first = NEW(&files->store->arena, uint64_t);
        *first = hash;
        map_put(&files->store->arena, &files->store->first_hashes, text_copy(&files->store->arena, source->path),
                first);
    }
    os_lock_release(files->store->lock);
    return *first == hash;
}

void files_remember_reads(struct files *files)
{
    files->store->remembers_reads = true;
}

bool files_is_as_first_read(struct files *files, const struct source *source)
{
    struct arena scratch = {0};
    const bool is_replaced = replacement(files, &scratch, source->path) != NULL;
    arena_free(&scratch);
    return is_replaced || matches_first_hash(files, source);
}

struct files *files_for_thread(struct files *files, struct arena *arena)
{
    struct files *own = NEW(arena, struct files);
    *own = (struct files){.store = files->store, .is_for_one_thread = true};
    return own;
}

struct files *files_recording(struct files *files, struct arena *arena)
{
    struct files *recording = files_for_thread(files, arena);
    recording->record_arena = arena;
    return recording;
}

static void record(struct files *files, const char *path)
{
    if (files->record_arena && !map_get(&files->recorded, path))
        map_add(files->record_arena, &files->recorded, text_copy(files->record_arena, path));
}

struct strings files_recorded(struct files *files, struct arena *arena)
{
    struct strings identities = {0};
    for (size_t i = 0; i < files->recorded.entries.count; i++) {
        const char *identity = files_identity(files, files->record_arena, files->recorded.entries.items[i].key);
        ARRAY_PUSH(arena, &identities, text_copy(arena, identity));
    }
    return identities;
}

const struct source *files_read(struct files *files, struct arena *arena, const char *path)
{
    record(files, path);
    const struct bytes *content = replacement(files, arena, path);
    if (content)
        return source_from_bytes(arena, path, *content);
    const struct source *source = source_read(arena, path);
    if (files->store->remembers_reads)
        matches_first_hash(files, source);
    if (text_has(source->text, SUPPRESSION_MARK, strcspn(SUPPRESSION_MARK, ":"))) {
        os_lock_take(files->store->lock);
        if (!map_get(&files->store->marked, path))
            map_add(&files->store->arena, &files->store->marked, text_copy(&files->store->arena, path));
        os_lock_release(files->store->lock);
    }
    return source;
}

struct strings files_with_mark(struct files *files, struct arena *arena)
{
    struct strings paths = {0};
    for (size_t i = 0; i < files->store->marked.entries.count; i++)
        ARRAY_PUSH(arena, &paths, files->store->marked.entries.items[i].key);
    strings_sort_unique(&paths);
    return paths;
}

const struct xml_document *files_shared_xml(struct files *files, const char *path)
{
    struct arena *arena = &files->store->document_arena;
    record(files, path);
    os_lock_take(files->store->document_lock);
    const struct xml_document *document = map_get(&files->store->documents, path);
    if (!document) {
        path = text_copy(arena, path);
        document = xml_parse(arena, files_read(files, arena, path));
        map_put(arena, &files->store->documents, path, document);
    }
    os_lock_release(files->store->document_lock);
    return document;
}

const struct archive *files_shared_archive(struct files *files, const char *path)
{
    struct store *store = files->store;
    os_lock_take(store->lock);
    struct archive *kept = map_get(&store->archives, path);
    os_lock_release(store->lock);
    if (kept)
        return kept;
    struct arena scratch = {0};
    struct bytes bytes;
    const char *failure = os_read_file(&scratch, path, ARCHIVE_SIZE_LIMIT, &bytes);
    const struct archive archive = failure ? (struct archive){0} : archive_parse(bytes);
    os_lock_take(store->lock);
    kept = NEW(&store->arena, struct archive);
    *kept = failure ? (struct archive){.failure = text_copy(&store->arena, failure)} : archive;
    map_put(&store->arena, &store->archives, text_copy(&store->arena, path), kept);
    os_lock_release(store->lock);
    arena_free(&scratch);
    return kept;
}

static void forget_documents(struct files *files)
{
    files->store->documents = (struct map){0};
    arena_reset(&files->store->document_arena);
}

void files_replace(struct files *files, const char *identity, struct bytes content)
{
    struct store *store = files->store;
    struct bytes *kept = NEW(&store->arena, struct bytes);
    *kept = content;
    identity = text_copy(&store->arena, identity);
    map_put(&store->arena, &store->replaced, identity, kept);
    ARRAY_PUSH(&store->arena, &store->changes, identity);
    forget_documents(files);
}

void files_restore(struct files *files)
{
    struct store *store = files->store;
    for (size_t i = 0; i < store->replaced.entries.count; i++)
        ARRAY_PUSH(&store->arena, &store->changes, store->replaced.entries.items[i].key);
    store->replaced = (struct map){0};
    forget_documents(files);
}

size_t files_revision(const struct files *files)
{
    return files->store->changes.count;
}

struct map files_changed_since(const struct files *files, struct arena *arena, size_t revision)
{
    struct map changed = {0};
    for (size_t i = revision; i < files->store->changes.count; i++)
        map_add(arena, &changed, files->store->changes.items[i]);
    return changed;
}
