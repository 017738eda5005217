#include "facts/architectures.h"
#include "model/findings/rule.h"
#include "model/project/compilation_edits.h"
#include "model/project/coverage.h"
#include "model/project/tree.h"
#include "model/solver/cures.h"
#include "model/solver/target.h"

struct subject {
    const struct build *build;
    const struct compilation *compilation;
    const struct toolkit_facts *toolkit; /* NULL when unknown */
    struct code_targets targets;
};

/* A file with architectures of its own may be one of several versions, of which the program picks one as it runs. */
static bool has_alternative(const struct subject *subject, int capability)
{
    const struct build *build = subject->build;
    const struct compilation *own = subject->compilation;
    if (!own->single_target && !own->is_command && !(own->metadata && metadata_get(own->metadata, "CodeGeneration")))
        return false;
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *other = &build->compilations.items[i];
        const struct code_targets targets = effective_targets(build, other);
        if (other != own && coverage_of(other, &targets, capability) != COVERAGE_NONE)
            return true;
    }
    return false;
}

static void advise_toolkit(struct finding *found, const struct subject *subject, int capability)
{
    struct arena *arena = found->owner->arena;
    const struct toolkit_facts *row = NULL;
    int first = 0;
    int last = 0;
    for (size_t i = 0; (row = toolkit_row(i)); i++) {
        if (toolkit_has_architecture(row, capability, '\0')) {
            first = first ? first : row->version;
            last = row->version;
        }
    }
    const char *cuda = version_text(arena, subject->toolkit->version);
    if (!first)
        add_note(found, "no CUDA release that vcxmend knows compiles for it");
    else if (last < subject->toolkit->version)
        add_note(found, "CUDA %s no longer compiles for it; the last that does is CUDA %s", cuda,
                 version_text(arena, last));
    else
        add_note(found, "CUDA %s has no native code for it; the first that does is CUDA %s", cuda,
                 version_text(arena, first));
}

static void offer_native_code(struct finding *found, const struct subject *subject, const struct target_gpu *gpu,
                              enum fix_kind kind)
{
    int number = gpu->capability;
    if (subject->toolkit && !toolkit_has_architecture(subject->toolkit, number, '\0')) {
        number = gpu->is_goal ? 0 : native_architecture(subject->toolkit, number);
        if (!number) {
            advise_toolkit(found, subject, gpu->capability);
            return;
        }
    }
    if (subject->compilation->single_target)
        add_note(found, "a PTX or cubin file holds one architecture; change it to %s, or build a second file",
                 code_generation_pair(found->owner->arena, number));
    else if (edit_add_architecture(&found->fix.edits, subject->build, subject->compilation, number))
        offer_fix(found, kind, "add sm_%d", number);
    else
        add_note(found, "add sm_%d to its architectures", number);
}

static void report_nothing_runs(struct findings *out, const struct subject *subject, const struct target_gpu *gpu,
                                bool another_gpu_works)
{
    const struct build *build = subject->build;
    struct finding *found =
        report(out, code_targets_place(subject->compilation), "none of this code runs on %s", gpu->name);
    const bool is_default = subject->targets.items[subject->targets.count - 1].is_default;
    add_note(found, "it is built for %s%s", describe_targets(out->arena, &subject->targets),
             is_default && subject->targets.count == 1 ? ", the toolkit's default" : "");
    add_note(found, "the program would say: no kernel image is available for execution on the device");
    const bool may_be_meant = has_alternative(subject, gpu->capability);
    if (may_be_meant || another_gpu_works)
        lower_severity(found, SEVERITY_WARNING);
    const bool is_asked = gpu->is_goal || (build->project->context->goal.upgrade && !another_gpu_works);
    offer_native_code(found, subject, gpu, is_asked && !may_be_meant ? FIX_SAFE : FIX_UNSAFE);
}

static bool waits_for_another_fix(const struct subject *subject)
{
    return subject->build->plan.toolkit_cause != CAUSE_NONE ||
           (subject->targets.incomplete && !subject->compilation->targets.incomplete && subject->targets.count);
}

/* The default of some releases is not known, but it can be added to all the same. */
static bool only_default_is_unknown(const struct compilation *compilation)
{
    const struct value *pairs = compilation->code_generation;
    if (!compilation->targets.incomplete)
        return true;
    return pairs && !pairs->origin && (!compilation->options.value || !compilation->options.value->unknown) &&
           !command_line_find(&compilation->options, "-arch --gpu-architecture -optf --options-file");
}

static void report_not_native(struct findings *out, const struct subject *subject, const struct target_gpu *gpu,
                              enum coverage coverage)
{
    const struct compilation *compilation = subject->compilation;
    if (coverage == COVERAGE_UNKNOWN ? waits_for_another_fix(subject) : compilation->single_target)
        return;
    if (coverage == COVERAGE_UNKNOWN && !only_default_is_unknown(compilation)) {
        struct finding *found =
            report(out, code_targets_place(compilation),
                   "not all of these architectures can be read, so sm_%d is not added", gpu->capability);
        lower_severity(found, SEVERITY_NOTE);
        return;
    }
    struct finding *found = report(out, code_targets_place(compilation), "there is no native code for %s", gpu->name);
    lower_severity(found, SEVERITY_WARNING);
    offer_native_code(found, subject, gpu, FIX_SAFE);
}

static void check_compilation(struct findings *out, const struct subject *subject, const struct target_gpus *gpus)
{
    bool some_gpu_works = false;
    for (size_t i = 0; i < gpus->count; i++)
        some_gpu_works |= !gpus->items[i].is_goal && coverage_of(subject->compilation, &subject->targets,
                                                                 gpus->items[i].capability) != COVERAGE_NONE;
    for (size_t i = 0; i < gpus->count; i++) {
        const struct target_gpu *gpu = &gpus->items[i];
        const enum coverage coverage = coverage_of(subject->compilation, &subject->targets, gpu->capability);
        if (coverage == COVERAGE_NONE)
            report_nothing_runs(out, subject, gpu, some_gpu_works && !gpu->is_goal);
        else if (gpu->is_goal && coverage != COVERAGE_EXACT)
            report_not_native(out, subject, gpu, coverage);
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    const struct context *context = build->project->context;
    if (!build->compilations.count || !build_is_possible(build) ||
        (build->is_elsewhere && context->target == context->machine))
        return;
    const struct target_gpus gpus = target_gpus(out->arena, context);
    for (size_t i = 0; gpus.count && i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        const struct subject subject = {build, compilation, running_toolkit(build),
                                        effective_targets(build, compilation)};
        check_compilation(out, &subject, &gpus);
    }
}

static void report_toolkit(struct findings *out, const struct context *context, int toolkit,
                           const struct target_gpu *gpu, bool another_gpu_works)
{
    struct arena *arena = out->arena;
    const bool is_too_old = gpu->capability < oldest_architecture(toolkit_facts(toolkit));
    struct finding *found =
        report(out, gpu->origin, is_too_old ? "CUDA %s no longer compiles for %s" : "CUDA %s has no native code for %s",
               version_text(arena, toolkit), gpu->name);
    add_note(found, "a build for that GPU would say: Unsupported gpu architecture 'compute_%d'", gpu->capability);
    if (!is_too_old)
        add_note(found, "it runs only programs that hold PTX, which the driver compiles when they start");
    const char *cure = toolkit_cure(arena, context, toolkit);
    if (cure)
        add_note(found, "%s", cure);
    if (!is_too_old || another_gpu_works)
        lower_severity(found, SEVERITY_WARNING);
}

static void check_tree(struct findings *out, const struct tree *tree)
{
    const struct context *context = tree->context;
    const int toolkit = context->examines_computer ? examined_toolkit(out->arena, context) : 0;
    const struct toolkit_facts *facts = toolkit ? toolkit_facts(toolkit) : NULL;
    if (!facts)
        return;
    const struct target_gpus gpus = target_gpus(out->arena, context);
    bool some_gpu_works = false;
    for (size_t i = 0; i < gpus.count; i++)
        some_gpu_works |= native_architecture(facts, gpus.items[i].capability) != 0;
    for (size_t i = 0; i < gpus.count; i++) {
        /* A release that is newer than the table may well know a GPU that the table does not. */
        const bool may_know = facts->version != toolkit && gpus.items[i].capability > oldest_architecture(facts);
        if (!may_know && !native_architecture(facts, gpus.items[i].capability))
            report_toolkit(out, context, toolkit, &gpus.items[i], some_gpu_works);
    }
}

const struct rule rule_no_kernel_image = {
    .name = "no-kernel-image",
    .severity = SEVERITY_ERROR,
    .fix = FIX_SAFE,
    .coupling = COUPLING_FOLLOWS,
    .phase = PHASE_RUN,
    .job = "add code for the target's GPU to # architecture list{|s}",
    .summary = "No code in the program can run on the target GPU",
    .explanation =
        "Machine code (sm_NN) runs on GPUs of the same major version with the same or a higher minor one. PTX "
        "(compute_NN) runs on any GPU that is at least as new, once the driver has compiled it. CodeGeneration and "
        "-arch embed PTX, so the usual failure there is a GPU that is too old. A -gencode option embeds only what it "
        "names, so a newer GPU fails too.\n\n"
        "The fix adds machine code for the GPU and keeps the rest. It is a choice, which needs --unsafe, except under "
        "upgrade and for a GPU that --gpu names; such a GPU gets its own machine code even where PTX would run. A file "
        "that is compiled to PTX or a cubin is never given a second architecture.\n\n"
        "It is a warning when another of the target's GPUs can run the code, or when another file may be the version "
        "for this GPU. In a folder with no project, it reports a GPU that the default toolkit cannot compile for.",
    .predicts = (const char *const[]){"no kernel image is available", "invalid device function", NULL},
    .check_build = check_build,
    .check_tree = check_tree,
};
