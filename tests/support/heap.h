/* Hooks that count allocations, fail one on request and remember the last message. */
#ifndef CULLIS_TESTS_HEAP_H
#define CULLIS_TESTS_HEAP_H

#include "cullis/base.h"

/* Ready when zeroed. For one thread at a time. */
typedef struct test_heap {
    size_t live_bytes, peak_bytes, live_blocks;
    size_t allocations; /* calls so far, failed ones included */
    size_t fail_at;     /* the call that brings `allocations` to this returns null */
    bool stays_full;    /* and so does every call after that */
    size_t most_bytes;  /* if not 0, a call fails that would bring `live_bytes` over it */
    size_t failures;
    size_t messages;
    cullis_result last_result;
    char last_message[256];
} test_heap;

/* The hooks fail the running test on a bad alignment, or a free with the wrong size. Fresh memory is not zero,
 * and freed memory is spoilt. */
cullis_hooks heap_hooks(test_heap *heap);

/* Makes the nth allocation from now fail, counting from 1. 0 fails none. */
void heap_fail_nth(test_heap *heap, size_t n);

/* Whether the last message contains `words`. Forgets it, so that it cannot answer for a later call. */
bool heap_logged(test_heap *heap, const char *words);

/* For a call that must fail with CULLIS_ERROR_`result` and log `words`. */
#define assert_fails_with(heap, call, result, words)                                                                   \
    assert_true((call) == CULLIS_ERROR_##result && heap_logged(heap, words))

#endif
