/* The kinds of project that can be read. */
#ifndef VCXMEND_MODEL_FORMATS_FORMATS_H
#define VCXMEND_MODEL_FORMATS_FORMATS_H

#include "model/project/format.h"

/* Whether a file of this name holds a project. */
bool project_wanted(const char *path);

/* False for a .cproject or tasks.json that has nothing to do with CUDA: it is passed over, well-formed or not. */
bool project_is_relevant(struct arena *arena, struct files *files, const char *path);

/* Replaces each file that is only a part of a project, such as a CMake script, by the project's own. */
void projects_from_parts(struct arena *arena, struct files *files, struct strings *paths, const struct strings *named);

/* Reads and evaluates it. The plans are left for solve_project. */
struct project *project_read(struct arena *arena, const struct context *context, struct project_file file);

/* The three steps of project_read, for a caller that takes each for several projects in turn. */
struct project *project_open(struct arena *arena, const struct context *context, struct project_file file);
void project_parse(struct project *project);
void project_evaluate(struct project *project);

#endif
