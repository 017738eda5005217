/* Which GPUs the code of a compilation runs on, once the build has its planned toolkit. */
#ifndef VCXMEND_MODEL_PROJECT_COVERAGE_H
#define VCXMEND_MODEL_PROJECT_COVERAGE_H

#include "model/project/project.h"

enum coverage {
    COVERAGE_UNKNOWN,
    COVERAGE_NONE,
    COVERAGE_PTX,    /* the driver must compile it */
    COVERAGE_NATIVE, /* machine code for an earlier GPU of the same family */
    COVERAGE_EXACT,
};

/* The toolkit whose programs the target will get: the planned one, else the best hope among the installed. Or NULL. */
const struct toolkit_facts *running_toolkit(const struct build *build);

/* Its targets with nvcc's default where that applies. They are incomplete while another fix has yet to change them. */
struct code_targets effective_targets(const struct build *build, const struct compilation *compilation);

enum coverage coverage_of(const struct compilation *compilation, const struct code_targets *targets, int capability);

/* "sm_75 and compute_75" */
const char *describe_targets(struct arena *arena, const struct code_targets *targets);

/* The last one that is written in the project, else the compilation itself. */
struct span code_targets_place(const struct compilation *compilation);

/* The newest architecture of this toolkit whose machine code runs on the GPU, or 0. */
int native_architecture(const struct toolkit_facts *toolkit, int capability);

#endif
