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
static GThreadPool *pool;
G_LOCK_DEFINE_STATIC(pool);
static _Thread_local bool inside_loop;

void hw_set_threads(int count)
{
    thread_count = count;
    if (pool) {
        g_thread_pool_free(g_steal_pointer(&pool), FALSE, TRUE);
    }
}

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

static void help(void *data, G_GNUC_UNUSED void *unused)
{
    Loop *loop = data;
    g_autoptr(GAsyncQueue) finished = g_async_queue_ref(loop->finished);
    inside_loop = true;
    take_pieces(loop);
    g_async_queue_push(finished, loop);
}

void hw_parallel(int count, int grain, HwWork work, void *context)
{
    Loop loop = {.work = work, .context = context, .count = count, .grain = grain};
    int helpers = inside_loop ? 0 : MIN(hw_threads(), (count + grain - 1) / grain) - 1;
    if (helpers <= 0) {
        take_pieces(&loop);
        return;
    }
    G_LOCK(pool);
    pool = pool ? pool : g_thread_pool_new(help, NULL, hw_threads() - 1, TRUE, NULL);
    G_UNLOCK(pool);
    loop.finished = g_async_queue_new();
    for (int i = 0; i < helpers; i++) {
        g_thread_pool_push(pool, &loop, NULL);
    }
    inside_loop = true;
    take_pieces(&loop);
    inside_loop = false;
    for (int i = 0; i < helpers; i++) {
        g_async_queue_pop(loop.finished);
    }
    g_async_queue_unref(loop.finished);
}
