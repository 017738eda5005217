#include "engine/other_files.h"

#include "base/path.h"
#include "engine/baseline.h"
#include "engine/jobs.h"
#include "parsers/cmake_output.h"

bool other_files_are_selected(const struct engine_request *request)
{
    for (size_t i = 0; i < request->rules.count; i++) {
        const struct rule *rule = request->rules.items[i];
        if (rule->check_other_file && map_get(&request->rule_choices, rule->name) && request_runs(request, rule))
            return true;
    }
    return false;
}

bool is_other_file(const struct engine_request *request, const char *path)
{
    return request->lists_other_files && may_mention_versions(path_name(path)) &&
           !ignore_list_matches(&request->excludes, path, false);
}

static bool has_licence(struct files *files, struct arena *arena, const char *folder)
{
    const struct os_entries *entries = files_list(files, arena, folder);
    for (size_t i = 0; entries && i < entries->count; i++)
        if (text_starts_caseless(entries->items[i].name, "licen") ||
            text_starts_caseless(entries->items[i].name, "copying"))
            return true;
    return false;
}

/* The folders that hold a CUDA project at any depth. */
static struct map own_folders(struct arena *arena, const struct tree *tree)
{
    struct map folders = {0};
    for (const struct outline *project = tree->projects; project < tree->projects + tree->project_count; project++)
        for (const char *path = project->file.path; project->toolkits.count && map_add(arena, &folders, path);)
            path = path_parent(arena, path);
    return folders;
}

/* A copy of another project has a folder called third_party or the like, or a licence of its own. */
static bool is_someone_elses(struct arena *arena, const struct engine_request *request, const struct map *own,
                             const char *path)
{
    static const char bundles[] = "3rdparty 3rd_party third_party third-party thirdparty extern external externals "
                                  "vendor node_modules site-packages vcpkg";
    const char *folder = path_parent(arena, path);
    for (; strlen(folder) > strlen(request->root) && !map_get(own, folder); folder = path_parent(arena, folder))
        if (text_in_words(path_name(folder), bundles) || has_licence(request->context.files, arena, folder))
            return true;
    return cmake_tree_of(request->context.files, arena, path) != NULL;
}

static void check_file(const struct engine_request *request, struct findings *out, const char *path,
                       const struct version_change *change)
{
    const struct source *source = files_read(request->context.files, out->arena, path);
    for (size_t i = 0; i < request->rules.count; i++) {
        out->rule = request->rules.items[i];
        if (out->rule->check_other_file && request_runs(request, out->rule))
            out->rule->check_other_file(out, source, change);
    }
}

void check_other_files(const struct engine_request *request, const struct inventory *inventory,
                       const struct versions *before, struct analysis *analysis)
{
    if (!inventory->other_files.count)
        return;
    struct arena *arena = request->arena;
    struct finding_list found = {0};
    struct version_change change = {*before, versions_of_tree(arena, &analysis->tree)};
    if (!versions_changed(&change) && other_files_are_selected(request))
        change.before = all_versions(arena);
    const struct map own = own_folders(arena, &analysis->tree);
    struct arena scratch = {0};
    for (size_t i = 0; versions_changed(&change) && i < inventory->other_files.count; i++) {
        struct findings out = {.arena = &scratch};
        if (!is_someone_elses(&scratch, request, &own, inventory->other_files.items[i]))
            check_file(request, &out, inventory->other_files.items[i], &change);
        const struct finding_list kept = keep_findings(request, arena, &out);
        for (size_t finding = 0; finding < kept.count; finding++)
            ARRAY_PUSH(arena, &found, kept.items[finding]);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    if (request->baseline)
        baseline_accept(arena, request->baseline, &found);
    for (size_t i = 0; i < found.count; i++)
        ARRAY_PUSH(arena, &analysis->findings, found.items[i]);
}
