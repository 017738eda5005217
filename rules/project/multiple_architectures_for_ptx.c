#include "facts/architectures.h"
#include "model/findings/rule.h"
#include "model/findings/text_edits.h"
#include "model/findings/xml_edits.h"
#include "model/formats/vcxproj/msbuild_edits.h"
#include "model/project/project.h"
#include "model/solver/target.h"

/* The lowest that the toolkit knows, since its PTX runs on all the others. */
static const char *entry_to_keep(struct arena *arena, const struct build *build, const struct compilation *compilation)
{
    const struct toolkit_facts *toolkit = build_toolkit(build);
    const struct code_target *best = NULL;
    for (size_t i = 0; i < compilation->targets.count; i++) {
        const struct code_target *target = &compilation->targets.items[i];
        if (target->form != TARGET_PAIR || target->is_malformed || target->is_default)
            continue;
        const struct architecture name = target->names.items[1];
        if ((!toolkit || toolkit_has_architecture(toolkit, name.number, name.suffix)) &&
            (!best || name.number < best->names.items[1].number))
            best = target;
    }
    return best ? value_slice(arena, best->value, best->range) : NULL;
}

/* The first entry, when these files inherit the others only because code for the target's GPUs was added for the rest.
 */
static const char *entry_before_additions(struct arena *arena, const struct build *build,
                                          const struct compilation *compilation)
{
    const struct context *context = build->project->context;
    const struct target_gpus gpus = target_gpus(arena, context);
    const struct code_targets *targets = &compilation->targets;
    if ((!context->goal.upgrade && !context->goal.gpus.count) || !gpus.count || !targets->count ||
        (compilation->metadata && metadata_get(compilation->metadata, "CodeGeneration")))
        return NULL;
    for (size_t i = 1; i < targets->count; i++) {
        bool is_added = false;
        for (size_t gpu = 0; gpu < gpus.count; gpu++)
            is_added |= code_target_runs_natively(&targets->items[i], gpus.items[gpu].capability);
        if (!is_added)
            return NULL;
    }
    return targets->items[0].form == TARGET_PAIR ? value_slice(arena, targets->items[0].value, targets->items[0].range)
                                                 : NULL;
}

/* The list is changed where only these files use it; the project's other kernels keep theirs. */
static bool set_entry(struct finding *found, const struct build *build, const struct compilation *compilation,
                      const char *entry)
{
    struct arena *arena = found->owner->arena;
    const struct value *own = compilation->metadata ? metadata_get(compilation->metadata, "CodeGeneration") : NULL;
    if (own) {
        edit_fragment(&found->fix.edits, own->origin, entry);
        return true;
    }
    if (!compilation->metadata || !metadata_get(compilation->metadata, "NvccCompilation"))
        return edit_definition(&found->fix.edits, build, "CudaCompile", "CodeGeneration", entry);
    edit_add_child(&found->fix.edits, compilation->items.items[0]->element,
                   text_format(arena, "<CodeGeneration%s>%s</CodeGeneration>", configuration_condition(build), entry));
    return true;
}

static bool check_entries(struct findings *out, const struct build *build, const struct compilation *compilation)
{
    const struct value *list = compilation->code_generation;
    const struct value *output = compilation_setting(build, compilation, "NvccCompilation");
    const struct ranges entries = value_entries(out->arena, output ? list : NULL);
    size_t count = 0;
    for (size_t i = 0; i < entries.count; i++)
        count += value_piece_at(list, entries.items[i].start)->kind != PIECE_UNKNOWN;
    if (count < 2 || !list->origin)
        return false;
    const char *type = value_text(out->arena, output);
    struct finding *found =
        report(out, value_origin(list), "CodeGeneration has %zu entries, but the output type %s allows only one", count,
               text_equal_caseless(type, "compile") ? "that the options ask for" : type);
    add_related(found, value_origin(output), "the output type is set here");
    if (text_find_caseless(list->origin->text, "%(CodeGeneration)"))
        add_note(found, "%%(CodeGeneration) adds the entries that are inherited, or the toolkit's default");
    const char *original = entry_before_additions(out->arena, build, compilation);
    const char *entry = original ? original : entry_to_keep(out->arena, build, compilation);
    if (entry && set_entry(found, build, compilation, entry))
        offer_fix(found, original ? FIX_SAFE : FIX_UNSAFE, "keep only %s for these files", entry);
    return true;
}

static void check_options(struct findings *out, const struct build *build, const struct compilation *compilation)
{
    const char *output = value_text(out->arena, compilation_setting(build, compilation, "NvccCompilation"));
    const struct code_target *first = NULL;
    for (size_t i = 0; !text_in_words(output, "cuda gpu") && i < compilation->targets.count; i++) {
        const struct code_target *target = &compilation->targets.items[i];
        /* A later -arch replaces an earlier one, and the default changes with the toolkit. */
        if (target->is_malformed || !target->names.count ||
            (target->is_default && build->toolkit != build->plan.toolkit))
            continue;
        if (!first || (first->form == TARGET_ARCH && target->form == TARGET_ARCH))
            first = target;
        const struct architecture one = first->names.items[0];
        const struct architecture other = target->names.items[0];
        if ((target->form != TARGET_GENCODE && target->form != TARGET_ARCH) ||
            virtual_architecture(one.number) == virtual_architecture(other.number))
            continue;
        struct finding *found = report(out, value_place(target->value, target->range),
                                       "nvcc is asked for both %s and %s, but PTX or a cubin holds one architecture",
                                       architecture_text(out->arena, one), architecture_text(out->arena, other));
        if (first->is_default) {
            add_note(found, "the first is the toolkit's default; name the architecture in CodeGeneration instead");
            lower_severity(found, SEVERITY_WARNING);
        }
        return;
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        if (compilation->single_target && build_is_possible(build) && !check_entries(out, build, compilation))
            check_options(out, build, compilation);
    }
}

const struct rule rule_multiple_architectures_for_ptx = {
    .name = "multiple-architectures-for-ptx",
    .severity = SEVERITY_ERROR,
    .fix = FIX_SAFE,
    .phase = PHASE_COMPILE,
    .job = "choose one architecture for # PTX or cubin output{|s}",
    .summary = "Several architectures are named where the output is PTX or a cubin",
    .explanation = "Only an object file or a fatbin holds code for several architectures. NVIDIA's targets refuse more "
                   "than one CodeGeneration entry for any other NvccCompilation, and nvcc refuses several -gencode "
                   "options with -ptx, -cubin or -optix-ir.\n\n"
                   "The fix keeps the lowest entry that the toolkit knows, for those files alone. It is unsafe because "
                   "another entry may be the one that is wanted: PTX runs on newer GPUs too, but a cubin does not. It "
                   "is safe where upgrade or --gpu has just added to a list that these files inherit.",
    .predicts = (const char *const[]){"More than 1 Code Generation option is specified",
                                      "is not allowed when compiling for multiple GPU", NULL},
    .check_build = check_build,
};
