#include "base/heap.h"

static bool precedes(HwHeapItem a, HwHeapItem b)
{
    return a.key < b.key || (a.key == b.key && a.index < b.index);
}

void hw_heap_push(HwHeap *heap, float key, int index)
{
    if (heap->count == heap->capacity) {
        heap->capacity = 2 * heap->capacity + 64;
        heap->items = g_renew(HwHeapItem, heap->items, (gsize)heap->capacity);
    }
    HwHeapItem item = {key, index};
    int at = heap->count++;
    for (; at > 0 && precedes(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = item;
}

bool hw_heap_pop(HwHeap *heap, HwHeapItem *least)
{
    if (heap->count == 0) {
        return false;
    }
    *least = heap->items[0];
    HwHeapItem last = heap->items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && precedes(heap->items[child + 1], heap->items[child]);
        if (!precedes(heap->items[child], last)) {
            break;
        }
        heap->items[at] = heap->items[child];
        at = child;
    }
    heap->items[at] = last;
    return true;
}

void hw_heap_clear(HwHeap *heap)
{
    g_free(heap->items);
    *heap = (HwHeap){0};
}
