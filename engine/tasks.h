/* Takes a few jobs through their steps together, on one thread. */
#ifndef VCXMEND_ENGINE_TASKS_H
#define VCXMEND_ENGINE_TASKS_H

#include "base/pool.h"
#include "engine/jobs.h"

enum { MOST_TASKS_TOGETHER = 8 };

struct task {
    size_t job;
    const struct choice *choice; /* without one, a project chooses as if it stood alone */
};

struct task_result {
    struct finding_list findings;
    struct strings files_read; /* identities, if they are recorded; without those read through the source cache */
    struct choice choice;      /* the toolkit that a project was checked for */
    struct outline outline;    /* of a project */
};

/* For at most MOST_TASKS_TOGETHER. Each gets its result in the worker's `kept` arena, whatever the others are. */
void tasks_run(const struct jobs *jobs, const struct task *tasks, size_t count, struct task_result *results,
               struct worker *worker);

#endif
