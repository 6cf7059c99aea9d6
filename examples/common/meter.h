/* Hooks that count the memory Cullis takes and keep the last thing it logged. */
#ifndef EXAMPLES_METER_H
#define EXAMPLES_METER_H

#include <cullis/base.h>

#include "common/problem.h"

typedef struct meter {
    size_t bytes, peak_bytes;
    uint64_t allocations;
    problem logged;
} meter;

cullis_hooks meter_hooks(meter *counts);

/* False for an error, which is then described with what the library logged. */
bool meter_check(const meter *counts, cullis_result result, problem *why);

#endif
