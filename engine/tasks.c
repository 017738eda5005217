/*
 * One project runs through more code than a processor keeps at hand. So several are opened, then all of them parsed,
 * then all evaluated, and each rule sees them all before the next one starts.
 */
#include "engine/tasks.h"

#include "model/formats/formats.h"
#include "model/formats/outline.h"
#include "model/solver/plan.h"

/* A task that outgrows this is finished before the others go on, so a thread holds only one large project at a time. */
enum { LARGE_TASK_SIZE = 256 << 10 };

enum step {
    STEP_OPEN,
    STEP_PARSE,
    STEP_EVALUATE,
    STEP_SOLVE,
    STEP_RULE,
    STEP_OUTLINE,
    STEP_OTHER_FILE,
    STEP_KEEP,
    STEP_DONE
};

struct running_task {
    const struct jobs *jobs;
    const struct task *task;
    struct task_result *result;
    struct arena *kept;
    enum step step; /* the next one */
    size_t rules_done;
    struct arena arena; /* its own, since the evaluators limit an arena's size */
    struct context context;
    struct findings out;
    struct project *project;
    struct needs needs;
};

static void start_task(struct running_task *running, struct worker *worker)
{
    const struct jobs *jobs = running->jobs;
    struct arena *arena = &running->arena;
    arena->lender = &worker->scratch;
    running->kept = &worker->kept;
    running->out.arena = arena;
    running->context = jobs->request->context;
    struct files *files = running->context.files;
    running->context.files = running->context.host.files =
        jobs->records_reads ? files_recording(files, arena) : files_for_thread(files, arena);
    running->step = running->task->job < jobs->inventory->projects.count ? STEP_OPEN : STEP_OTHER_FILE;
    *running->result = (struct task_result){0};
}

static void open_project(struct running_task *running)
{
    const struct project_file file = running->jobs->inventory->projects.items[running->task->job];
    running->out.lasting = file.path;
    running->project = project_open(&running->arena, &running->context, file);
}

static void solve(struct running_task *running)
{
    const struct choice *choice = running->task->choice;
    running->needs = project_needs(running->project);
    solve_project(running->project,
                  choice ? choice : choose_toolkit(&running->arena, &running->context, &running->needs));
}

static struct choice copy_choice(struct arena *arena, struct choice choice)
{
    choice.reason = choice.reason ? text_copy(arena, choice.reason) : NULL;
    choice.conflict = choice.conflict ? text_copy(arena, choice.conflict) : NULL;
    return choice;
}

static void keep_outline(struct running_task *running)
{
    const struct needs *needs = running->jobs->chooses_for_groups ? &running->needs : NULL;
    running->result->choice = copy_choice(running->kept, *running->project->choice);
    running->result->outline = outline_project(running->kept, &running->out, running->project, needs);
}

static void finish_task(struct running_task *running)
{
    running->result->findings = keep_findings(running->jobs->request, running->kept, &running->out);
    running->result->files_read = files_recorded(running->context.files, running->kept);
    arena_reset(&running->arena);
}

/* Returns the step after it. */
static enum step take_step(struct running_task *running)
{
    const struct jobs *jobs = running->jobs;
    switch (running->step) {
    case STEP_OPEN:
        open_project(running);
        return STEP_PARSE;
    case STEP_PARSE:
        project_parse(running->project);
        return STEP_EVALUATE;
    case STEP_EVALUATE:
        project_evaluate(running->project);
        return STEP_SOLVE;
    case STEP_SOLVE:
        solve(running);
        return jobs->rules.count ? STEP_RULE : STEP_OUTLINE;
    case STEP_RULE:
        check_project_by(jobs->rules.items[running->rules_done++], &running->out, running->project);
        return running->rules_done < jobs->rules.count ? STEP_RULE : STEP_OUTLINE;
    case STEP_OUTLINE:
        protect_generated(&running->out, running->project);
        keep_outline(running);
        return STEP_KEEP;
    case STEP_OTHER_FILE:
        jobs_check_other_file(jobs, running->task->job, &running->out, &running->context);
        return STEP_KEEP;
    case STEP_KEEP:
        finish_task(running);
        break;
    case STEP_DONE:
        break;
    }
    return STEP_DONE;
}

void tasks_run(const struct jobs *jobs, const struct task *tasks, size_t count, struct task_result *results,
               struct worker *worker)
{
    struct running_task all[MOST_TASKS_TOGETHER];
    for (size_t i = 0; i < count; i++) {
        all[i] = (struct running_task){.jobs = jobs, .task = &tasks[i], .result = &results[i]};
        start_task(&all[i], worker);
    }
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (struct running_task *running = all; running < all + count; running++) {
            /* The last step empties the arena. */
            do
                running->step = take_step(running);
            while (running->arena.size > LARGE_TASK_SIZE);
            goes_on |= running->step != STEP_DONE;
        }
    }
}
