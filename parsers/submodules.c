#include "parsers/submodules.h"

#include "base/path.h"
#include "parsers/ini.h"

/* A clone has an empty folder for each, and an archive may have none. */
static bool is_absent(struct files *files, struct arena *arena, const char *path)
{
    enum os_kind kind = OS_MISSING;
    const char *found = files_find(files, arena, path, &kind);
    const struct os_entries *entries = found && kind == OS_FOLDER ? files_list(files, arena, found) : NULL;
    return !found ||
           (entries && (!entries->count || (entries->count == 1 && text_equal(entries->items[0].name, ".git"))));
}

static bool is_repository(struct files *files, struct arena *arena, const char *folder)
{
    return files_find(files, arena, path_join(arena, folder, ".git"), NULL) != NULL;
}

/* NULL when there is none, or the nearest belongs to another repository that holds this one. */
static const char *find_list(struct files *files, struct arena *arena, const char *folder)
{
    const char *list = files_find_above(files, arena, folder, ".gitmodules");
    for (; list && strlen(folder) > strlen(path_parent(arena, list)); folder = path_parent(arena, folder))
        if (is_repository(files, arena, folder) && !is_absent(files, arena, folder))
            return NULL;
    return list;
}

struct absent_submodules absent_submodules(struct files *files, struct arena *arena, const char *folder)
{
    const char *list = find_list(files, arena, folder);
    struct ini_document document;
    struct problem problem;
    if (!list || !ini_read(arena, files_read(files, arena, list), &document, &problem))
        return (struct absent_submodules){0};
    const char *top = path_parent(arena, list);
    struct absent_submodules absent = {.is_clone = is_repository(files, arena, top)};
    for (size_t i = 0; i < document.sections.count; i++) {
        const struct ini_section *section = &document.sections.items[i];
        for (size_t j = 0; j < section->entries.count; j++) {
            const struct ini_entry *entry = &section->entries.items[j];
            if (!text_equal_caseless(entry->key, "path"))
                continue;
            const char *path = path_join(arena, top, span_text(arena, ini_unquoted(entry->value_span)));
            if (path_is_inside(path, top) && is_absent(files, arena, path))
                ARRAY_PUSH(arena, &absent.paths, path);
        }
    }
    return absent;
}
