/* Runs jobs on several threads. */
#ifndef VCXMEND_BASE_POOL_H
#define VCXMEND_BASE_POOL_H

#include "base/arena.h"

struct worker {
    struct arena scratch; /* emptied after each job */
    struct arena kept;    /* handed to the caller's arena at the end */
    size_t number;        /* 0 is the calling thread */
    struct queue *queue;  /* NULL in pool_run */
};

/* Calls `job` for each index below `count`, in no fixed order, and waits for all. */
void pool_run(struct arena *arena, size_t threads, size_t count,
              void (*job)(void *context, size_t index, struct worker *worker), void *context);

/* The same, for up to `most` neighbouring indexes a call. Slices get shorter at the end, so threads finish together. */
void pool_run_slices(struct arena *arena, size_t threads, size_t count, size_t most,
                     void (*job)(void *context, size_t first, size_t end, struct worker *worker), void *context);

/* Calls `job` for `first`, and for each item that a job passes to pool_add, and waits for all. */
void pool_run_growing(struct arena *arena, size_t threads, void *first,
                      void (*job)(void *context, void *item, struct worker *worker), void *context);
void pool_add(struct worker *worker, void *item);

#endif
