#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    HwWork work;
    void *context;
    int count, grain;
    atomic_int next;
    GAsyncQueue *finished; /* each helper pushes once when it runs out of pieces */
} Loop;

static int thread_count;
static _Thread_local bool inside_loop;

G_LOCK_DEFINE_STATIC(helpers);
static int started_helpers;
static GAsyncQueue *requests; /* a loop, once for each helper that it wants */

void hw_set_threads(int count) { thread_count = count; }

int hw_threads(void) { return thread_count > 0 ? thread_count : (int)g_get_num_processors(); }

static void take_pieces(Loop *loop)
{
    for (;;) {
        int begin = atomic_fetch_add(&loop->next, loop->grain);
        if (begin >= loop->count) {
            return;
        }
        loop->work(loop->context, begin, MIN(begin + loop->grain, loop->count));
    }
}

static void *help(void *queue)
{
    inside_loop = true;
    for (Loop *loop; (loop = g_async_queue_pop(queue));) {
        g_autoptr(GAsyncQueue) finished = g_async_queue_ref(loop->finished);
        take_pieces(loop);
        g_async_queue_push(finished, loop);
    }
    return NULL;
}

/* As many as the system grants: with fewer the result is the same. */
static int find_helpers(int wanted)
{
    G_LOCK(helpers);
    if (!requests) {
        requests = g_async_queue_new();
    }
    for (; started_helpers < wanted; started_helpers++) {
        GThread *thread = g_thread_try_new("helper", help, requests, NULL);
        if (!thread) {
            break;
        }
        g_thread_unref(thread);
    }
    int found = MIN(wanted, started_helpers);
    G_UNLOCK(helpers);
    return found;
}

void hw_parallel(int count, int grain, HwWork work, void *context)
{
    Loop loop = {.work = work, .context = context, .count = count, .grain = grain};
    int helpers = inside_loop ? 0 : MIN(hw_threads(), (count + grain - 1) / grain) - 1;
    if (helpers <= 0) {
        take_pieces(&loop);
        return;
    }
    helpers = find_helpers(helpers);
    loop.finished = g_async_queue_new();
    for (int i = 0; i < helpers; i++) {
        g_async_queue_push(requests, &loop);
    }
    inside_loop = true;
    take_pieces(&loop);
    inside_loop = false;
    for (int i = 0; i < helpers; i++) {
        g_async_queue_pop(loop.finished);
    }
    g_async_queue_unref(loop.finished);
}
