#include "common/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/problem.h"

static void *checked(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_UNUSABLE);
    }
    return memory;
}

void *allocate_array(size_t count, size_t element_size)
{
    return checked(calloc(count ? count : 1, element_size));
}

void *grow_array(void *items, size_t count, size_t element_size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if (count & (count - 1))
        return items;
    return checked(count < UINT32_MAX / 2 ? realloc(items, (count ? 2 * count : 1) * element_size) : NULL);
}
