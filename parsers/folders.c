#include "parsers/folders.h"

#include "base/path.h"

#include <string.h>

/* No file system has a longer path, and looking one up would take a step for each part of it. */
enum { PATH_LIMIT = 4096 };

struct listing {
    struct os_entries entries;
    uint64_t file_bits; /* the name_bit of each file, so that most searches for an absent one need no comparison */
    bool readable;
};

struct folder {
    const char *key; /* the path as it was asked for */
    size_t key_length;
    const char *path; /* as spelt on disk; NULL when there is no such folder */
    const char *identity;
    const struct folder *parent; /* NULL for a root */
    struct listing listing;
};

struct folders {
    struct arena arena;
    struct os_lock *lock;
    struct map by_path;     /* as it was asked for */
    struct map by_identity; /* of those that were first reached through a link, or in another letter case */
    struct strings network_folders;
};

struct folders *folders_create(void)
{
    struct arena arena = {0};
    struct folders *folders = NEW(&arena, struct folders);
    folders->lock = os_lock_create(&arena);
    folders->arena = arena;
    return folders;
}

void folders_destroy(struct folders *folders)
{
    struct arena arena = folders->arena;
    arena_free(&arena);
}

void files_allow_network(struct files *files, const char *folder)
{
    struct folders *folders = files_folders(files);
    /* The whole share: a project there names its neighbours by relative paths. */
    for (const char *parent; !text_equal(parent = path_parent(&folders->arena, folder), folder);)
        folder = parent;
    ARRAY_PUSH(&folders->arena, &folders->network_folders, text_copy(&folders->arena, folder));
}

bool files_can_see(struct files *files, const char *path)
{
    if (!path_is_network(path))
        return os_is_windows() || !path_has_drive(path);
    const struct strings *allowed = &files_folders(files)->network_folders;
    for (size_t i = 0; i < allowed->count; i++)
        if (path_is_network(allowed->items[i]) && path_is_inside(path, allowed->items[i]))
            return true;
    return false;
}

static int compare_entries(const void *left, const void *right)
{
    const char *left_name = ((const struct os_entry *)left)->name;
    const char *right_name = ((const struct os_entry *)right)->name;
    const int order = text_compare_caseless(left_name, right_name);
    return order ? order : strcmp(left_name, right_name);
}

static bool is_ascii(const char *name)
{
    while (*name && (unsigned char)*name < 0x80)
        name++;
    return !*name;
}

/* The entry of exactly this name, else one that differs only in case. */
static const struct os_entry *find_entry(const struct os_entries *entries, const char *name)
{
    size_t low = 0;
    for (size_t high = entries->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (text_compare_caseless(entries->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const struct os_entry *found = NULL;
    for (size_t i = low; i < entries->count && text_equal_caseless(entries->items[i].name, name); i++)
        if (!found || text_equal(entries->items[i].name, name))
            found = &entries->items[i];
    return found || is_ascii(name) ? found : os_find_name(entries, name);
}

static const char *child_path(struct arena *arena, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    const size_t size = strlen(name) + 1;
    const size_t slash = folder[length - 1] != '/';
    char *path = memcpy(arena_reserve(arena, length + slash + size), folder, length);
    path[length] = '/';
    memcpy(path + length + slash, name, size);
    return path;
}

static uint64_t name_bit(const char *name)
{
    return (uint64_t)1 << (strlen(name) * 5 + (unsigned char)to_lower(*name)) % 64;
}

static struct listing read_listing(struct arena *scratch, const char *path)
{
    struct listing listing = {0};
    listing.readable = os_list_folder(scratch, path, &listing.entries);
    ARRAY_SORT(&listing.entries, compare_entries);
    for (size_t i = 0; i < listing.entries.count; i++)
        if (listing.entries.items[i].kind == OS_FILE)
            listing.file_bits |= name_bit(listing.entries.items[i].name);
    return listing;
}

static struct os_entries copy_entries(struct arena *arena, const struct os_entries *entries)
{
    struct os_entries copy = {.items = arena_reserve(arena, entries->count * sizeof *entries->items),
                              .count = entries->count};
    for (size_t i = 0; i < entries->count; i++) {
        copy.items[i] = entries->items[i];
        copy.items[i].name = text_copy(arena, entries->items[i].name);
    }
    return copy;
}

static const struct folder *known_folder(struct folders *folders, const struct map *map, const char *key)
{
    os_lock_take(folders->lock);
    const struct folder *folder = map_get(map, key);
    os_lock_release(folders->lock);
    return folder;
}

static const struct folder *find_folder(struct files *files, struct arena *scratch, const char *path);

/* All but the listing. */
static struct folder locate_folder(struct files *files, struct arena *scratch, const char *path)
{
    struct folder folder = {0};
    const char *parent_path = path_parent(scratch, path);
    const struct folder *parent = text_equal(parent_path, path) ? NULL : find_folder(files, scratch, parent_path);
    const struct os_entry *entry =
        parent && parent->path && parent->identity ? find_entry(&parent->listing.entries, path_name(path)) : NULL;
    if (entry && entry->kind == OS_FOLDER) {
        folder.path = child_path(scratch, parent->path, entry->name);
        folder.identity =
            entry->is_symlink ? os_real_path(scratch, folder.path) : child_path(scratch, parent->identity, entry->name);
    } else if ((!parent || (parent->path && (!parent->listing.readable || os_is_windows()))) &&
               os_kind_of(path) == OS_FOLDER) {
        /* A root, a folder under one that may be passed through but not listed, or a short (8.3) name. */
        folder.path = path;
        folder.identity = os_real_path(scratch, path);
    }
    folder.parent = parent;
    if (!folder.identity)
        folder.identity = folder.path;
    return folder;
}

/* `same` is the folder under another name, whose listing serves for this one too; or NULL. */
static const struct folder *keep_folder(struct folders *folders, const char *key, const struct folder *read,
                                        const struct folder *same)
{
    struct arena *arena = &folders->arena;
    struct folder *folder = NEW(arena, struct folder);
    key = text_copy(arena, key);
    *folder = *read;
    folder->key = key;
    folder->key_length = strlen(key);
    if (read->path) {
        folder->path = text_equal(read->path, key) ? key : text_copy(arena, read->path);
        folder->identity = text_equal(read->identity, key) ? key : text_copy(arena, read->identity);
    }
    if (same)
        folder->listing = same->listing;
    else
        folder->listing.entries = copy_entries(arena, &read->listing.entries);
    if (read->path && !same && folder->identity != key)
        map_put(arena, &folders->by_identity, folder->identity, folder);
    map_put(arena, &folders->by_path, key, folder);
    return folder;
}

/* Reads outside the lock, into the caller's arena, so that threads can list folders side by side. */
static const struct folder *obtain_folder(struct files *files, struct arena *scratch, const char *path)
{
    static const struct folder nowhere = {0};
    struct folders *folders = files_folders(files);
    const struct folder *folder = known_folder(folders, &folders->by_path, path);
    if (folder || !*path || strlen(path) > PATH_LIMIT || !files_can_see(files, path))
        return folder ? folder : &nowhere;

    struct folder read = locate_folder(files, scratch, path);
    const struct folder *same = read.path ? known_folder(folders, &folders->by_identity, read.identity) : NULL;
    if (read.path && !same)
        read.listing = read_listing(scratch, read.path);
    os_lock_take(folders->lock);
    folder = map_get(&folders->by_path, path);
    if (!folder)
        folder = keep_folder(folders, path, &read, same);
    os_lock_release(folders->lock);
    return folder;
}

static const struct folder *find_folder(struct files *files, struct arena *scratch, const char *path)
{
    struct recent_folders *recent = files_recent_folders(files);
    const size_t length = strlen(path);
    for (size_t i = 0; recent && i < RECENT_FOLDER_COUNT && recent->items[i]; i++)
        if (recent->items[i]->key_length == length && memcmp(recent->items[i]->key, path, length) == 0)
            return recent->items[i];
    const struct folder *folder = obtain_folder(files, scratch, path);
    if (recent && folder->key)
        recent->items[recent->count++ % RECENT_FOLDER_COUNT] = folder;
    return folder;
}

const char *files_find(struct files *files, struct arena *arena, const char *path, enum os_kind *kind)
{
    const char *parent = path_parent(arena, path);
    const struct folder *folder = find_folder(files, arena, parent);
    const struct os_entry *entry = folder->path ? find_entry(&folder->listing.entries, path_name(path)) : NULL;
    enum os_kind found = entry ? entry->kind : OS_MISSING;
    if (!entry && folder->path &&
        (!folder->listing.readable || text_equal(parent, path) || strchr(path_name(path), '~')))
        found = os_kind_of(path);
    if (kind)
        *kind = found;
    if (entry)
        return child_path(arena, folder->path, entry->name);
    return found == OS_MISSING ? NULL : path;
}

const char *files_find_above(struct files *files, struct arena *arena, const char *folder, const char *name)
{
    const bool is_plain = !strpbrk(name, "/\\~") && is_ascii(name);
    const uint64_t bit = name_bit(name);
    for (const struct folder *above = find_folder(files, arena, folder); above; above = above->parent) {
        const struct listing *listing = &above->listing;
        if (!above->path ||
            (is_plain && listing->readable && (!(listing->file_bits & bit) || !find_entry(&listing->entries, name))))
            continue;
        enum os_kind kind = OS_MISSING;
        const char *found = files_find(files, arena, path_join(arena, above->path, name), &kind);
        if (kind == OS_FILE)
            return found;
    }
    return NULL;
}

const struct os_entries *files_list(struct files *files, struct arena *scratch, const char *folder)
{
    const struct folder *found = find_folder(files, scratch, folder);
    return found->listing.readable ? &found->listing.entries : NULL;
}

const char *files_identity(struct files *files, struct arena *arena, const char *path)
{
    const struct folder *folder = find_folder(files, arena, path_parent(arena, path));
    const struct os_entry *entry = find_entry(&folder->listing.entries, path_name(path));
    const char *identity = entry && !entry->is_symlink && folder->identity
                               ? child_path(arena, folder->identity, entry->name)
                               : os_real_path(arena, path);
    return identity ? identity : path;
}
