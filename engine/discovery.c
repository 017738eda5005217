#include "engine/discovery.h"

#include "base/path.h"
#include "base/pool.h"
#include "engine/ignored_folders.h"
#include "engine/other_files.h"
#include "model/debug/debug_file.h"
#include "model/formats/formats.h"
#include "parsers/solution.h"

#include <string.h>

enum file_kind {
    KIND_NONE,
    KIND_PROJECT,
    KIND_SOLUTION,
    KIND_SHEET,
    KIND_CONFIGURATION,
    KIND_OTHER,
    KIND_CACHE,
    KIND_DEBUG
};

/* What one folder holds, or all that the user named. */
struct found {
    struct search_folder folder; /* its path is NULL for the latter */
    ARRAY(struct found *) children;
    size_t ignored_folders;
    struct strings files[KIND_DEBUG + 1];
};

static enum file_kind kind_of_file(const char *path)
{
    const char *extension = path_extension(path);
    if (project_wanted(path))
        return KIND_PROJECT;
    if (text_in_words(extension, ".sln .slnx"))
        return KIND_SOLUTION;
    if (text_in_words(extension, ".props .targets .vcxitems") || text_ends_caseless(path, ".vcxproj.user"))
        return KIND_SHEET;
    if (text_equal(extension, ".txt") && text_equal(path_name(path), "CMakeCache.txt"))
        return KIND_CACHE;
    return debug_file_wanted(path) ? KIND_DEBUG : KIND_NONE;
}

static void add_child(struct arena *arena, struct found *parent, struct search_folder folder)
{
    struct found *child = NEW(arena, struct found);
    child->folder = folder;
    ARRAY_PUSH(arena, &parent->children, child);
}

static void add_folder(struct worker *worker, struct found *found, const char *path)
{
    struct search_folder child;
    if (search_folder_child(&found->folder, text_copy(&worker->kept, path), &child))
        add_child(&worker->kept, found, child);
    else
        found->ignored_folders++;
}

static bool is_wanted(struct arena *scratch, const struct engine_request *request, const char *path,
                      enum file_kind kind)
{
    return kind != KIND_NONE && !ignore_list_matches(&request->excludes, path, false) &&
           (kind != KIND_PROJECT || project_is_relevant(scratch, request->context.files, path));
}

static void search_folder(const struct engine_request *request, struct found *found, struct worker *worker)
{
    const char *folder = found->folder.path;
    const struct os_entries *entries = files_list(request->context.files, &worker->scratch, folder);
    if (!entries)
        message_warning(request->messages, "the folder %s cannot be read",
                        message_path(&worker->scratch, request->messages, folder));
    search_folder_enter(&worker->kept, &found->folder, entries);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const struct os_entry *entry = &entries->items[i];
        const char *path = path_join(&worker->scratch, folder, entry->name);
        const enum file_kind kind = entry->kind == OS_FOLDER ? KIND_NONE : kind_of_file(path);
        /* A linked folder may lead out of the tree, or in a circle. */
        if (entry->kind == OS_FOLDER && !entry->is_symlink && !text_in_words(entry->name, ".git .vs .vcxmend") &&
            !ignore_list_matches(&request->excludes, path, true))
            add_folder(worker, found, path);
        else if (is_wanted(&worker->scratch, request, path, kind))
            ARRAY_PUSH(&worker->kept, &found->files[kind], text_copy(&worker->kept, path));
        else if (text_equal(entry->name, CONFIGURATION_NAME))
            ARRAY_PUSH(&worker->kept, &found->files[KIND_CONFIGURATION], text_copy(&worker->kept, path));
        else if (entry->kind == OS_FILE && !entry->is_symlink && is_other_file(request, path))
            ARRAY_PUSH(&worker->kept, &found->files[KIND_OTHER], text_copy(&worker->kept, path));
    }
    progress_step(request->progress, worker);
}

static void search_job(void *context, void *item, struct worker *worker)
{
    struct found *found = item;
    if (found->folder.path)
        search_folder(context, found, worker);
    for (size_t i = 0; i < found->children.count; i++)
        pool_add(worker, found->children.items[i]);
}

/* The threads finish in any order, so the results are gathered afterwards, a level at a time. */
static void search_folders(const struct engine_request *request, struct found *all)
{
    struct arena *arena = request->arena;
    progress_begin(request->progress, "searching folders", 0);
    pool_run_growing(arena, request->threads, all, search_job, (void *)request);
    for (size_t i = 0; i < all->children.count; i++) {
        const struct found *found = all->children.items[i];
        all->ignored_folders += found->ignored_folders;
        for (size_t child = 0; child < found->children.count; child++)
            ARRAY_PUSH(arena, &all->children, found->children.items[child]);
        for (size_t kind = 0; kind < COUNT_OF(all->files); kind++)
            strings_add_all(arena, &all->files[kind], &found->files[kind]);
    }
    progress_end(request->progress);
}

/* A run reads one configuration, so `check .` does not obey lib/vcxmend.ini, and says so. */
static void mention_unused_configurations(const struct engine_request *request, const struct strings *paths)
{
    const struct source *used = request->configuration.source;
    for (size_t i = 0; request->configuration_choice == CONFIGURATION_NEAREST && i < paths->count; i++)
        if (!used || !text_equal(paths->items[i], used->path))
            message_note(request->messages, "%s is not used in this run; name its folder alone to use it",
                         message_path(request->arena, request->messages, paths->items[i]));
}

static const char *listed_path(const struct engine_request *request, struct arena *arena, const char *solution,
                               const char *written)
{
    const char *path = path_join(arena, path_parent(arena, solution), written);
    path = project_wanted(path) ? files_find(request->context.files, arena, path, NULL) : NULL;
    return path && !is_excluded(arena, request, path) ? path : NULL;
}

static void outline_solution(const struct engine_request *request, struct worker *worker,
                             struct solution_outline *outline)
{
    struct files *files = request->context.files;
    struct arena *scratch = &worker->scratch;
    const struct solution *solution = solution_parse(scratch, files_read(files, scratch, outline->path));
    struct map by_guid = {.ignore_case = true};
    outline->is_whole = !solution->problem.message;
    const char **paths = arena_allocate(scratch, solution->projects.count * sizeof *paths);
    for (size_t i = 0; i < solution->projects.count; i++) {
        const struct solution_project *project = &solution->projects.items[i];
        const char *path = listed_path(request, scratch, outline->path, project->written);
        outline->is_whole &= path || !*path_extension(project->written);
        if (!path)
            continue;
        paths[i] = text_copy(&worker->kept, path);
        ARRAY_PUSH(&worker->kept, &outline->projects, paths[i]);
        map_put(scratch, &by_guid, project->guid ? project->guid : project->written, paths[i]);
    }
    for (size_t i = 0; i < solution->projects.count; i++) {
        const struct strings *dependencies = &solution->projects.items[i].dependencies;
        for (size_t dependency = 0; paths[i] && dependency < dependencies->count; dependency++) {
            const char *other = map_get(&by_guid, dependencies->items[dependency]);
            ARRAY_PUSH(&worker->kept, &outline->dependencies, paths[i]);
            ARRAY_PUSH(&worker->kept, &outline->dependencies, other ? other : paths[i]);
        }
    }
}

struct outlining {
    const struct engine_request *request;
    struct solution_outline *outlines;
};

static void outline_job(void *context, size_t index, struct worker *worker)
{
    const struct outlining *outlining = context;
    outline_solution(outlining->request, worker, &outlining->outlines[index]);
}

/* By folder, then by name: "a/b" comes before "a.b". */
static int compare_paths(const void *left_pointer, const void *right_pointer)
{
    const unsigned char *left = *(const unsigned char *const *)left_pointer;
    const unsigned char *right = *(const unsigned char *const *)right_pointer;
    while (*left && *left == *right) {
        left++;
        right++;
    }
    return (*left == '/' ? 1 : *left * 2) - (*right == '/' ? 1 : *right * 2);
}

static struct solution_outlines outline_solutions(const struct engine_request *request, struct strings *paths)
{
    struct solution_outlines outlines = {0};
    strings_sort_unique(paths);
    ARRAY_SORT(paths, compare_paths);
    for (size_t i = 0; i < paths->count; i++)
        ARRAY_PUSH(request->arena, &outlines, (struct solution_outline){.path = paths->items[i]});
    struct outlining outlining = {request, outlines.items};
    pool_run(request->arena, request->threads, outlines.count, outline_job, &outlining);
    return outlines;
}

/* The solutions beside and above the named paths: they say what $(SolutionDir) is for a project that is named alone. */
static struct strings solutions_above(const struct engine_request *request)
{
    enum { LEVELS = 6 };
    struct arena *arena = request->arena;
    struct strings solutions = {0};
    struct map seen = {0};
    for (size_t i = 0; i < request->paths.count; i++) {
        const char *folder = request->paths.items[i];
        for (size_t level = 0; level < LEVELS && map_add(arena, &seen, folder = path_parent(arena, folder)); level++) {
            const struct os_entries *entries = files_list(request->context.files, arena, folder);
            for (size_t entry = 0; entries && entry < entries->count; entry++)
                if (entries->items[entry].kind == OS_FILE && kind_of_file(entries->items[entry].name) == KIND_SOLUTION)
                    ARRAY_PUSH(arena, &solutions, path_join(arena, folder, entries->items[entry].name));
        }
    }
    return solutions;
}

/* Returns how many projects got their first solution. */
static size_t assign_solutions(struct arena *arena, const struct map *projects,
                               const struct solution_outlines *solutions)
{
    size_t assigned = 0;
    for (const struct solution_outline *solution = solutions->items;
         solution && solution < solutions->items + solutions->count; solution++) {
        for (size_t i = 0; i < solution->projects.count; i++) {
            struct project_file *file = map_get(projects, solution->projects.items[i]);
            if (file && file->solution) {
                file->several_solution_folders |=
                    !text_equal(path_parent(arena, file->solution), path_parent(arena, solution->path));
            } else if (file) {
                file->solution = solution->path;
                assigned++;
            }
        }
    }
    return assigned;
}

static bool add_named_path(const struct engine_request *request, struct found *found, const char *path)
{
    struct arena *arena = request->arena;
    const enum file_kind kind = kind_of_file(path);
    if (os_kind_of(path) == OS_FOLDER) {
        add_child(arena, found, search_folder_named(arena, request->context.files, path));
    } else if (kind == KIND_NONE) {
        return message_error(
            request->messages,
            "%s is not a kind of file that vcxmend reads; name a project, a solution, a .props file or a folder",
            message_path(arena, request->messages, path));
    } else if (kind != KIND_SHEET) {
        ARRAY_PUSH(arena, &found->files[kind], path);
    } else {
        /* A user file is checked through its project; any other sheet is evaluated as far as it goes alone. */
        const char *project =
            text_ends_caseless(path, ".user")
                ? files_find(request->context.files, arena, text_slice(arena, path, strlen(path) - 5), NULL)
                : NULL;
        ARRAY_PUSH(arena, &found->files[KIND_PROJECT], project ? project : path);
    }
    return true;
}

/* The search has found nearly all of them already. */
static void add_listed_projects(struct arena *arena, struct strings *projects,
                                const struct solution_outlines *solutions)
{
    struct map known = {0};
    map_reserve(arena, &known, projects->count);
    for (size_t i = 0; i < projects->count; i++)
        map_add(arena, &known, projects->items[i]);
    for (size_t i = 0; i < solutions->count; i++)
        for (size_t listed = 0; listed < solutions->items[i].projects.count; listed++)
            if (map_add(arena, &known, solutions->items[i].projects.items[listed]))
                ARRAY_PUSH(arena, projects, solutions->items[i].projects.items[listed]);
}

bool discover(const struct engine_request *request, struct inventory *inventory)
{
    struct arena *arena = request->arena;
    struct found found = {0};
    for (size_t i = 0; i < request->paths.count; i++)
        if (!add_named_path(request, &found, request->paths.items[i]))
            return false;
    search_folders(request, &found);
    mention_unused_configurations(request, &found.files[KIND_CONFIGURATION]);

    *inventory = (struct inventory){.solutions = outline_solutions(request, &found.files[KIND_SOLUTION]),
                                    .sheets = found.files[KIND_SHEET],
                                    .debug_files = found.files[KIND_DEBUG],
                                    .cmake_caches = found.files[KIND_CACHE],
                                    .other_files = found.files[KIND_OTHER],
                                    .ignored_folders = found.ignored_folders};
    struct strings *projects = &found.files[KIND_PROJECT];
    add_listed_projects(arena, projects, &inventory->solutions);
    projects_from_parts(arena, request->context.files, projects, &request->paths);
    strings_sort_unique(projects);
    strings_sort_unique(&inventory->sheets);
    strings_sort_unique(&inventory->debug_files);

    struct map by_path = {0};
    map_reserve(arena, &by_path, projects->count);
    for (size_t i = 0; i < projects->count; i++)
        ARRAY_PUSH(arena, &inventory->projects, (struct project_file){.path = projects->items[i]});
    for (size_t i = 0; i < projects->count; i++)
        map_put(arena, &by_path, projects->items[i], &inventory->projects.items[i]);
    if (assign_solutions(arena, &by_path, &inventory->solutions) < projects->count) {
        struct strings above = solutions_above(request);
        const struct solution_outlines more = outline_solutions(request, &above);
        assign_solutions(arena, &by_path, &more);
    }
    return true;
}
