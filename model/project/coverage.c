#include "model/project/coverage.h"

#include "facts/architectures.h"

const struct toolkit_facts *running_toolkit(const struct build *build)
{
    const struct machine *machine = build->project->context->machine;
    if (build->is_elsewhere || !build_is_possible(build) || (!build->uses_cuda && !build->compilations.count))
        return NULL;
    if (build->plan.conflict && build->toolkit && machine_has_toolkit(machine, build->toolkit) == TRUTH_NO)
        return NULL;
    if (build->plan.toolkit || build->uses_cuda)
        return build_toolkit(build);
    /* Whichever nvcc is on the path, the oldest asks the least of the target. */
    int oldest = 0;
    for (size_t i = 0; i < machine->toolkits.count; i++)
        if (!oldest || machine->toolkits.items[i].version < oldest)
            oldest = machine->toolkits.items[i].version;
    return oldest ? toolkit_facts(oldest) : NULL;
}

static bool is_refused(const struct code_target *target, const struct toolkit_facts *toolkit)
{
    for (size_t i = 0; toolkit && i < target->names.count; i++)
        if (!toolkit_has_architecture(toolkit, target->names.items[i].number, target->names.items[i].suffix))
            return true;
    return target->is_malformed;
}

struct code_targets effective_targets(const struct build *build, const struct compilation *compilation)
{
    struct arena *arena = build->project->arena;
    const struct toolkit_facts *toolkit = running_toolkit(build);
    struct code_targets targets = {.incomplete = compilation->targets.incomplete};
    for (size_t i = 0; i < compilation->targets.count; i++) {
        const struct code_target *target = &compilation->targets.items[i];
        targets.incomplete |=
            is_refused(target, toolkit) || (target->is_default && build->plan.toolkit_cause != CAUSE_NONE);
        ARRAY_PUSH(arena, &targets, *target);
    }
    if (targets.count && !compilation->adds_default)
        return targets;
    targets.incomplete |= !toolkit;
    const struct code_target target = {
        .form = TARGET_ARCH, .has_native_code = true, .has_ptx = true, .is_default = true};
    if (!targets.incomplete)
        code_targets_add_number(arena, &targets, target,
                                (struct architecture){.number = toolkit->default_architecture});
    return targets;
}

static bool names_exactly(const struct code_target *target, int capability)
{
    for (size_t i = 0; i < target->names.count; i++)
        if (!target->names.items[i].is_virtual && target->names.items[i].number == capability)
            return true;
    return false;
}

enum coverage coverage_of(const struct compilation *compilation, const struct code_targets *targets, int capability)
{
    enum coverage best = COVERAGE_NONE;
    for (size_t i = 0; i < targets->count; i++) {
        struct code_target target = targets->items[i];
        if (compilation->single_target) {
            target.has_native_code = compilation->makes_cubin;
            target.has_ptx = !compilation->makes_cubin;
        }
        enum coverage coverage = code_target_runs_as_ptx(&target, capability) ? COVERAGE_PTX : COVERAGE_NONE;
        if (code_target_runs_natively(&target, capability))
            coverage = names_exactly(&target, capability) ? COVERAGE_EXACT : COVERAGE_NATIVE;
        best = coverage > best ? coverage : best;
    }
    return targets->incomplete && best != COVERAGE_EXACT ? COVERAGE_UNKNOWN : best;
}

const char *describe_targets(struct arena *arena, const struct code_targets *targets)
{
    struct strings names = {0};
    for (size_t i = 0; i < targets->count; i++) {
        const struct code_target *target = &targets->items[i];
        for (size_t name = 0; name < target->names.count; name++)
            if (!target->names.items[name].is_virtual)
                strings_add_once(arena, &names, architecture_text(arena, target->names.items[name]));
    }
    for (size_t i = 0; i < targets->count; i++) {
        if (!targets->items[i].has_ptx || !targets->items[i].names.count)
            continue;
        struct architecture name = targets->items[i].names.items[0];
        name.is_virtual = true;
        strings_add_once(arena, &names, architecture_text(arena, name));
    }
    return strings_prose(arena, &names, "and");
}

struct span code_targets_place(const struct compilation *compilation)
{
    for (size_t i = compilation->targets.count; i-- > 0;) {
        const struct code_target *target = &compilation->targets.items[i];
        if (!target->is_default && value_place(target->value, target->range).source)
            return value_place(target->value, target->range);
    }
    return compilation->place;
}

int native_architecture(const struct toolkit_facts *toolkit, int capability)
{
    for (int number = capability; number > 0 && number / 10 == capability / 10; number--)
        if (toolkit_has_architecture(toolkit, number, '\0') &&
            (number == capability || !architecture_is_embedded(number)))
            return number;
    return 0;
}
