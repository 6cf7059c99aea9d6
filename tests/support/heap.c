#include "support/heap.h"

#include <stdio.h>
#include <string.h>

#include "support/check.h"

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

/* A block follows this much padding, which ends with the block's size. */
enum { MAX_ALIGNMENT = 64 };

static void *heap_allocate(void *user, size_t size, size_t alignment)
{
    test_heap *heap = user;
    assert_true(alignment && alignment <= MAX_ALIGNMENT && !(alignment & (alignment - 1)) && size % alignment == 0);
    heap->allocations++;
    if (heap->allocations == heap->fail_at ||
        (heap->stays_full && heap->fail_at && heap->allocations > heap->fail_at) ||
        (heap->most_bytes && size > heap->most_bytes - heap->live_bytes)) {
        heap->failures++;
        return NULL;
    }
    char *start = aligned_alloc(MAX_ALIGNMENT, MAX_ALIGNMENT + size);
    assert_non_null(start);
    char *memory = start + MAX_ALIGNMENT;
    memcpy(memory - sizeof size, &size, sizeof size);
    memset(memory, 0xa5, size);
    heap->live_blocks++;
    heap->live_bytes += size;
    if (heap->peak_bytes < heap->live_bytes)
        heap->peak_bytes = heap->live_bytes;
    return memory;
}

static void heap_free(void *user, void *memory, size_t size)
{
    test_heap *heap = user;
    size_t allocated;
    memcpy(&allocated, (char *)memory - sizeof allocated, sizeof allocated);
    assert_int_equal(size, allocated);
    heap->live_blocks--;
    heap->live_bytes -= size;
    /* Through a volatile pointer, or the compiler would drop it. */
    void *(*volatile spoil)(void *, int, size_t) = memset;
    spoil(memory, 0x5a, size);
    aligned_free((char *)memory - MAX_ALIGNMENT);
}

static void heap_log(void *user, cullis_result result, const char *message)
{
    test_heap *heap = user;
    heap->messages++;
    heap->last_result = result;
    (void)snprintf(heap->last_message, sizeof heap->last_message, "%s", message);
}

cullis_hooks heap_hooks(test_heap *heap)
{
    return (cullis_hooks){.allocate = heap_allocate, .free = heap_free, .log = heap_log, .user = heap};
}

void heap_fail_nth(test_heap *heap, size_t n)
{
    heap->fail_at = n ? heap->allocations + n : 0;
}

bool heap_logged(test_heap *heap, const char *words)
{
    bool found = strstr(heap->last_message, words) != NULL;
    if (!found)
        print_message("the last message was \"%s\"\n", heap->last_message);
    heap->last_message[0] = 0;
    return found;
}
