#include "engine/analysis.h"

#include "engine/acceptance.h"
#include "engine/built_libraries.h"
#include "engine/fix_policy.h"
#include "engine/tasks.h"
#include "model/debug/debug_setup.h"
#include "model/findings/merge.h"
#include "model/solver/groups.h"
#include "model/source/code_index.h"

/* The memory of the jobs that ran together. It is freed once all of them have been redone. */
struct batch {
    struct arena arena;
    size_t results;
};

/* The latest result of one job. */
struct memo {
    struct batch *batch; /* NULL until the job has run */
    struct finding_list findings;
    struct strings files_read;
    struct choice choice;
};

struct analyzer {
    struct arena *arena;
    struct jobs jobs;
    struct memo *memos;
    struct tree tree;
    size_t revision; /* of the files that the memos are true of */
};

struct tasks {
    ARRAY_FIELDS(struct task);
    struct analyzer *analyzer;
};

static void run_slice(void *context, size_t first, size_t end, struct worker *worker)
{
    const struct tasks *tasks = context;
    struct analyzer *analyzer = tasks->analyzer;
    struct task_result results[MOST_TASKS_TOGETHER];
    tasks_run(&analyzer->jobs, tasks->items + first, end - first, results, worker);
    for (size_t i = first; i < end; i++) {
        const size_t job = tasks->items[i].job;
        const struct task_result *result = &results[i - first];
        struct memo *memo = &analyzer->memos[job];
        memo->findings = result->findings;
        memo->files_read = result->files_read;
        memo->choice = result->choice;
        if (job < analyzer->tree.project_count)
            analyzer->tree.projects[job] = result->outline;
        progress_step(analyzer->jobs.request->progress, worker);
    }
}

static void run_tasks(struct tasks *tasks, const char *activity)
{
    struct analyzer *analyzer = tasks->analyzer;
    const struct engine_request *request = analyzer->jobs.request;
    if (!tasks->count)
        return;
    struct batch *batch = NEW(analyzer->arena, struct batch);
    batch->results = tasks->count;
    progress_begin(request->progress, activity, tasks->count);
    pool_run_slices(&batch->arena, request->threads, tasks->count, MOST_TASKS_TOGETHER, run_slice, tasks);
    progress_end(request->progress);
    for (size_t i = 0; i < tasks->count; i++) {
        struct memo *memo = &analyzer->memos[tasks->items[i].job];
        if (memo->batch && --memo->batch->results == 0)
            arena_free(&memo->batch->arena);
        memo->batch = batch;
    }
}

static bool has_read_any(const struct memo *memo, const struct map *identities)
{
    for (size_t i = 0; i < memo->files_read.count; i++)
        if (map_get(identities, memo->files_read.items[i]))
            return true;
    return false;
}

/*
 * A project's group is known only once every project is read, so each is checked for a guess: the toolkit that it had
 * last time, or else the one that it would choose alone.
 */
static void check_changed_files(struct analyzer *analyzer, struct arena *arena)
{
    const struct context *context = &analyzer->jobs.request->context;
    const struct map changed = files_changed_since(context->files, arena, analyzer->revision);
    analyzer->revision = files_revision(context->files);
    /* The source cache serves all projects alike, and does not know which of them asked for a file. */
    const bool sources_changed = code_library_has_read(context->code->library, &changed);
    struct tasks tasks = {.analyzer = analyzer};
    for (size_t i = 0; i < analyzer->jobs.count; i++) {
        /* Projects come last, where slices are short: no thread should be left with several slow ones. */
        const size_t job = (analyzer->tree.project_count + i) % analyzer->jobs.count;
        const struct memo *memo = &analyzer->memos[job];
        const bool keeps_choice = memo->batch && analyzer->jobs.chooses_for_groups;
        if (!memo->batch || sources_changed || has_read_any(memo, &changed))
            ARRAY_PUSH(arena, &tasks, (struct task){job, keeps_choice ? &memo->choice : NULL});
    }
    run_tasks(&tasks, "checking files");
}

static bool is_same_text(const char *left, const char *right)
{
    return left && right ? text_equal(left, right) : left == right;
}

static bool is_same_choice(const struct choice *left, const struct choice *right)
{
    return left->toolkit == right->toolkit && left->uses_cuda == right->uses_cuda &&
           left->needs_64_bit == right->needs_64_bit && is_same_text(left->reason, right->reason) &&
           is_same_text(left->conflict, right->conflict);
}

/* Once is enough: what a project needs, and what it is linked with, do not depend on the choice. */
static void correct_wrong_guesses(struct analyzer *analyzer, struct arena *arena)
{
    const struct choice **choices = choose_for_groups(arena, &analyzer->tree);
    struct tasks tasks = {.analyzer = analyzer};
    for (size_t job = 0; job < analyzer->tree.project_count; job++)
        if (!is_same_choice(&analyzer->memos[job].choice, choices[job]))
            ARRAY_PUSH(arena, &tasks, (struct task){job, choices[job]});
    run_tasks(&tasks, "checking linked projects");
}

struct analyzer *analyzer_create(struct arena *arena, const struct engine_request *request,
                                 const struct inventory *inventory)
{
    const size_t project_count = inventory->projects.count;
    struct analyzer *analyzer = NEW(arena, struct analyzer);
    analyzer->arena = arena;
    analyzer->jobs = jobs_list(arena, request, inventory);
    analyzer->jobs.records_reads = true;
    analyzer->memos = arena_allocate(arena, analyzer->jobs.count * sizeof *analyzer->memos);
    struct tree *tree = &analyzer->tree;
    *tree =
        (struct tree){.context = &request->context, .project_count = project_count, .solutions = inventory->solutions};
    tree->projects = arena_reserve(arena, project_count * sizeof *tree->projects);
    map_reserve(arena, &tree->by_path, project_count);
    for (size_t i = 0; i < project_count; i++)
        map_put(arena, &tree->by_path, inventory->projects.items[i].path, &tree->projects[i]);
    return analyzer;
}

static const struct debug_setup *read_link(const struct analyzer *analyzer, struct arena *arena)
{
    const struct engine_request *request = analyzer->jobs.request;
    if (!request->setup && !request->context.target->source)
        return NULL;
    return debug_setup_read(arena, &analyzer->tree, request->setup, &analyzer->jobs.inventory->debug_files);
}

struct analysis analyzer_run(struct analyzer *analyzer, struct arena *arena)
{
    const struct jobs *jobs = &analyzer->jobs;
    check_changed_files(analyzer, arena);
    if (jobs->chooses_for_groups)
        correct_wrong_guesses(analyzer, arena);

    /* What follows withdraws fixes and adds notes. A memo that may serve again must stay as the rules left it. */
    struct analysis analysis = {.tree = analyzer->tree, .setup = read_link(analyzer, arena)};
    for (const struct memo *memo = analyzer->memos; memo < analyzer->memos + jobs->count; memo++) {
        for (size_t i = 0; i < memo->findings.count; i++) {
            struct finding *finding = memo->findings.items[i];
            ARRAY_PUSH(arena, &analysis.findings, jobs->records_reads ? finding_to_alter(arena, finding) : finding);
        }
    }
    const struct finding_list whole = jobs_check_whole(arena, jobs, &analysis.tree, analysis.setup);
    for (size_t i = 0; i < whole.count; i++)
        ARRAY_PUSH(arena, &analysis.findings, whole.items[i]);
    drop_built_libraries(arena, &analysis.tree, &analysis.findings);
    spare_other_projects(arena, &analysis.tree, &analysis.findings);
    accept_findings(arena, jobs->request, &analysis);
    return analysis;
}

const struct jobs *analyzer_jobs(const struct analyzer *analyzer)
{
    return &analyzer->jobs;
}

const struct strings *analyzer_files_read(const struct analyzer *analyzer, size_t project)
{
    return &analyzer->memos[project].files_read;
}

void analyzer_finish(struct analyzer *analyzer)
{
    for (size_t job = 0; job < analyzer->jobs.count; job++)
        if (analyzer->memos[job].batch)
            arena_adopt(analyzer->arena, &analyzer->memos[job].batch->arena);
}

struct analysis analyze(struct arena *arena, const struct engine_request *request, const struct inventory *inventory)
{
    struct analyzer *analyzer = analyzer_create(arena, request, inventory);
    analyzer->jobs.records_reads = false;
    const struct analysis analysis = analyzer_run(analyzer, arena);
    analyzer_finish(analyzer);
    return analysis;
}
