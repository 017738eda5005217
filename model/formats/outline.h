/* Makes a project's outline. */
#ifndef VCXMEND_MODEL_FORMATS_OUTLINE_H
#define VCXMEND_MODEL_FORMATS_OUTLINE_H

#include "model/project/tree.h"

/* `out` locates the references; `arena` keeps the result. With `needs`, it serves choose_for_groups too. */
struct outline outline_project(struct arena *arena, struct findings *out, const struct project *project,
                               const struct needs *needs);

#endif
