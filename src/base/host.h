/* Memory and error reports, through an instance's hooks. */
#ifndef CULLIS_BASE_HOST_H
#define CULLIS_BASE_HOST_H

#include "cullis/base.h"

/* Refuses an allocator that has only one of its two functions. */
cullis_result cullis_check_hooks(const cullis_hooks *hooks);

/* Logs `message` and returns `result`. Inline, so that analysers see that a failure stays one. */
static inline cullis_result cullis_fail(const cullis_hooks *hooks, cullis_result result, const char *message)
{
    if (hooks->log)
        hooks->log(hooks->user, result, message);
    return result;
}

/* Uninitialised and aligned to 64 bytes. Null, after logging, if there is no memory or the size overflows. */
void *cullis_allocate(const cullis_hooks *hooks, size_t count, size_t element_size);

/* Takes the sizes that were allocated. Null is allowed. */
void cullis_free(const cullis_hooks *hooks, void *memory, size_t count, size_t element_size);

/* A growable array, empty when zeroed. Its owner keeps the count. */
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                          \
        size_t capacity;                                                                                               \
    }

/* Makes room for `count` items, keeping those there and zeroing the new. False, with nothing changed, if it cannot. */
#define RESERVE(hooks, array, count)                                                                                   \
    ((count) <= (array).capacity ||                                                                                    \
     cullis_grow(hooks, (void *)&(array).items, &(array).capacity, count, sizeof *(array).items, SIZE_MAX))

/* The same, but only the first `kept` items are kept, and the rest are not initialised. So its time does not grow with
 * the array, and memory that is never used is never touched. */
#define RESERVE_RAW(hooks, array, count, kept)                                                                         \
    ((count) <= (array).capacity ||                                                                                    \
     cullis_grow(hooks, (void *)&(array).items, &(array).capacity, count, sizeof *(array).items, kept))

#define RELEASE(hooks, array) cullis_free(hooks, (void *)(array).items, (array).capacity, sizeof *(array).items)

/* `items` is the address of the array's pointer. */
bool cullis_grow(const cullis_hooks *hooks, void *items, size_t *capacity, size_t count, size_t element_size,
                 size_t kept);

#endif
