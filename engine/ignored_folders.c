#include "engine/ignored_folders.h"

#include "base/path.h"

static const struct ignore_list *add_file(struct arena *arena, const struct ignore_list *outer, const char *folder,
                                          const char *name)
{
    const struct source *source = source_read(arena, path_join(arena, folder, name));
    if (source->failure)
        return outer;
    struct ignore_list *list = NEW(arena, struct ignore_list);
    *list = (struct ignore_list){.folder = folder, .ignore_case = os_is_windows(), .outer = outer};
    ignore_list_add(arena, list, source->text);
    return list;
}

static bool has_entry(const struct os_entries *entries, const char *name)
{
    for (size_t i = 0; entries && i < entries->count; i++)
        if (entries->items[i].name[0] == '.' && text_equal(entries->items[i].name, name))
            return true;
    return false;
}

void search_folder_enter(struct arena *arena, struct search_folder *folder, const struct os_entries *entries)
{
    if (folder->is_exempt)
        return;
    /* The outer .gitignore does not apply inside a nested repository, such as a submodule. */
    if (has_entry(entries, ".git"))
        folder->ignored = add_file(arena, NULL, folder->path, ".git/info/exclude");
    if (has_entry(entries, ".gitignore"))
        folder->ignored = add_file(arena, folder->ignored, folder->path, ".gitignore");
}

bool search_folder_child(const struct search_folder *parent, const char *path, struct search_folder *child)
{
    *child = *parent;
    child->path = path;
    child->is_exempt |= text_in_words(path_name(path), ".vscode .metadata .settings");
    return child->is_exempt || !ignore_list_matches(parent->ignored, path, true);
}

struct search_folder search_folder_named(struct arena *arena, struct files *files, const char *path)
{
    const struct search_folder alone = {.path = path};
    struct strings way_up = {0};
    const char *top = path;
    while (!has_entry(files_list(files, arena, top), ".git")) {
        ARRAY_PUSH(arena, &way_up, top);
        const char *parent = path_parent(arena, top);
        if (text_equal(parent, top))
            return alone;
        top = parent;
    }
    struct search_folder folder = {.path = top};
    while (way_up.count) {
        struct search_folder parent = folder;
        search_folder_enter(arena, &parent, files_list(files, arena, parent.path));
        if (!search_folder_child(&parent, way_up.items[--way_up.count], &folder))
            return alone;
    }
    return folder;
}
