/* Point 1 of the fix policy. If a project on CUDA 12.8 drops sm_35 from a sheet, one on 11.8 loses a GPU. */
#include "base/path.h"
#include "base/version.h"
#include "engine/fix_policy.h"

/* The projects that import a sheet, or that ask for an edit: one for each toolkit. */
struct users {
    ARRAY_FIELDS(const struct outline *);
};

static bool has_toolkit(const struct users *users, int toolkit)
{
    for (size_t i = 0; i < users->count; i++)
        if (users->items[i]->planned_toolkit == toolkit)
            return true;
    return false;
}

static void add_user(struct arena *arena, struct map *all, const char *key, const struct outline *project)
{
    struct users *users = map_get(all, key);
    if (!users)
        map_put(arena, all, key, users = NEW(arena, struct users));
    if (!has_toolkit(users, project->planned_toolkit))
        ARRAY_PUSH(arena, users, project);
}

/* NULL unless the edit is in a sheet that serves several toolkits. */
static const char *contested_key(struct arena *arena, const struct map *sheets, const struct edit *edit)
{
    const struct users *users = map_get(sheets, edit->path);
    return users && users->count > 1
               ? text_format(arena, "%zu:%zu:%s:%s", edit->start, edit->end, edit->path, edit->text)
               : NULL;
}

static void add_wishes(struct arena *arena, const struct tree *tree, const struct map *sheets, struct map *wishes,
                       const struct finding *finding)
{
    for (size_t edit = 0; edit < finding->fix.edits.count; edit++) {
        const char *key = contested_key(arena, sheets, &finding->fix.edits.items[edit]);
        for (size_t i = 0; key && i < finding->projects.count; i++) {
            const struct outline *project = map_get(&tree->by_path, finding->projects.items[i]);
            if (project && project->planned_toolkit)
                add_user(arena, wishes, key, project);
        }
    }
}

static const struct outline *find_bystander(struct arena *arena, const struct map *sheets, const struct map *wishes,
                                            const struct edit *edit)
{
    const char *key = contested_key(arena, sheets, edit);
    const struct users *askers = key ? map_get(wishes, key) : NULL;
    const struct users *users = map_get(sheets, edit->path);
    for (size_t i = 0; askers && i < users->count; i++)
        if (!has_toolkit(askers, users->items[i]->planned_toolkit))
            return users->items[i];
    return NULL;
}

void spare_other_projects(struct arena *arena, const struct tree *tree, const struct finding_list *findings)
{
    struct map sheets = {0};
    struct map wishes = {0};
    for (const struct outline *project = tree->projects; project < tree->projects + tree->project_count; project++)
        for (size_t i = 0; project->planned_toolkit && i < project->sheets.count; i++)
            add_user(arena, &sheets, project->sheets.items[i], project);
    bool is_contested = false;
    for (size_t i = 0; i < sheets.entries.count; i++)
        is_contested |= ((const struct users *)sheets.entries.items[i].value)->count > 1;
    for (size_t i = 0; is_contested && i < findings->count; i++)
        add_wishes(arena, tree, &sheets, &wishes, findings->items[i]);

    for (size_t i = 0; wishes.entries.count && i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        for (size_t edit = 0; finding->fix.kind == FIX_SAFE && edit < finding->fix.edits.count; edit++) {
            const struct outline *other = find_bystander(arena, &sheets, &wishes, &finding->fix.edits.items[edit]);
            if (!other)
                continue;
            finding->fix.kind = FIX_UNSAFE;
            ARRAY_PUSH(arena, &finding->notes,
                       text_format(arena, "%s also serves %s, which is built with CUDA %s; vcxmend upgrade moves both",
                                   path_name(finding->fix.edits.items[edit].path), path_name(other->file.path),
                                   version_text(arena, other->planned_toolkit)));
        }
    }
}
