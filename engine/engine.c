#include "engine/engine.h"

#include "engine/acceptance.h"
#include "engine/baseline.h"
#include "engine/build_tree_findings.h"
#include "engine/build_trees.h"
#include "engine/fix_policy.h"
#include "engine/interruption.h"
#include "engine/match.h"
#include "engine/no_project.h"
#include "engine/other_files.h"
#include "engine/support_header.h"
#include "engine/variants.h"

static const struct outcome failure = {.failed = true};

static bool find_files(struct engine_request *request, struct inventory *inventory)
{
    request->context.root = request->root;
    if ((request->setup && !match_gather_files(request)) || !read_baseline(request) || !discover(request, inventory))
        return false;
    turn_to_computer(request, inventory);
    /* Telling variants costs a second reading of them, which a plain check does without. */
    if (!request->setup && (request->keep_variants || request->context.goal.is_fixing))
        request->variants = find_variants(request, inventory);
    if (request->keep_variants)
        drop_variants(&request->variants, inventory);
    return true;
}

/* Says what the run assumes. Returns whether an earlier run was interrupted, which it says too. */
static bool announce(const struct engine_request *request, const struct inventory *inventory)
{
    if (request->assumption)
        message_note(request->messages, "%s", request->assumption);
    return notice_interruptions(request, inventory, request_real_root(request->arena, request));
}

static void conclude(const struct engine_request *request, const struct analysis *analysis,
                     const struct map *build_trees, struct outcome *outcome)
{
    outcome->tree = analysis->tree;
    outcome->findings = reported_findings(request->arena, &analysis->findings, outcome->accepted);
    fold_build_tree_findings(request, &analysis->tree, build_trees, &outcome->findings);
    for (size_t i = 0; i < outcome->findings.count; i++)
        outcome->has_faults |= outcome->findings.items[i]->severity != SEVERITY_NOTE;
    const struct mended *mended = outcome->mended;
    if (request->setup)
        outcome->comparison =
            compare_sides(request, analysis->setup, &outcome->findings, mended ? &mended->fixed : NULL);
    else if (mended)
        outcome->consequences = list_consequences(request, mended);
}

struct outcome engine_check(struct engine_request *request)
{
    struct arena *arena = request->arena;
    struct outcome outcome = {0};
    struct analysis analysis = {0};
    request->lists_other_files = other_files_are_selected(request);
    if (!find_files(request, &outcome.inventory) ||
        (request->setup && !match_analyze(request, &outcome.inventory, &analysis)))
        return failure;
    announce(request, &outcome.inventory);
    if (!request->setup)
        analysis = analyze(arena, request, &outcome.inventory);
    check_other_files(request, &outcome.inventory, &(struct versions){0}, &analysis);
    const struct map build_trees = check_build_trees(request, &outcome.inventory, &analysis);
    if (!team_rules_finished(request) || (request->write_baseline && !write_baseline(request, &analysis.findings)))
        return failure;
    struct map held = {0};
    withdraw_barred_fixes(arena, request, &analysis.findings, &held);
    conclude(request, &analysis, &build_trees, &outcome);
    return outcome;
}

struct outcome engine_fix(struct engine_request *request)
{
    struct outcome outcome = {0};
    struct analysis before = {0};
    request->lists_other_files = !request->setup;
    request->context.goal.is_fixing = true;
    if (!find_files(request, &outcome.inventory))
        return failure;
    files_remember_reads(request->context.files);
    if (request->setup && !match_analyze(request, &outcome.inventory, &before))
        return failure;
    const bool was_interrupted = announce(request, &outcome.inventory);
    if (was_interrupted && !request->preview)
        return failure;
    struct mended *mended = NEW(request->arena, struct mended);
    if (!mend(request, &outcome.inventory, mended) || !team_rules_finished(request))
        return failure;
    const char *root = request_real_root(request->arena, request);
    if (!add_support_header(request, root, mended))
        return failure;
    if (!request->preview && !writer_commit(request->arena, request->messages, root, &mended->changes))
        return failure;
    check_other_files(request, &outcome.inventory, &mended->before, &mended->remaining);
    const struct map build_trees = check_build_trees(request, &outcome.inventory, &mended->remaining);
    outcome.mended = mended;
    conclude(request, &mended->remaining, &build_trees, &outcome);
    if (request->preview)
        outcome.has_faults = mended->errors_on_disk != 0;
    return outcome;
}
