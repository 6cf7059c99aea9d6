#include "base/host.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#define heap_allocate(size, alignment) _aligned_malloc(size, alignment)
#define heap_free _aligned_free
#else
#define heap_allocate(size, alignment) aligned_alloc(alignment, size)
#define heap_free free
#endif

enum { ALIGNMENT = 64 };

const char *cullis_result_text(cullis_result result)
{
    switch (result) {
    case CULLIS_OK:
        return "success";
    case CULLIS_ERROR_ARGUMENT:
        return "bad argument";
    case CULLIS_ERROR_ORDER:
        return "call out of order";
    case CULLIS_ERROR_LIMIT:
        return "past a limit";
    case CULLIS_ERROR_MEMORY:
        return "out of memory";
    case CULLIS_ERROR_BUSY:
        return "every slot is in use";
    case CULLIS_ERROR_UNSUPPORTED:
        return "not supported";
    case CULLIS_ERROR_BACKEND:
        return "the graphics API failed";
    }
    return "unknown result";
}

cullis_result cullis_check_hooks(const cullis_hooks *hooks)
{
    if (!hooks->allocate != !hooks->free)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "hooks.allocate and hooks.free must be given together");
    return CULLIS_OK;
}

static size_t padded_size(size_t count, size_t element_size)
{
    size_t size = count * element_size;
    return size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
}

void *cullis_allocate(const cullis_hooks *hooks, size_t count, size_t element_size)
{
    void *memory = NULL;
    if (count <= SIZE_MAX / 2 / element_size) {
        size_t size = padded_size(count, element_size);
        memory = hooks->allocate ? hooks->allocate(hooks->user, size, ALIGNMENT) : heap_allocate(size, ALIGNMENT);
    }
    if (!memory)
        cullis_fail(hooks, CULLIS_ERROR_MEMORY, "out of memory");
    return memory;
}

void cullis_free(const cullis_hooks *hooks, void *memory, size_t count, size_t element_size)
{
    if (!memory)
        return;
    if (hooks->free)
        hooks->free(hooks->user, memory, padded_size(count, element_size));
    else
        heap_free(memory);
}

bool cullis_grow(const cullis_hooks *hooks, void *items, size_t *capacity, size_t count, size_t element_size,
                 size_t kept)
{
    size_t grown = *capacity + *capacity / 2;
    if (grown < count)
        grown = count;
    char *old, *fresh = cullis_allocate(hooks, grown, element_size);
    if (!fresh)
        return false;
    memcpy(&old, items, sizeof old);
    size_t copied = (kept < *capacity ? kept : *capacity) * element_size;
    if (old)
        memcpy(fresh, old, copied);
    if (kept == SIZE_MAX)
        memset(fresh + copied, 0, grown * element_size - copied);
    cullis_free(hooks, old, *capacity, element_size);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}
