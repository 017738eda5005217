#include "facts/architectures.h"
#include "model/findings/rule.h"
#include "model/findings/text_edits.h"
#include "model/formats/cmake/build_tree.h"
#include "model/formats/vcxproj/host_flags.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/project/compilation_edits.h"
#include "model/solver/architectures.h"

static const void *statement_of(const struct code_target *target)
{
    if (target->statement)
        return target->statement;
    const struct piece *piece = value_piece_at(target->value, target->range.start);
    return piece ? piece->fragment : NULL;
}

static bool renumber(struct finding *found, const struct build *build, const struct architecture_plan *plan,
                     const struct code_target *target, int number)
{
    bool done = true;
    for (size_t i = 0; i < target->names.count; i++)
        if (!name_is_sound(plan->toolkit, target, i) || !plan->steps[target - plan->targets->items].keeps_sound_names)
            done &= edit_renumber_architecture(&found->fix.edits, build, target, target->names.items[i], number);
    return done;
}

/* Each architecture that a malformed entry mentions becomes a pair, unless an earlier entry has it. */
static bool respell(struct finding *found, const struct build *build, const struct architecture_plan *plan,
                    const struct code_target *target)
{
    struct arena *arena = found->owner->arena;
    struct strings pairs = {0};
    for (size_t i = 0; i < target->names.count; i++) {
        const struct architecture name = target->names.items[i];
        const bool is_paired = name.is_virtual && i + 1 < target->names.count && !target->names.items[i + 1].is_virtual;
        const struct architecture code = target->names.items[i += is_paired];
        bool is_repeat = false;
        for (const struct code_target *earlier = plan->targets->items; earlier < target; earlier++)
            is_repeat |= !earlier->is_default && earlier->names.count &&
                         earlier->names.items[earlier->names.count - 1].number == code.number;
        if (!is_repeat)
            strings_add_once(arena, &pairs,
                             text_format(arena, "compute_%d%.1s,sm_%d%.1s", virtual_architecture(name.number),
                                         &name.suffix, code.number, &code.suffix));
    }
    if (!pairs.count)
        return target->names.count && edit_remove_architecture(&found->fix.edits, build, target);
    return edit_replace(&found->fix.edits, target->value, target->range, strings_join(arena, &pairs, ";"));
}

static void report_malformed(struct findings *out, const struct build *build, const struct architecture_plan *plan,
                             const struct code_target *target)
{
    struct finding *found =
        report(out, value_place(target->value, target->range), "\"%s\" is not a pair such as compute_75,sm_75",
               value_slice(out->arena, target->value, target->range));
    add_note(found, "the build would say: Code Generation value is not in the expected format '[Arch],[Code]'");
    if (respell(found, build, plan, target))
        offer_fix(found, FIX_SAFE, "write it as compute_NN,sm_NN");
    excuse_if_unused(found, build);
}

static const char *describe_fault(struct arena *arena, const struct build *build, const struct architecture_plan *plan,
                                  size_t first, size_t end)
{
    struct strings names = {0};
    for (size_t i = first; i < end; i++) {
        const struct code_target *target = &plan->targets->items[i];
        for (size_t name = target->names.count; plan->steps[i].action != ACTION_KEEP && name-- > 0;) {
            if (toolkit_knows_name(plan->toolkit, target->names.items[name]))
                continue;
            strings_add_once(arena, &names, architecture_text(arena, target->names.items[name]));
            break;
        }
    }
    const struct code_target *target = &plan->targets->items[first];
    if (!names.count)
        return text_format(arena, "\"%s\" asks for code that is older than its virtual architecture",
                           value_slice(arena, target->value, target->range));
    return text_format(arena, "CUDA %s cannot compile for %s", version_text(arena, build->plan.toolkit),
                       strings_prose(arena, &names, "or"));
}

/* One finding for the entries from `first` to `end`, which are written in one place. */
static void report_entries(struct findings *out, const struct build *build, const struct architecture_plan *plan,
                           size_t first, size_t end)
{
    struct arena *arena = out->arena;
    const struct code_target *lead = &plan->targets->items[first];
    struct finding *found =
        report(out, value_place(lead->value, lead->range), "%s", describe_fault(arena, build, plan, first, end));
    found->cause =
        text_format(arena, "CUDA %s cannot compile for these architectures", version_text(arena, build->plan.toolkit));
    struct strings replacements = {0};
    bool done = true;
    bool drops = false;
    int highest = 0;
    for (size_t i = first; i < end; i++) {
        const struct code_target *target = &plan->targets->items[i];
        const struct architecture_step *step = &plan->steps[i];
        if (step->action == ACTION_KEEP)
            continue;
        highest = target->names.items[0].number > highest ? target->names.items[0].number : highest;
        if (step->action == ACTION_DROP && edit_remove_architecture(&found->fix.edits, build, target)) {
            drops = true;
            continue;
        }
        done &= renumber(found, build, plan, target, step->number);
        strings_add_once(arena, &replacements, text_format(arena, "sm_%d", step->number));
        found->fix.stage = STAGE_REPLACEMENTS;
    }
    const int oldest = oldest_architecture(plan->toolkit);
    add_note(found, "it compiles for compute capability %s to %s", capability_text(arena, oldest),
             capability_text(arena, newest_architecture(plan->toolkit)));
    if (highest > oldest)
        rest_on_fact(found, plan->toolkit->version == build->plan.toolkit ? plan->toolkit->architecture_confidence
                                                                          : CONFIDENCE_UNVERIFIED);
    excuse_if_unused(found, build);
    if (!done) {
        withdraw_fix(found);
        return;
    }
    /* A release that is newer than the table may well know an architecture that the table does not. */
    const bool is_guess = highest > oldest && found->severity == SEVERITY_WARNING;
    if (replacements.count)
        offer_fix(found, is_guess ? FIX_UNSAFE : FIX_SAFE, "use %s instead",
                  strings_prose(arena, &replacements, "and"));
    else if (drops)
        offer_fix(found, is_guess ? FIX_UNSAFE : FIX_SAFE,
                  "drop what it cannot compile for; the other architectures stay");
    if (build->cmake)
        add_consequence(
            found, "CMake's cache may keep the old architectures: configure with cmake --fresh, or in a new folder");
    if (plan->lowest_after > plan->lowest_before && found->severity != SEVERITY_NOTE)
        add_note(found, "GPUs from compute capability %s up to, but not including, %s can no longer run the program",
                 capability_text(arena, plan->lowest_before), capability_text(arena, plan->lowest_after));
}

static void check_targets(struct findings *out, const struct build *build, const struct code_targets *targets)
{
    const struct architecture_plan plan = plan_architectures(out->arena, build, targets);
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].is_malformed)
            report_malformed(out, build, &plan, &targets->items[i]);
    for (size_t first = 0, end = 0; plan.steps && first < targets->count; first = end) {
        end = first + 1;
        if (plan.steps[first].action == ACTION_KEEP)
            continue;
        /* Entries that have texts of their own stand side by side, and make one finding. */
        while (end < targets->count && (!build->project->format->lists_architectures ||
                                        statement_of(&targets->items[end]) == statement_of(&targets->items[first])))
            end++;
        report_entries(out, build, &plan, first, end);
    }
}

/* What no file inherits today is used by the device link, and by the next file that is added. */
static void check_unused_definition(struct findings *out, const struct build *build)
{
    const struct value *definition = evaluation_definition(build->msbuild, "CudaCompile", "CodeGeneration");
    for (size_t i = 0; i < build->compilations.count; i++)
        if (build->compilations.items[i].code_generation == definition)
            return;
    const bool is_used = links_device_code(build) == TRUTH_YES;
    if (!is_used && !build->project->context->goal.upgrade)
        return;
    struct code_targets targets = {0};
    const size_t before = out->list.count;
    code_targets_add_pairs(out->arena, &targets, definition, true);
    check_targets(out, build, &targets);
    for (size_t i = before; !is_used && i < out->list.count; i++)
        lower_severity(out->list.items[i], SEVERITY_NOTE);
}

static int first_toolkit_for(int capability)
{
    const struct toolkit_facts *row = NULL;
    for (size_t i = 0; (row = toolkit_row(i)); i++)
        if (toolkit_has_architecture(row, capability, '\0'))
            return row->version;
    return 0;
}

static void report_native(struct findings *out, const struct build *build, const struct command_line *line,
                          const struct nvcc_option *option, int capability)
{
    struct arena *arena = out->arena;
    const struct toolkit_facts *toolkit = build_toolkit(build);
    const bool is_too_old = capability < oldest_architecture(toolkit);
    const int first = is_too_old ? 0 : first_toolkit_for(capability);
    struct finding *found = report(
        out, value_place(line->value, option->range), "native means sm_%d on this computer, which %s", capability,
        first ? text_format(arena, "needs CUDA %s, not %s", version_text(arena, first),
                            version_text(arena, toolkit->version))
              : text_format(arena, "CUDA %s cannot compile for", version_text(arena, toolkit->version)));
    add_note(found, "the build would say: Unsupported gpu architecture 'compute_%d'", capability);
    rest_on_fact(found, toolkit->architecture_confidence);
    excuse_if_unused(found, build);
    int number = capability;
    while (!is_too_old && (!toolkit_has_architecture(toolkit, number, '\0') || architecture_is_embedded(number)))
        number--;
    if (!is_too_old &&
        edit_replace(&found->fix.edits, line->value, option->value_range, text_format(arena, "sm_%d", number)))
        offer_fix(found, FIX_UNSAFE, "use sm_%d, whose code the GPU can run too", number);
}

/* nvcc asks the GPUs of the computer that builds, not those of the target. */
static void check_native(struct findings *out, const struct build *build, const struct command_line *line)
{
    const struct machine *machine = build->project->context->machine;
    const struct nvcc_option *option = machine->gpus.count ? command_line_find(line, "-arch --gpu-architecture") : NULL;
    const struct toolkit_facts *toolkit =
        option && option->value && text_equal(option->value, "native") ? build_toolkit(build) : NULL;
    for (size_t i = 0; toolkit && toolkit->version == build->plan.toolkit && i < machine->gpus.count; i++) {
        const int capability = gpu_capability(out->arena, &machine->gpus.items[i]);
        if (capability && !toolkit_has_architecture(toolkit, capability, '\0')) {
            report_native(out, build, line, option, capability);
            return;
        }
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    for (size_t i = 0; i < build->compilations.count; i++) {
        check_targets(out, build, &build->compilations.items[i].targets);
        check_native(out, build, &build->compilations.items[i].options);
    }
    if (build->project->format == &vcxproj_format && build->uses_cuda)
        check_unused_definition(out, build);
}

static bool advise_for_cmake(struct finding *finding, const struct build_tree *tree)
{
    if (!tree->evaluation)
        add_note(finding, "CMAKE_CUDA_ARCHITECTURES sets them, in the script or with -D");
    return false;
}

const struct rule rule_unsupported_architecture = {
    .name = "unsupported-architecture",
    .severity = SEVERITY_ERROR,
    .fix = FIX_SAFE,
    .coupling = COUPLING_LEADS,
    .phase = PHASE_COMPILE,
    .job = "replace # unsupported GPU architecture{|s}",
    .summary = "A GPU architecture is too old or too new for the toolkit, or is malformed",
    .explanation =
        "Each toolkit compiles for a range of architectures, and nvcc stops at any other. The rule reads "
        "CodeGeneration "
        "wherever it is set, -gencode and -arch options, and custom steps that call nvcc. An unset CodeGeneration is "
        "the toolkit's own default, and an empty one adds nothing. -arch=native stands for the GPUs of the computer "
        "that builds.\n\n"
        "The fix drops the entry. It puts the nearest supported architecture in its place when none would be left, "
        "when "
        "the last PTX would go, or when the target GPU would be left without code. It says which GPUs are lost.",
    .predicts = (const char *const[]){"Unsupported gpu architecture", "is not defined for option 'gpu-architecture'",
                                      "Incompatible code generation requested",
                                      "Code Generation value is not in the expected format", NULL},
    .check_build = check_build,
    .checks_cached_values = true,
    .advise_for_cmake = advise_for_cmake,
};
