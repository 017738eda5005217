#include "model/solver/architectures.h"

#include "facts/architectures.h"
#include "model/solver/target.h"

#include <stdlib.h>

bool toolkit_knows_name(const struct toolkit_facts *toolkit, struct architecture name)
{
    return toolkit_has_architecture(toolkit, name.number, name.suffix) &&
           (!name.is_virtual || virtual_architecture(name.number) == name.number);
}

bool name_is_sound(const struct toolkit_facts *toolkit, const struct code_target *target, size_t index)
{
    const struct architecture *names = target->names.items;
    return toolkit_knows_name(toolkit, names[index]) &&
           (names[index].number >= names[0].number || !toolkit_knows_name(toolkit, names[0]));
}

bool code_target_is_sound(const struct toolkit_facts *toolkit, const struct code_target *target)
{
    const struct architecture *names = target->names.items;
    for (size_t i = 0; i < target->names.count; i++) {
        /* The sm_75 of compute_75,sm_75 is sound if the first is. */
        const bool repeats =
            i && !names[i].is_virtual && names[i].number == names[0].number && names[i].suffix == names[0].suffix;
        if (!repeats && !name_is_sound(toolkit, target, i))
            return false;
    }
    return true;
}

/* An entry that is partly good keeps that part, and the rest follows it. */
static struct architecture_step first_step(const struct toolkit_facts *toolkit, const struct code_target *target)
{
    if (target->is_default || target->is_malformed || code_target_is_sound(toolkit, target))
        return (struct architecture_step){ACTION_KEEP, target->names.count ? target->names.items[0].number : 0, true};
    int lowest = 0;
    for (size_t i = 0; i < target->names.count; i++)
        if (name_is_sound(toolkit, target, i) && (!lowest || target->names.items[i].number < lowest))
            lowest = target->names.items[i].number;
    if (lowest)
        return (struct architecture_step){ACTION_RENUMBER, lowest, true};
    return (struct architecture_step){ACTION_DROP, nearest_architecture(toolkit, target->names.items[0].number), false};
}

static bool runs_on(const struct architecture_plan *plan, size_t index, int capability)
{
    const struct code_target *target = &plan->targets->items[index];
    const int number = plan->steps[index].number;
    if (plan->steps[index].action == ACTION_KEEP)
        return code_target_runs_natively(target, capability) || code_target_runs_as_ptx(target, capability);
    return number <= capability && (target->has_ptx || number / 10 == capability / 10);
}

static bool stays(const struct architecture_plan *plan, size_t index)
{
    return plan->steps[index].action != ACTION_DROP && !plan->targets->items[index].is_default;
}

/* Keeps the dropped entry that is nearest to what the toolkit has. Returns its index, or SIZE_MAX if there is none. */
static size_t rescue(const struct architecture_plan *plan, bool with_ptx)
{
    size_t best = SIZE_MAX;
    int best_distance = 0;
    for (size_t i = 0; i < plan->targets->count; i++) {
        const struct code_target *target = &plan->targets->items[i];
        if (plan->steps[i].action != ACTION_DROP || (with_ptx && !target->has_ptx))
            continue;
        const int distance = abs(plan->steps[i].number - target->names.items[0].number);
        if (best == SIZE_MAX || distance < best_distance) {
            best = i;
            best_distance = distance;
        }
    }
    if (best != SIZE_MAX)
        plan->steps[best].action = ACTION_RENUMBER;
    return best;
}

static void cover_gpu(const struct architecture_plan *plan, int capability, size_t *rescued)
{
    for (size_t i = 0; i < plan->targets->count; i++)
        if (stays(plan, i) && runs_on(plan, i, capability))
            return;
    if (!toolkit_has_architecture(plan->toolkit, capability, '\0'))
        return;
    const size_t index = *rescued != SIZE_MAX ? *rescued : rescue(plan, false);
    *rescued = SIZE_MAX;
    if (index != SIZE_MAX && !runs_on(plan, index, capability))
        plan->steps[index].number = capability;
}

static int lower(int lowest, int number)
{
    return number && (!lowest || number < lowest) ? number : lowest;
}

struct architecture_plan plan_architectures(struct arena *arena, const struct build *build,
                                            const struct code_targets *targets)
{
    struct architecture_plan plan = {.toolkit = build_toolkit(build), .targets = targets};
    bool is_sound = true;
    for (size_t i = 0; plan.toolkit && is_sound && i < targets->count; i++)
        is_sound = first_step(plan.toolkit, &targets->items[i]).action == ACTION_KEEP;
    if (is_sound)
        return plan;

    plan.steps = arena_reserve(arena, targets->count * sizeof *plan.steps);
    bool has_code = false;
    bool has_ptx = false;
    for (size_t i = 0; i < targets->count; i++) {
        plan.steps[i] = first_step(plan.toolkit, &targets->items[i]);
        has_code |= stays(&plan, i);
        has_ptx |= stays(&plan, i) && targets->items[i].has_ptx;
    }
    /* PTX is what lets the program run on GPUs that are newer than all of its entries. */
    size_t rescued = has_ptx ? SIZE_MAX : rescue(&plan, true);
    if (!has_code && (rescued == SIZE_MAX || !targets->items[rescued].has_native_code)) {
        const size_t native = rescue(&plan, false);
        rescued = native == SIZE_MAX ? rescued : native;
    }
    const struct target_gpus gpus = target_gpus(arena, build->project->context);
    for (size_t i = 0; i < gpus.count; i++)
        cover_gpu(&plan, gpus.items[i].capability, &rescued);

    for (size_t i = 0; i < targets->count; i++) {
        if (targets->items[i].names.count && !targets->items[i].is_default)
            plan.lowest_before = lower(plan.lowest_before, targets->items[i].names.items[0].number);
        if (stays(&plan, i))
            plan.lowest_after = lower(plan.lowest_after, plan.steps[i].number);
    }
    return plan;
}
