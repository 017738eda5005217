#include "engine/build_trees.h"

#include "base/path.h"
#include "engine/baseline.h"
#include "engine/build_tree_search.h"
#include "engine/cached_values.h"
#include "engine/probe/survey.h"
#include "parsers/cmake_output.h"
#include "rules/registry.h"

struct checking {
    const struct engine_request *request;
    const struct inventory *inventory;
    struct analysis *analysis;
    struct map by_folder; /* both lead to a `struct checked_tree` */
    struct map by_file;
};

/* A build tree is often committed without its cache. Its outermost solution or project then marks its top. */
static const char *outermost_folder(struct arena *arena, const struct map *folders, const char *folder)
{
    const char *top = folder;
    for (const char *parent; !text_equal(parent = path_parent(arena, folder), folder); folder = parent)
        top = map_get(folders, parent) ? parent : top;
    return top;
}

/* The set of the projects and solutions that CMake wrote. */
static struct map generated_files(struct arena *arena, const struct tree *tree)
{
    struct map files = {0};
    for (size_t i = 0; i < tree->project_count; i++)
        if (tree->projects[i].is_from_cmake)
            map_add(arena, &files, tree->projects[i].file.path);
    for (size_t i = 0; files.entries.count && i < tree->solutions.count; i++) {
        const struct strings *projects = &tree->solutions.items[i].projects;
        bool all_are_generated = projects->count != 0;
        for (size_t j = 0; j < projects->count; j++)
            all_are_generated &= map_get(&files, projects->items[j]) != NULL;
        if (all_are_generated)
            map_add(arena, &files, tree->solutions.items[i].path);
    }
    return files;
}

static struct checked_tree *tree_at(struct checking *checking, const char *folder)
{
    struct arena *arena = checking->request->arena;
    struct checked_tree *checked = map_get(&checking->by_folder, folder);
    if (!checked) {
        map_put(arena, &checking->by_folder, folder, checked = NEW(arena, struct checked_tree));
        checked->folder = folder;
    }
    return checked;
}

static void add_generated_files(struct checking *checking, const struct tree *projects)
{
    struct arena *arena = checking->request->arena;
    const struct map files = generated_files(arena, projects);
    struct map folders = {0};
    for (size_t i = 0; i < files.entries.count; i++)
        map_add(arena, &folders, path_parent(arena, files.entries.items[i].key));
    for (size_t i = 0; i < files.entries.count; i++) {
        const char *path = files.entries.items[i].key;
        const char *top = cmake_tree_of(checking->request->context.files, arena, path);
        struct checked_tree *checked =
            tree_at(checking, top ? top : outermost_folder(arena, &folders, path_parent(arena, path)));
        const struct outline *project = map_get(&projects->by_path, path);
        if (project && (!checked->sample || (!checked->sample->toolkits.count && project->toolkits.count)))
            checked->sample = project;
        map_put(arena, &checking->by_file, path, checked);
    }
}

/* What the cache does not say, or a tree has no cache for, its projects do. */
static void complete_from_project(struct build_tree *tree, const struct outline *sample)
{
    tree->uses_cuda |= sample->toolkits.count != 0;
    if (!tree->has_language && sample->toolkits.count)
        tree->has_language = tree->calls_nvcc = true;
    if (!tree->toolkit && sample->toolkits.count)
        tree->toolkit = version_parse(sample->toolkits.items[0]);
    /* A toolchain file may have chosen another toolset than the generator's. */
    const struct toolset_facts *toolset = sample->toolsets.count ? toolset_facts(sample->toolsets.items[0]) : NULL;
    if (toolset && (!tree->compiler.toolset || !text_equal(tree->compiler.toolset, toolset->name)))
        tree->compiler = (struct computer_compiler){.toolset = toolset->name, .origin = tree->compiler.origin};
}

void read_checked_tree(const struct engine_request *request, const struct tree *projects, struct checked_tree *checked)
{
    if (checked->tree)
        return;
    struct build_tree *tree = checked->tree =
        build_tree_read(request->arena, &request->context, checked->folder, toolkit_in_folder);
    const struct outline *scripts = tree->script ? map_get(&projects->by_path, tree->script) : NULL;
    if (checked->sample)
        complete_from_project(tree, checked->sample);
    checked->plan = plan_build_tree(tree, scripts ? scripts->planned_toolkit : 0);
}

/* The solution lists the projects of the subfolders too. */
static struct strings top_projects(const struct engine_request *request, const char *folder)
{
    const struct os_entries *entries = files_list(request->context.files, request->arena, folder);
    struct strings paths = {0};
    for (size_t i = 0; entries && i < entries->count; i++)
        if (text_in_words(path_extension(entries->items[i].name), ".vcxproj .sln .slnx"))
            ARRAY_PUSH(request->arena, &paths, path_join(request->arena, folder, entries->items[i].name));
    return paths;
}

/* They are checked apart from the user's own projects, whose fixes they must not hold back. */
static void check_ignored_projects(struct checking *checking, struct checked_tree *checked)
{
    struct arena *arena = checking->request->arena;
    struct engine_request *request = NEW(arena, struct engine_request);
    struct inventory *inventory = NEW(arena, struct inventory);
    *request = *checking->request;
    request->paths = top_projects(request, checked->folder);
    if (!request->paths.count || !discover(request, inventory))
        return;
    const struct analysis analysis = analyze(arena, request, inventory);
    add_generated_files(checking, &analysis.tree);
    for (size_t i = 0; i < analysis.findings.count; i++) {
        const char *path = analysis.findings.items[i]->location.path;
        if (path && map_get(&checking->by_file, path) == checked)
            ARRAY_PUSH(arena, &checking->analysis->findings, analysis.findings.items[i]);
    }
}

static void run_rules(const struct checking *checking, struct findings *out, struct checked_tree *checked)
{
    const struct jobs jobs = jobs_list(out->arena, checking->request, checking->inventory);
    const struct build_tree *tree = checked->tree;
    if (tree->cache.problem.message)
        report_unreadable(out, tree->cache.problem);
    for (size_t i = 0; !tree->cache.problem.message && i < jobs.rules.count; i++) {
        out->rule = jobs.rules.items[i];
        if (out->rule->check_build_tree)
            out->rule->check_build_tree(out, tree);
    }
    checked->changed = check_cached_values(&jobs, out, tree, checked->plan.toolkit);
    for (size_t i = 0; i < out->list.count; i++) {
        withdraw_fix(out->list.items[i]);
        if (tree->is_foreign)
            lower_severity(out->list.items[i], SEVERITY_WARNING);
    }
}

/*
 * What a baseline accepts counts too, or the same fault would come back from the cache. If it accepts that the tree
 * stays with its toolkit, the values that only another toolkit refuses are part of that.
 */
static bool is_reported_in_project(const struct checking *checking, const struct checked_tree *checked,
                                   const struct rule *rule)
{
    const struct finding_list *findings = &checking->analysis->findings;
    const bool is_for_other_toolkit = rule->checks_cached_values && checked->plan.toolkit != checked->tree->toolkit;
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *other = findings->items[i];
        const bool covers = other->rule == rule || (is_for_other_toolkit && other->acceptance != ACCEPTED_NOT &&
                                                    other->rule->coupling == COUPLING_LEADS);
        if (covers && other->severity != SEVERITY_NOTE && other->location.path &&
            map_get(&checking->by_file, other->location.path) == checked)
            return true;
    }
    return false;
}

static bool may_use_cuda(const struct checking *checking, const char *cache)
{
    struct arena *arena = checking->request->arena;
    struct files *files = checking->request->context.files;
    const char *script = files_find_above(files, arena, path_parent(arena, cache), "CMakeLists.txt");
    return (script && map_get(&checking->analysis->tree.by_path, script)) ||
           strstr(files_read(files, arena, cache)->text, "CUDA");
}

static void check_cache(struct checking *checking, const char *cache, struct finding_list *found)
{
    const struct engine_request *request = checking->request;
    struct arena *arena = request->arena;
    struct checked_tree *checked = tree_at(checking, path_parent(arena, cache));
    if (!checked->sample && !strings_contain(&checking->inventory->cmake_caches, cache))
        check_ignored_projects(checking, checked);
    read_checked_tree(request, &checking->analysis->tree, checked);
    if (!checked->tree->uses_cuda)
        return;
    struct findings out = {.arena = arena};
    run_rules(checking, &out, checked);
    const struct finding_list kept = keep_findings(request, arena, &out);
    for (size_t i = 0; i < kept.count; i++) {
        if (!kept.items[i]->location.path || is_reported_in_project(checking, checked, kept.items[i]->rule))
            continue;
        kept.items[i]->holds_upgrade = false;
        map_put(arena, &checking->by_file, kept.items[i]->location.path, checked);
        ARRAY_PUSH(arena, found, kept.items[i]);
    }
}

struct map check_build_trees(const struct engine_request *request, const struct inventory *inventory,
                             struct analysis *analysis)
{
    struct checking checking = {.request = request, .inventory = inventory, .analysis = analysis};
    add_generated_files(&checking, &analysis->tree);
    const struct strings caches = request->setup ? (struct strings){0} : find_cmake_caches(request, inventory);
    struct finding_list found = {0};
    for (size_t i = 0; i < caches.count; i++)
        if (may_use_cuda(&checking, caches.items[i]))
            check_cache(&checking, caches.items[i], &found);
    if (request->baseline && found.count)
        baseline_accept(request->arena, request->baseline, &found);
    for (size_t i = 0; i < found.count; i++)
        ARRAY_PUSH(request->arena, &analysis->findings, found.items[i]);
    return checking.by_file;
}
