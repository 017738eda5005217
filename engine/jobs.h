/* Runs the rules on one file, or on what spans the files. A job is a file of the inventory, numbered projects first. */
#ifndef VCXMEND_ENGINE_JOBS_H
#define VCXMEND_ENGINE_JOBS_H

#include "engine/discovery.h"

/* What is the same for every job. */
struct jobs {
    const struct engine_request *request;
    const struct inventory *inventory;
    size_t count;
    ARRAY(const struct rule *) rules; /* those that check projects and solutions */
    bool chooses_for_groups;          /* linked projects may differ in the toolkit that they would choose alone */
    bool records_reads;
};

struct jobs jobs_list(struct arena *arena, const struct engine_request *request, const struct inventory *inventory);

/* Runs one rule on a project that has its plans, if the rule is for its format. */
void check_project_by(const struct rule *rule, struct findings *out, const struct project *project);

/* After the last rule: a project that CMake or premake wrote is not edited. */
void protect_generated(struct findings *out, const struct project *project);

/* For a job that is no project: a solution, a sheet or a debugger's file. */
void jobs_check_other_file(const struct jobs *jobs, size_t job, struct findings *out, const struct context *context);

/* Reads, plans and checks one project under any context, all in the arena of `out`. It chooses as if it stood alone. */
const struct project *jobs_examine(const struct jobs *jobs, struct findings *out, const struct context *context,
                                   struct project_file file);

/* Applies the team's choices of rules and severities, and copies the findings out of the job's memory. */
struct finding_list keep_findings(const struct engine_request *request, struct arena *kept, struct findings *out);

/* The rules that compare projects or computers, once every project has its outline. `setup` may be NULL. */
struct finding_list jobs_check_whole(struct arena *arena, const struct jobs *jobs, const struct tree *tree,
                                     const struct debug_setup *setup);

#endif
