#include "common/meter.h"

#include <stdlib.h>

static void *allocate_counted(void *user, size_t size, size_t alignment)
{
    meter *counts = user;
    void *memory = aligned_alloc(alignment, size);
    if (memory) {
        counts->allocations++;
        counts->bytes += size;
        if (counts->bytes > counts->peak_bytes)
            counts->peak_bytes = counts->bytes;
    }
    return memory;
}

static void free_counted(void *user, void *memory, size_t size)
{
    meter *counts = user;
    counts->bytes -= size;
    free(memory);
}

static void keep_message(void *user, cullis_result result, const char *message)
{
    (void)result;
    meter *counts = user;
    problem_describe(&counts->logged, "%s", message);
}

cullis_hooks meter_hooks(meter *counts)
{
    return (cullis_hooks){.allocate = allocate_counted, .free = free_counted, .log = keep_message, .user = counts};
}

bool meter_check(const meter *counts, cullis_result result, problem *why)
{
    return result == CULLIS_OK || FAIL(why, "%s: %s", cullis_result_text(result), counts->logged.text);
}
