/* Chooses the toolkit: for a group of linked projects, and then for each build. */
#include "model/solver/plan.h"

#include "model/project/format.h"
#include "model/solver/architectures.h"
#include "model/solver/source_limits.h"
#include "model/solver/target.h"

enum { TOOLKIT_LIMIT = 64 };

static size_t toolkit_count(const struct machine *machine)
{
    return machine->toolkits.count < TOOLKIT_LIMIT ? machine->toolkits.count : TOOLKIT_LIMIT;
}

static bool needs_toolkit(const struct build *build)
{
    return !build->is_elsewhere &&
           (build->uses_cuda || build->loads_toolkit_rules || build->path_toolkit || build->compilations.count);
}

/* Any installed nvcc may be the one on the path, so a plain call is taken to mean the newest that can compile it. */
static int toolkit_on_path(const struct build *build)
{
    const struct machine *machine = build->project->context->machine;
    int newest = 0;
    for (size_t i = 0; i < toolkit_count(machine); i++) {
        const int toolkit = machine->toolkits.items[i].version;
        bool compiles = toolkit > newest && toolkit_facts(toolkit);
        for (size_t call = 0; compiles && call < build->compilations.count; call++) {
            const struct code_targets *targets = &build->compilations.items[call].targets;
            for (size_t target = 0; target < targets->count; target++)
                compiles &= code_target_is_sound(toolkit_facts(toolkit), &targets->items[target]);
        }
        newest = compiles ? toolkit : newest;
    }
    return newest;
}

static void add_build_needs(struct needs *needs, const struct build *build)
{
    const struct context *context = build->project->context;
    const struct machine *machine = context->machine;
    needs->uses_cuda = true;
    needs->lacks_64_bit |= (build->uses_cuda || build->compilations.count || library_without_32_bit(build)) &&
                           build->is_32_bit && !build->project->has_64_bit;
    const int named = build->toolkit ? build->toolkit : build->path_toolkit;
    if (machine_toolkit(machine, named) && named > needs->current)
        needs->current = named;
    for (size_t i = 0; !context->goal.cuda && i < toolkit_count(machine); i++) {
        const int toolkit = machine->toolkits.items[i].version;
        struct plan plan = {0};
        if (!choose_toolset(build, toolkit, &plan))
            needs->refused |= (uint64_t)1 << i;
        else if (toolset_has_integration(machine, plan.toolset, toolkit) == TRUTH_NO)
            needs->unintegrated |= (uint64_t)1 << i;
    }
}

struct needs project_needs(const struct project *project)
{
    struct needs needs = {0};
    for (size_t i = 0; i < project->builds.count; i++)
        if (needs_toolkit(&project->builds.items[i]))
            add_build_needs(&needs, &project->builds.items[i]);
    add_code_needs(&needs, project, toolkit_count(project->context->machine));
    return needs;
}

void needs_add(struct needs *needs, const struct needs *more)
{
    needs->uses_cuda |= more->uses_cuda;
    needs->lacks_64_bit |= more->lacks_64_bit;
    needs->current = more->current > needs->current ? more->current : needs->current;
    needs->refused |= more->refused;
    needs->unintegrated |= more->unintegrated;
    needs->blocked |= more->blocked;
    needs->block = needs->block ? needs->block : more->block;
}

/* How well a toolkit would do. Below FIT_BLOCKED it does not do at all. */
enum fit { FIT_NOT_FOR_TARGET, FIT_NO_COMPILER, FIT_BLOCKED, FIT_NO_INTEGRATION, FIT_GOOD, FIT_IN_USE };

static enum fit judge_toolkit(struct arena *arena, const struct context *context, const struct needs *needs,
                              size_t index)
{
    const int toolkit = context->machine->toolkits.items[index].version;
    const uint64_t bit = (uint64_t)1 << index;
    if (target_objection(arena, context, toolkit))
        return FIT_NOT_FOR_TARGET;
    if (needs->refused & bit)
        return FIT_NO_COMPILER;
    if (toolkit == needs->current && !context->goal.upgrade)
        return FIT_IN_USE;
    if (needs->blocked & bit)
        return FIT_BLOCKED;
    return needs->unintegrated & bit ? FIT_NO_INTEGRATION : FIT_GOOD;
}

static const char *describe_misfit(struct arena *arena, const struct context *context, const struct needs *needs,
                                   int toolkit, enum fit fit)
{
    const char *cuda = version_text(arena, toolkit);
    if (fit == FIT_NOT_FOR_TARGET)
        return target_objection(arena, context, toolkit);
    if (fit == FIT_NO_COMPILER)
        return text_format(arena, "CUDA %s accepts no installed compiler", cuda);
    if (fit == FIT_BLOCKED)
        return text_format(arena, "the code does not compile with CUDA %s (%s)", cuda, needs->block);
    return text_format(arena, "CUDA %s is not integrated with Visual Studio", cuda);
}

static const char *describe_conflict(struct arena *arena, const struct context *context, int toolkit, enum fit fit)
{
    if (fit == FIT_NO_COMPILER)
        return describe_compiler_conflict(arena, context, toolkit);
    const int newest = newest_for_target(arena, context);
    const struct objection objection = find_objection(arena, context, toolkit);
    if (!newest)
        return text_format(arena, "%s, and no other release serves all of the target", objection.message);
    const int oldest = oldest_for_target(arena, context);
    if (toolkit < oldest)
        return text_format(arena, "%s. Install CUDA %s%s", objection.message, version_text(arena, oldest),
                           newest == newest_toolkit()->version ? " or newer" : "");
    const char *toolset = toolset_to_add(context->machine, newest);
    return text_format(arena, "%s. Install CUDA %s%s%s", objection.message, version_text(arena, newest),
                       toolset ? text_format(arena, " and the %s toolset", toolset) : "",
                       objection.is_driver ? ", or a newer driver" : "");
}

static void choose_installed(struct arena *arena, const struct context *context, const struct needs *needs,
                             struct choice *choice)
{
    const struct machine *machine = context->machine;
    enum fit best = FIT_NOT_FOR_TARGET;
    enum fit newest_fit = FIT_GOOD;
    int newest = 0;
    for (size_t i = 0; i < toolkit_count(machine); i++) {
        const int toolkit = machine->toolkits.items[i].version;
        const enum fit fit = judge_toolkit(arena, context, needs, i);
        if (fit > best || (fit == best && toolkit > choice->toolkit)) {
            best = fit;
            choice->toolkit = toolkit;
        }
        if (toolkit > newest) {
            newest = toolkit;
            newest_fit = fit;
        }
    }
    if (best < FIT_BLOCKED) {
        choice->conflict = describe_conflict(arena, context, choice->toolkit, best);
        choice->toolkit = 0;
    } else if (best == FIT_IN_USE) {
        choice->reason = "which the code that it is linked with uses";
    } else if (choice->toolkit == newest) {
        choice->reason = "the newest installed toolkit";
    } else {
        choice->reason = text_format(arena, "the newest installed toolkit that works: %s",
                                     describe_misfit(arena, context, needs, newest, newest_fit));
    }
}

const struct choice *choose_toolkit(struct arena *arena, const struct context *context, const struct needs *needs)
{
    struct choice *choice = NEW(arena, struct choice);
    choice->uses_cuda = needs->uses_cuda;
    if (!needs->uses_cuda)
        return choice;
    if (context->goal.cuda) {
        choice->toolkit = context->goal.cuda;
        choice->reason = "as asked";
    } else if (context->machine->toolkits.count) {
        choose_installed(arena, context, needs, choice);
    } else if (context->machine->toolkits_complete) {
        choice->conflict = "no CUDA toolkit is installed. Install one, then run vcxmend upgrade";
    }
    const struct toolkit_facts *facts = choice->toolkit ? toolkit_facts(choice->toolkit) : NULL;
    choice->needs_64_bit = needs->lacks_64_bit && facts && (!facts->win32 || facts->win32_msc_max);
    return choice;
}

/* `fix` and `check` keep the toolkit wherever it works. */
static bool keeps_toolkit(const struct build *build, struct plan *plan)
{
    const struct context *context = build->project->context;
    if (!build->toolkit || machine_has_toolkit(context->machine, build->toolkit) == TRUTH_NO)
        return false;
    if (context->goal.cuda && !context->machine->assumed && context->goal.cuda != build->toolkit)
        return false;
    plan->toolkit = build->toolkit;
    return choose_toolset(build, build->toolkit, plan) &&
           (!context->goal.upgrade || (!build->project->choice->toolkit && !build->project->choice->conflict));
}

static bool keeps_plain_call(const struct build *build, struct plan *plan)
{
    const struct context *context = build->project->context;
    if (!build->project->format->finds_nvcc_on_path || build->toolkit || build->path_toolkit || context->goal.upgrade ||
        context->goal.cuda)
        return false;
    plan->toolkit = toolkit_on_path(build);
    return plan->toolkit && plan->toolkit < build->project->choice->toolkit;
}

static enum cause toolkit_cause(const struct build *build, int toolkit)
{
    const struct context *context = build->project->context;
    struct plan trial = {0};
    if (!build->toolkit || build->toolkit == toolkit)
        return CAUSE_NONE;
    if (machine_has_toolkit(context->machine, build->toolkit) == TRUTH_NO)
        return CAUSE_NOT_INSTALLED;
    return context->goal.cuda || choose_toolset(build, build->toolkit, &trial) ? CAUSE_GOAL : CAUSE_COMPILER;
}

static void solve_build(struct build *build)
{
    const struct project *project = build->project;
    const struct choice *choice = project->choice;
    struct plan *plan = &build->plan;
    if (build->is_elsewhere || keeps_toolkit(build, plan) || keeps_plain_call(build, plan))
        return;
    *plan = (struct plan){.toolkit = choice->toolkit, .toolkit_reason = choice->reason, .conflict = choice->conflict};
    if (!plan->toolkit && !plan->conflict)
        plan->toolkit = build->toolkit;
    if (!plan->conflict && !choose_toolset(build, plan->toolkit, plan) && plan->toolkit)
        plan->conflict = describe_compiler_conflict(project->arena, project->context, plan->toolkit);
    plan->toolkit_cause = toolkit_cause(build, plan->toolkit);
    if (plan->conflict) {
        const bool missing =
            build->toolset && machine_has_toolset(project->context->machine, build->toolset) == TRUTH_NO;
        plan->toolkit = build->toolkit;
        plan->toolset = build->toolset;
        plan->toolset_cause = missing ? CAUSE_NOT_INSTALLED : CAUSE_NONE;
    }
}

void solve_project(struct project *project, const struct choice *choice)
{
    project->choice = choice;
    if (!choice) {
        const struct needs needs = project_needs(project);
        project->choice = choose_toolkit(project->arena, project->context, &needs);
    }
    for (size_t i = 0; i < project->builds.count; i++)
        solve_build(&project->builds.items[i]);
    if (project->format && project->format->follow_plan && project->format->follow_plan(project))
        for (size_t i = 0; i < project->builds.count; i++)
            solve_build(&project->builds.items[i]);
}
