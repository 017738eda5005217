#include "model/source/samples_copy.h"

#include "base/path.h"
#include "model/source/code_index.h"

/* A home folder may be a git repository too. */
enum { FOLDER_LIMIT = 20000 };

struct search {
    struct files *files;
    const char *root;
};

/* Its repository, or what stands for one. A copy further out would be missing from the next clone. */
static const char *tree_of(const struct project *project)
{
    struct arena *arena = project->arena;
    const char *own = path_parent(arena, project->file.path);
    for (const char *folder = own, *below = ""; !text_equal(folder, below);
         below = folder, folder = path_parent(arena, folder))
        if (files_find(project->context->files, arena, path_join(arena, folder, ".git"), NULL))
            return folder;
    const char *solution = project->file.solution ? path_parent(arena, project->file.solution) : own;
    const char *outer = path_is_inside(own, solution) ? solution : own;
    const char *named = project->context->root;
    return named && path_is_inside(outer, named) ? named : outer;
}

/* Shallow ones first. */
static const void *list_helpers(struct arena *kept, struct arena *scratch, const void *context)
{
    const struct search *search = context;
    struct strings *helpers = NEW(kept, struct strings);
    struct strings folders = {0};
    ARRAY_PUSH(scratch, &folders, search->root);
    for (size_t next = 0; next < folders.count && next < FOLDER_LIMIT; next++) {
        const struct os_entries *entries = files_list(search->files, scratch, folders.items[next]);
        for (size_t i = 0; entries && i < entries->count; i++) {
            const struct os_entry *entry = &entries->items[i];
            if (entry->kind == OS_FOLDER && !entry->is_symlink && *entry->name != '.')
                ARRAY_PUSH(scratch, &folders, path_join(scratch, folders.items[next], entry->name));
            else if (entry->kind == OS_FILE && text_starts_caseless(entry->name, "helper_"))
                ARRAY_PUSH(kept, helpers, path_join(kept, folders.items[next], entry->name));
        }
    }
    return helpers;
}

const char *samples_copy(const struct project *project, const char *header)
{
    struct arena *arena = project->arena;
    const struct search search = {project->context->files, tree_of(project)};
    const struct strings *helpers = code_library_remember(
        project->context->code->library, text_format(arena, "helpers|%s", search.root), list_helpers, &search);
    const char *nearest = NULL;
    size_t most_shared = 0;
    for (size_t i = 0; i < helpers->count; i++) {
        if (!text_equal_caseless(path_name(helpers->items[i]), header))
            continue;
        const size_t shared = strlen(path_common(arena, helpers->items[i], project->file.path));
        if (shared > most_shared) {
            most_shared = shared;
            nearest = helpers->items[i];
        }
    }
    return nearest ? path_parent(arena, nearest) : NULL;
}
