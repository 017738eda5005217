#include "engine/build_tree_search.h"

#include "base/path.h"
#include "model/formats/cmake/cmake_format.h"

/* As deep as out/build/windows/x64-Debug. */
enum { DEPTH = 4 };

/* Any folder beside a script may be a tree, but a search through all of node_modules or .venv would take long. */
static bool may_hold_trees(const char *name)
{
    return text_find_caseless(name, "build") || text_in_words(name, "out output bin binaries cmake .cmake");
}

static void search(const struct engine_request *request, const char *folder, int depth, struct strings *caches)
{
    struct arena *arena = request->arena;
    const struct os_entries *entries = files_list(request->context.files, request->arena, folder);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const struct os_entry *entry = &entries->items[i];
        if (entry->kind != OS_FOLDER || text_in_words(entry->name, ".git CMakeFiles"))
            continue;
        const char *child = path_join(arena, folder, entry->name);
        const char *cache = path_join(arena, child, "CMakeCache.txt");
        if (os_kind_of(cache) == OS_FILE)
            ARRAY_PUSH(arena, caches, cache);
        else if (depth < DEPTH && !entry->is_symlink && (depth > 1 || may_hold_trees(entry->name)))
            search(request, child, depth + 1, caches);
    }
}

/* A commit hook that names one script is not asking about the folders beside it. */
static bool is_in_named_folder(const struct engine_request *request, const char *folder)
{
    for (size_t i = 0; i < request->paths.count; i++)
        if (path_is_inside(folder, request->paths.items[i]))
            return true;
    return false;
}

struct strings find_cmake_caches(const struct engine_request *request, const struct inventory *inventory)
{
    struct arena *arena = request->arena;
    struct strings found = {0};
    struct map searched = {0};
    strings_add_all(arena, &found, &inventory->cmake_caches);
    for (size_t i = 0; inventory->ignored_folders && i < inventory->projects.count; i++) {
        const char *path = inventory->projects.items[i].path;
        for (const char *folder = cmake_claims(path) ? path_parent(arena, path) : NULL;
             folder && is_in_named_folder(request, folder) && map_add(arena, &searched, folder);
             folder = path_parent(arena, folder))
            search(request, folder, 1, &found);
    }
    struct strings caches = {0};
    for (size_t i = 0; i < found.count; i++)
        if (!strstr(found.items[i], "/CMakeFiles/") && !is_excluded(arena, request, found.items[i]))
            ARRAY_PUSH(arena, &caches, found.items[i]);
    strings_sort_unique(&caches);
    return caches;
}
