/* Decides what becomes of each architecture of a compilation under the planned toolkit. */
#ifndef VCXMEND_MODEL_SOLVER_ARCHITECTURES_H
#define VCXMEND_MODEL_SOLVER_ARCHITECTURES_H

#include "model/project/project.h"

enum architecture_action { ACTION_KEEP, ACTION_DROP, ACTION_RENUMBER };

struct architecture_step {
    enum architecture_action action;
    int number;             /* what it becomes; for one to be dropped, what it could become instead */
    bool keeps_sound_names; /* only its other names are renumbered */
};

struct architecture_plan {
    const struct toolkit_facts *toolkit;
    const struct code_targets *targets;
    struct architecture_step *steps; /* one for each target; NULL when all stay */
    int lowest_before;
    int lowest_after;
};

struct architecture_plan plan_architectures(struct arena *arena, const struct build *build,
                                            const struct code_targets *targets);
bool toolkit_knows_name(const struct toolkit_facts *toolkit, struct architecture name);
/* Known to the toolkit, and not older than what it is compiled from. */
bool name_is_sound(const struct toolkit_facts *toolkit, const struct code_target *target, size_t index);
bool code_target_is_sound(const struct toolkit_facts *toolkit, const struct code_target *target);

#endif
