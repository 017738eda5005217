#include "engine/readers.h"

#include "base/path.h"
#include "base/pool.h"
#include "model/formats/formats.h"
#include "model/formats/outline.h"
#include "model/solver/plan.h"
#include "model/source/code.h"

struct entry {
    struct reader reader;
    struct strings settings; /* identities; the analyzer has those of the run's own projects */
    struct strings sources;
};

struct readers {
    const struct engine_request *request;
    const struct inventory *inventory;
    const struct analyzer *analyzer;
    ARRAY(struct entry) entries; /* the inventory's projects first */
    struct map linkers;          /* from the identity of a project to a `struct reader_list` */
    bool has_searched;
    bool has_read_sources;
};

struct readers *readers_create(const struct engine_request *request, const struct inventory *inventory,
                               const struct analyzer *analyzer)
{
    struct readers *readers = NEW(request->arena, struct readers);
    *readers = (struct readers){.request = request, .inventory = inventory, .analyzer = analyzer};
    return readers;
}

const struct context *own_versions(struct arena *arena, const struct context *context)
{
    struct context *own = NEW(arena, struct context);
    *own = *context;
    own->goal = (struct goal){0};
    own->machine = own->target = assume_machine(arena, 0, NULL);
    context_complete(own);
    return own;
}

/* NULL when no folder at or above this one has any of the names. */
static const char *nearest_folder_with(const struct engine_request *request, const char *folder, const char *names)
{
    for (const char *below = ""; !text_equal(folder, below); folder = path_parent(request->arena, below = folder)) {
        const struct os_entries *entries = files_list(request->context.files, request->arena, folder);
        for (size_t i = 0; entries && i < entries->count; i++)
            if (text_in_words(entries->items[i].name, names))
                return folder;
    }
    return NULL;
}

static const char *widened(struct arena *arena, const char *folder, const char *file)
{
    const char *home = file ? path_parent(arena, file) : folder;
    return path_is_inside(folder, home) ? home : folder;
}

/* A tree that came as an archive has no top, but reaches at least as far as its solutions and its configuration. */
static const char *repository_top(const struct readers *readers)
{
    const struct engine_request *request = readers->request;
    const char *top = nearest_folder_with(request, request->root, ".git .hg .svn");
    if (top)
        return top;
    const struct source *configuration = request->configuration.source;
    top = widened(request->arena, request->root, configuration ? configuration->path : NULL);
    for (size_t i = 0; i < readers->inventory->projects.count; i++)
        top = widened(request->arena, top, readers->inventory->projects.items[i].solution);
    return top;
}

static struct inventory search_repository(const struct readers *readers)
{
    const struct engine_request *request = readers->request;
    const char *top = repository_top(readers);
    if (request->paths.count == 1 && text_equal(request->paths.items[0], top) && !request->excludes.patterns.count &&
        !request->keep_variants)
        return (struct inventory){0};
    struct engine_request everything = *request;
    everything.messages = messages_muted(request->arena, request->messages);
    everything.paths = (struct strings){0};
    everything.excludes = (struct ignore_list){0};
    ARRAY_PUSH(request->arena, &everything.paths, top);
    struct inventory all = {0};
    discover(&everything, &all);
    return all;
}

/* Conditions on what is installed may import other files here than on the author's computer. */
static void read_outsider(void *argument, size_t index, struct worker *worker)
{
    struct readers *readers = argument;
    struct entry *entry = &readers->entries.items[readers->inventory->projects.count + index];
    struct context context = readers->request->context;
    context.files = context.host.files = files_recording(context.files, &worker->scratch);
    project_read(&worker->scratch, &context, entry->reader.file);
    struct project *project =
        project_read(&worker->scratch, own_versions(&worker->scratch, &context), entry->reader.file);
    struct outline *outline = NEW(&worker->kept, struct outline);
    solve_project(project, NULL);
    *outline = outline_project(&worker->kept, &(struct findings){.arena = &worker->scratch}, project, NULL);
    entry->reader.outline = outline;
    entry->settings = files_recorded(context.files, &worker->kept);
}

static void list_under(struct arena *arena, struct map *lists, const char *key, const struct reader *reader)
{
    struct reader_list *list = map_get(lists, key);
    if (!list)
        map_put(arena, lists, key, list = NEW(arena, struct reader_list));
    if (!list->count || list->items[list->count - 1] != reader)
        ARRAY_PUSH(arena, list, reader);
}

static void list_links(struct readers *readers, const struct reader *outsider)
{
    const struct engine_request *request = readers->request;
    const struct outline *outline = outsider->outline;
    for (size_t i = 0; !outline->is_generated && i < outline->references.count; i++)
        if (outline->references.items[i].is_linked)
            list_under(request->arena, &readers->linkers,
                       files_identity(request->context.files, request->arena, outline->references.items[i].path),
                       outsider);
}

static void list_projects(struct readers *readers)
{
    const struct engine_request *request = readers->request;
    const struct inventory *inventory = readers->inventory;
    if (readers->has_searched)
        return;
    readers->has_searched = true;
    const struct inventory all = search_repository(readers);
    struct map listed = {0};
    for (size_t i = 0; i < inventory->projects.count + all.projects.count; i++) {
        const bool is_outside = i >= inventory->projects.count;
        const struct project_file file =
            is_outside ? all.projects.items[i - inventory->projects.count] : inventory->projects.items[i];
        if (map_add(request->arena, &listed, files_identity(request->context.files, request->arena, file.path)) ||
            !is_outside)
            ARRAY_PUSH(request->arena, &readers->entries, (struct entry){.reader = {file, is_outside, NULL}});
    }
    pool_run(request->arena, request->threads, readers->entries.count - inventory->projects.count, read_outsider,
             readers);
    for (size_t i = inventory->projects.count; i < readers->entries.count; i++)
        list_links(readers, &readers->entries.items[i].reader);
}

const struct reader_list *outside_linkers_of(struct readers *readers, const char *project)
{
    const struct engine_request *request = readers->request;
    list_projects(readers);
    return readers->linkers.entries.count
               ? map_get(&readers->linkers, files_identity(request->context.files, request->arena, project))
               : NULL;
}

static void add_reader(struct arena *arena, struct map *lists, const struct map *identities,
                       const struct reader *reader, const struct strings *read)
{
    for (size_t i = 0; i < read->count; i++)
        if (map_get(identities, read->items[i]))
            list_under(arena, lists, read->items[i], reader);
}

struct map readers_of_settings(struct readers *readers, struct arena *arena, const struct map *identities)
{
    struct map lists = {0};
    list_projects(readers);
    for (size_t i = 0; i < readers->entries.count; i++) {
        const struct entry *entry = &readers->entries.items[i];
        add_reader(arena, &lists, identities, &entry->reader,
                   entry->reader.is_outside ? &entry->settings : analyzer_files_read(readers->analyzer, i));
    }
    return lists;
}

/* A generated project stands for the script that it came from, and is made anew after that has changed. */
static void read_sources(void *argument, size_t index, struct worker *worker)
{
    struct readers *readers = argument;
    struct entry *entry = &readers->entries.items[index];
    const struct context *context = &readers->request->context;
    struct arena *scratch = &worker->scratch;
    struct project *project = project_read(scratch, context, entry->reader.file);
    struct map seen = {0};
    solve_project(project, NULL);
    for (size_t i = 0; !project->generator && i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        const struct code_groups groups = code_groups(build, code_toolkit(build));
        for (size_t group = 0; group < groups.count; group++) {
            const struct code_graph *graph =
                blocker_scan_graph(scratch, context->code, &groups.items[group].settings, &groups.items[group].sources);
            for (size_t node = 0; node < graph->nodes.count; node++) {
                const char *path = graph->nodes.items[node]->file->path;
                if (map_add(scratch, &seen, path))
                    ARRAY_PUSH(&worker->kept, &entry->sources,
                               text_copy(&worker->kept, files_identity(context->files, scratch, path)));
            }
        }
    }
}

struct map readers_of_sources(struct readers *readers, struct arena *arena, const struct map *identities)
{
    const struct engine_request *request = readers->request;
    struct map lists = {0};
    if (!code_library_has_read(request->context.code->library, identities))
        return lists;
    list_projects(readers);
    if (!readers->has_read_sources)
        pool_run(request->arena, request->threads, readers->entries.count, read_sources, readers);
    readers->has_read_sources = true;
    for (const struct entry *entry = readers->entries.items; entry < readers->entries.items + readers->entries.count;
         entry++)
        add_reader(arena, &lists, identities, &entry->reader, &entry->sources);
    return lists;
}
