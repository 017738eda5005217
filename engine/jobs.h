/* Runs the rules on one file, or on what spans the files. A job is a file of the inventory, numbered projects first. */
#ifndef VCXMEND_ENGINE_JOBS_H
#define VCXMEND_ENGINE_JOBS_H

#include "base/pool.h"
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

struct job_result {
    struct finding_list findings;
    struct strings files_read; /* identities, if they are recorded; without those read through the source cache */
    struct choice choice;      /* the toolkit that a project was checked for */
    struct outline outline;    /* of a project */
};

struct jobs jobs_list(struct arena *arena, const struct engine_request *request, const struct inventory *inventory);

/* The result is in the worker's `kept` arena. Without a `choice`, a project chooses as if it stood alone. */
struct job_result job_run(const struct jobs *jobs, size_t job, const struct choice *choice, struct worker *worker);

/* Reads, plans and checks one project under any context, all in the arena of `out`. It chooses as if it stood alone. */
const struct project *jobs_examine(const struct jobs *jobs, struct findings *out, const struct context *context,
                                   struct project_file file);

/* Applies the team's choices of rules and severities, and copies the findings out of the job's memory. */
struct finding_list keep_findings(const struct engine_request *request, struct arena *kept, struct findings *out);

/* The rules that compare projects or computers, once every project has its outline. `setup` may be NULL. */
struct finding_list jobs_check_whole(struct arena *arena, const struct jobs *jobs, const struct tree *tree,
                                     const struct debug_setup *setup);

#endif
