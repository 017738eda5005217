#include "base/pool.h"

#include "base/os.h"

#include <stdatomic.h>

struct pool {
    void (*job)(void *context, size_t first, size_t end, struct worker *worker);
    void *context;
    size_t count;
    size_t longest_slice;
    size_t threads;
    atomic_size_t next;
    struct arena *kept;
};

/* Leaves several more slices for each thread, since one job may take far longer than the others. */
static size_t slice_length(const struct pool *pool, size_t taken)
{
    enum { SLICES_PER_THREAD = 8 };
    const size_t share = (pool->count - taken) / (pool->threads * SLICES_PER_THREAD) + 1;
    return share < pool->longest_slice ? share : pool->longest_slice;
}

static void work(void *context, size_t thread)
{
    struct pool *pool = context;
    /* On this thread's stack, so that no two threads write to one cache line with every allocation. */
    struct worker worker = {.number = thread};
    for (size_t first = atomic_load(&pool->next); first < pool->count;) {
        const size_t end = first + slice_length(pool, first);
        if (!atomic_compare_exchange_weak(&pool->next, &first, end))
            continue;
        pool->job(pool->context, first, end, &worker);
        arena_reset(&worker.scratch);
        first = end;
    }
    arena_free(&worker.scratch);
    pool->kept[thread] = worker.kept;
}

/* Starting a thread costs about as much as a few small jobs. */
static size_t useful_threads(size_t threads, size_t job_count)
{
    const size_t useful = job_count / 4 + 1;
    if (!threads)
        return 1;
    return threads < useful ? threads : useful;
}

void pool_run_slices(struct arena *arena, size_t threads, size_t count, size_t most,
                     void (*job)(void *context, size_t first, size_t end, struct worker *worker), void *context)
{
    threads = useful_threads(threads, count);
    struct pool pool = {.job = job, .context = context, .count = count, .longest_slice = most, .threads = threads};
    pool.kept = arena_allocate(arena, threads * sizeof *pool.kept);
    os_run_threads(threads, work, &pool);
    for (size_t i = 0; i < threads; i++)
        arena_adopt(arena, &pool.kept[i]);
}

struct single_job {
    void (*job)(void *context, size_t index, struct worker *worker);
    void *context;
};

static void run_single_job(void *context, size_t first, size_t end, struct worker *worker)
{
    (void)end;
    const struct single_job *single = context;
    single->job(single->context, first, worker);
}

void pool_run(struct arena *arena, size_t threads, size_t count,
              void (*job)(void *context, size_t index, struct worker *worker), void *context)
{
    pool_run_slices(arena, threads, count, 1, run_single_job, &(struct single_job){job, context});
}

struct queue {
    void (*job)(void *context, void *item, struct worker *worker);
    void *context;
    size_t most_threads;
    struct os_lock *lock; /* for all that follows */
    struct arena *arena;
    ARRAY(void *) items;
    size_t taken;
    size_t running;
};

void pool_add(struct worker *worker, void *item)
{
    struct queue *queue = worker->queue;
    os_lock_take(queue->lock);
    ARRAY_PUSH(queue->arena, &queue->items, item);
    os_lock_release(queue->lock);
}

/* No thread waits for work. It stops when there is none, or when there is enough to start again with twice as many. */
static void *take_item(struct queue *queue)
{
    os_lock_take(queue->lock);
    const size_t waiting = queue->items.count - queue->taken;
    const bool goes_on = waiting && useful_threads(queue->most_threads, waiting) < 2 * queue->running;
    void *item = goes_on ? queue->items.items[queue->taken++] : NULL;
    queue->running -= !goes_on;
    os_lock_release(queue->lock);
    return item;
}

static void work_off_queue(void *context, size_t thread)
{
    struct queue *queue = context;
    struct worker worker = {.number = thread, .queue = queue};
    for (void *item; (item = take_item(queue)); arena_reset(&worker.scratch))
        queue->job(queue->context, item, &worker);
    arena_free(&worker.scratch);
    os_lock_take(queue->lock);
    arena_adopt(queue->arena, &worker.kept);
    os_lock_release(queue->lock);
}

void pool_run_growing(struct arena *arena, size_t threads, void *first,
                      void (*job)(void *context, void *item, struct worker *worker), void *context)
{
    struct queue queue = {
        .job = job, .context = context, .most_threads = threads, .lock = os_lock_create(arena), .arena = arena};
    ARRAY_PUSH(arena, &queue.items, first);
    while (queue.taken < queue.items.count) {
        queue.running = useful_threads(threads, queue.items.count - queue.taken);
        os_run_threads(queue.running, work_off_queue, &queue);
    }
}
