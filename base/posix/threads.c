#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc asks for it */

#include "base/os.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

size_t os_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

struct thread_start {
    void (*work)(void *context, size_t thread);
    void *context;
    size_t index;
    pthread_t thread;
};

/*
 * Linux often queues a new thread behind the one that made it, and takes up to 25 ms to move it to an idle core. That
 * is a fifth of a whole check. So a thread is started on any other core, and is free to move from then on.
 */
#ifdef __GLIBC__
static void ask_for_another_core(pthread_attr_t *attributes)
{
    cpu_set_t cores;
    const int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2)
        return;
    CPU_CLR((size_t)own, &cores);
    pthread_attr_setaffinity_np(attributes, sizeof cores, &cores);
}

static void accept_every_core(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(getpid(), sizeof cores, &cores) == 0)
        sched_setaffinity(0, sizeof cores, &cores);
}
#else
static void ask_for_another_core(pthread_attr_t *attributes)
{
    (void)attributes;
}

static void accept_every_core(void)
{
}
#endif

static void *start_thread(void *argument)
{
    const struct thread_start *start = argument;
    accept_every_core();
    start->work(start->context, start->index);
    return NULL;
}

static bool create_thread(struct thread_start *start)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    ask_for_another_core(&attributes);
    /* A sandbox may forbid choosing cores. */
    const bool created = pthread_create(&start->thread, &attributes, start_thread, start) == 0 ||
                         pthread_create(&start->thread, NULL, start_thread, start) == 0;
    pthread_attr_destroy(&attributes);
    return created;
}

void os_run_threads(size_t count, void (*work)(void *context, size_t thread), void *context)
{
    struct arena arena = {0};
    struct thread_start *starts = arena_allocate(&arena, count * sizeof *starts);
    size_t started = 1;
    for (; started < count; started++) {
        starts[started] = (struct thread_start){.work = work, .context = context, .index = started};
        if (!create_thread(&starts[started]))
            break;
    }
    work(context, 0);
    for (size_t i = 1; i < started; i++)
        pthread_join(starts[i].thread, NULL);
    arena_free(&arena);
}

struct os_lock {
    pthread_mutex_t mutex;
};

struct os_lock *os_lock_create(struct arena *arena)
{
    struct os_lock *lock = NEW(arena, struct os_lock);
    pthread_mutex_init(&lock->mutex, NULL);
    return lock;
}

/* A lock is held for a microsecond, while a thread that has gone to sleep may wait milliseconds for a core. */
void os_lock_take(struct os_lock *lock)
{
    enum { TRIES_BEFORE_SLEEP = 10000 };
    for (int i = 0; i < TRIES_BEFORE_SLEEP; i++)
        if (pthread_mutex_trylock(&lock->mutex) == 0)
            return;
    pthread_mutex_lock(&lock->mutex);
}

void os_lock_release(struct os_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
