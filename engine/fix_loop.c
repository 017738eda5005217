#include "engine/fix_loop.h"

#include "engine/bystanders.h"
#include "engine/fix_policy.h"
#include "engine/listed_toolkits.h"
#include "engine/splice.h"
#include "model/findings/merge.h"

/*
 * Two rules that undo each other would go on for ever, so the loop gives up on their projects after STALL_LIMIT rounds
 * that each have no fewer fixes to make than the best before them. A plain limit would not do: fifty fixes that insert
 * at one place take fifty rounds. The first rounds are not counted, since a new toolkit can bring more findings than it
 * settles.
 */
enum { EARLY_ROUNDS = 20, STALL_LIMIT = 20 };

enum progress { PROGRESS_MADE, PROGRESS_SETTLED, PROGRESS_START_OVER, PROGRESS_FAILED };

struct attempt {
    struct engine_request *request;
    struct analyzer *analyzer;
    struct fix_history *history;
    const struct guard *guard;
    struct map sound_lists; /* the portable projects that have passed with each of their toolkits */
    struct draft draft;
    struct mended *result;
    size_t round;
    size_t fewest_fixes;
    size_t stalls;
};

static void record_decisions(struct arena *arena, struct strings *decisions, const struct outline *project)
{
    for (size_t i = 0; i < project->decisions.count; i++)
        strings_keep_once(arena, decisions, project->decisions.items[i]);
}

static void record_versions(struct arena *arena, struct mended *result)
{
    const struct tree *tree = &result->remaining.tree;
    for (size_t i = 0; i < tree->project_count; i++) {
        struct project_versions *versions = NEW(arena, struct project_versions);
        *versions = versions_copy(arena, &tree->projects[i].versions);
        map_put(arena, &result->versions_before, tree->projects[i].file.path, versions);
    }
}

static void record_round(struct attempt *attempt, struct arena *scratch, const struct finding_list *made)
{
    struct arena *arena = attempt->request->arena;
    struct mended *result = attempt->result;
    const struct tree *tree = &result->remaining.tree;
    const struct finding_list kept = findings_keep(arena, &(struct findings){.arena = scratch, .list = *made});
    for (size_t i = 0; i < kept.count; i++) {
        ARRAY_PUSH(arena, &result->fixed, kept.items[i]);
        const struct strings moved = projects_moved_by(scratch, tree, kept.items[i]);
        for (size_t project = 0; project < moved.count; project++) {
            map_add(arena, &attempt->history->moved, moved.items[project]);
            record_decisions(arena, &result->decisions, map_get(&tree->by_path, moved.items[project]));
        }
    }
}

static enum progress start_over_without_stuck(struct attempt *attempt)
{
    spread_to_tied_projects(attempt->request->arena, &attempt->result->remaining.tree, &attempt->history->stuck);
    attempt->history->moved = (struct map){0};
    return PROGRESS_START_OVER;
}

/* By now every project that can settle has done so. */
static enum progress give_up_on_unsettled(struct attempt *attempt, struct arena *scratch,
                                          const struct finding_list *fixes)
{
    const struct engine_request *request = attempt->request;
    for (size_t i = 0; i < fixes->count; i++) {
        const struct finding *fix = fixes->items[i];
        give_up_on(request, attempt->history, fix,
                   text_format(scratch, "%s comes back in %s however often it is fixed", fix->rule->name,
                               message_path(scratch, request->messages, fix->fix.edits.items[0].path)));
    }
    return start_over_without_stuck(attempt);
}

static enum progress give_up_on_damaging(struct attempt *attempt, struct arena *scratch,
                                         const struct finding_list *fixes)
{
    const struct engine_request *request = attempt->request;
    for (size_t i = 0; i < fixes->count; i++) {
        const struct edits *edits = &fixes->items[i]->fix.edits;
        for (const struct edit *edit = edits->items; edit < edits->items + edits->count; edit++) {
            const char *damage =
                map_get(&attempt->draft.damage, files_identity(request->context.files, scratch, edit->path));
            if (damage)
                give_up_on(request, attempt->history, fixes->items[i],
                           text_format(scratch, "%s cannot be changed: %s",
                                       message_path(scratch, request->messages, edit->path), damage));
        }
    }
    return start_over_without_stuck(attempt);
}

/* The portable projects that this run has made or changed, and that have yet to pass. */
static struct project_files lists_to_check(const struct attempt *attempt, struct arena *scratch,
                                           const struct fix_decision *decision)
{
    const struct tree *tree = &attempt->result->remaining.tree;
    struct project_files files = {0};
    for (const struct outline *project = tree->projects; project < tree->projects + tree->project_count; project++) {
        const char *path = project->file.path;
        if (project->is_portable && !project->is_generated && !map_get(&attempt->sound_lists, path) &&
            !map_get(&decision->held, path) && !map_get(&attempt->history->stuck, path) &&
            (attempt->request->context.goal.portable || map_get(&attempt->history->moved, path)))
            ARRAY_PUSH(scratch, &files, project->file);
    }
    return files;
}

static struct fix_decision decide_round(struct attempt *attempt, struct arena *scratch)
{
    const struct engine_request *request = attempt->request;
    struct analysis *analysis = &attempt->result->remaining;
    struct fix_decision decision = decide_fixes(scratch, request, &analysis->findings, attempt->history);
    spare_bystanders(scratch, attempt->guard, analysis, &decision);
    if (decision.due.count)
        return decision;
    const struct project_files files = lists_to_check(attempt, scratch, &decision);
    if (check_listed_toolkits(scratch, attempt->guard->jobs, &files, &attempt->sound_lists, &analysis->findings)) {
        revise_decision(scratch, request, &analysis->findings, &decision);
        spare_bystanders(scratch, attempt->guard, analysis, &decision);
    }
    return decision;
}

static enum progress run_round(struct attempt *attempt, struct arena *scratch)
{
    struct engine_request *request = attempt->request;
    struct mended *result = attempt->result;
    result->remaining = analyzer_run(attempt->analyzer, scratch);
    const struct finding_list *findings = &result->remaining.findings;
    if (!attempt->round)
        record_versions(request->arena, result);
    if (!attempt->round)
        result->before = versions_of_tree(request->arena, &result->remaining.tree);
    for (size_t i = 0; !attempt->round && i < findings->count; i++)
        result->errors_on_disk +=
            findings->items[i]->severity != SEVERITY_NOTE && findings->items[i]->acceptance == ACCEPTED_NOT;

    const struct fix_decision decision = decide_round(attempt, scratch);
    struct finding_list fixes = decision.due;
    if (!fixes.count)
        return hold_half_upgraded(request->arena, &result->remaining.tree, attempt->history, &decision)
                   ? PROGRESS_START_OVER
                   : PROGRESS_SETTLED;
    if (attempt->round < EARLY_ROUNDS || fixes.count < attempt->fewest_fixes)
        attempt->fewest_fixes = fixes.count;
    else if (++attempt->stalls == STALL_LIMIT)
        return give_up_on_unsettled(attempt, scratch, &fixes);
    if (!splice_fixes(scratch, request, &attempt->draft, &fixes))
        return attempt->draft.damage.entries.count ? give_up_on_damaging(attempt, scratch, &fixes) : PROGRESS_FAILED;
    record_round(attempt, scratch, &fixes);
    for (size_t i = 0; i < attempt->draft.moves.count; i++)
        follow_moved_lines(request->arena, request->context.files, &attempt->draft.moves.items[i], &result->fixed);
    return PROGRESS_MADE;
}

bool mend(struct engine_request *request, const struct inventory *inventory, struct mended *result)
{
    struct analyzer *analyzer = analyzer_create(request->arena, request, inventory);
    struct fix_history history = {0};
    const struct guard guard = {analyzer_jobs(analyzer), readers_create(request, inventory, analyzer), &history};
    struct arena scratch = {0};
    enum progress progress = PROGRESS_START_OVER;
    while (progress == PROGRESS_START_OVER) {
        struct attempt attempt = {.request = request,
                                  .analyzer = analyzer,
                                  .history = &history,
                                  .guard = &guard,
                                  .draft.arena = request->arena,
                                  .result = result};
        *result = (struct mended){0};
        files_restore(request->context.files);
        for (progress = PROGRESS_MADE; progress == PROGRESS_MADE; attempt.round++) {
            arena_reset(&scratch);
            progress = run_round(&attempt, &scratch);
        }
        result->changes = draft_changes(&attempt.draft);
    }
    analyzer_finish(analyzer);
    arena_adopt(request->arena, &scratch);
    return progress == PROGRESS_SETTLED;
}
