#include "model/findings/rule.h"
#include "model/project/compilation_edits.h"
#include "model/project/coverage.h"
#include "model/project/tree.h"
#include "model/solver/cures.h"
#include "model/solver/target.h"

static void advise_toolkit(struct finding *found, const struct build *build)
{
    struct arena *arena = found->owner->arena;
    const struct context *context = build->project->context;
    const int chosen = build->project->choice->toolkit;
    const int newest = newest_for_target(arena, context);
    if (chosen && !target_objection(arena, context, chosen))
        add_note(found, "update the driver, or let vcxmend upgrade move to CUDA %s", version_text(arena, chosen));
    else if (newest)
        add_note(found, "update the driver, or build with CUDA %s, the newest that the target runs",
                 version_text(arena, newest));
    else
        add_note(found, "update the driver");
}

/* The cause is the driver, however many projects meet it. */
static struct finding *report_runtime(struct findings *out, const struct machine *target, int toolkit,
                                      const char *needed)
{
    const struct machine_text *driver = &target->driver;
    struct finding *found =
        report(out, driver->origin, "programs of CUDA %s need driver %s or newer, and the target has %s",
               version_text(out->arena, toolkit), needed, driver->text);
    add_note(found, "the program would say: CUDA driver version is insufficient for CUDA runtime version");
    rest_on_fact(found, toolkit_facts(toolkit)->driver_confidence);
    return found;
}

static void report_ptx(struct findings *out, const struct build *build, const struct compilation *compilation,
                       const struct target_gpu *gpu, const char *needed)
{
    const struct toolkit_facts *toolkit = running_toolkit(build);
    const struct context *context = build->project->context;
    struct finding *found =
        report(out, code_targets_place(compilation), "%s gets only PTX, and driver %s cannot compile that of CUDA %s",
               gpu->name, context->target->driver.text, version_text(out->arena, toolkit->version));
    add_note(found, "the program would say: the provided PTX was compiled with an unsupported toolchain");
    add_note(found, "driver %s or newer can", needed);
    rest_on_fact(found, toolkit->driver_confidence);
    /* no-kernel-image adds the code for a GPU that was asked for. */
    const int number = gpu->is_goal ? 0 : native_architecture(toolkit, gpu->capability);
    if (number && edit_add_architecture(&found->fix.edits, build, compilation, number))
        offer_fix(found, context->goal.upgrade ? FIX_SAFE : FIX_UNSAFE, "add sm_%d, which needs no compiling", number);
}

static void check_ptx(struct findings *out, const struct build *build, const char *needed)
{
    const struct target_gpus gpus = target_gpus(out->arena, build->project->context);
    for (size_t i = 0; gpus.count && i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        const struct code_targets targets = effective_targets(build, compilation);
        for (size_t gpu = 0; gpu < gpus.count; gpu++)
            if (coverage_of(compilation, &targets, gpus.items[gpu].capability) == COVERAGE_PTX)
                report_ptx(out, build, compilation, &gpus.items[gpu], needed);
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    const struct machine *target = build->project->context->target;
    const struct toolkit_facts *toolkit = target->driver.text ? running_toolkit(build) : NULL;
    if (!toolkit)
        return;
    const char *for_runtime = driver_needed(target, toolkit, false);
    const char *for_ptx = driver_needed(target, toolkit, true);
    if (for_runtime)
        advise_toolkit(
            report_runtime(out, target, build->plan.toolkit ? build->plan.toolkit : toolkit->version, for_runtime),
            build);
    else if (for_ptx)
        check_ptx(out, build, for_ptx);
}

static void check_tree(struct findings *out, const struct tree *tree)
{
    const struct context *context = tree->context;
    const int toolkit = context->examines_computer ? examined_toolkit(out->arena, context) : 0;
    const struct toolkit_facts *facts = toolkit ? toolkit_facts(toolkit) : NULL;
    const char *needed = facts ? driver_needed(context->target, facts, false) : NULL;
    if (!needed)
        return;
    const char *cure = toolkit_cure(out->arena, context, toolkit);
    const bool helps = cure && newest_for_target(out->arena, context);
    add_note(report_runtime(out, context->target, toolkit, needed), "update the driver%s%s", helps ? ", or " : "",
             helps ? cure : "");
}

const struct rule rule_driver_too_old = {
    .name = "driver-too-old",
    .severity = SEVERITY_ERROR,
    .fix = FIX_SAFE,
    .coupling = COUPLING_FOLLOWS,
    .phase = PHASE_RUN,
    .job = "update the display driver",
    .summary = "The target's driver is too old for the toolkit's runtime, or for its PTX",
    .explanation =
        "A program needs a driver at least as new as its toolkit's major version (before CUDA 11, as its own release). "
        "PTX asks for more: a GPU that finds no machine code needs a driver as new as the very release that wrote the "
        "PTX. The \"CUDA Version\" that nvidia-smi shows is this limit, not an installed toolkit.\n\n"
        "For the runtime, update the driver or use an older toolkit. For PTX, the fix adds machine code for the GPU; "
        "it "
        "needs --unsafe, except under upgrade, because a newer driver would do as well. A computer that only builds "
        "needs no driver: describe the one that runs the program with --target.",
    .predicts =
        (const char *const[]){"driver version is insufficient", "PTX was compiled with an unsupported toolchain", NULL},
    .check_build = check_build,
    .check_tree = check_tree,
};
