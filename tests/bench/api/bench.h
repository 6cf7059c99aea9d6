/* What the parts of api_bench share. */
#ifndef CULLIS_BENCH_API_BENCH_H
#define CULLIS_BENCH_API_BENCH_H

#include <cullis/cullis.h>

#include "common/clock.h"
#include "common/random.h"

/* Each times some features at one size, and reports them in the same order at every size. */
void time_edits(uint32_t count);
void time_methods(uint32_t count);
void time_views(uint32_t count);
void time_portals(uint32_t count);
void time_blocks(uint32_t count);
void time_parts(uint32_t count);

/* A row keeps the least that it is given at each size. */
void report_each(const char *what, double start_ms, double items); /* the time since then, in ns an item */
void report_us(const char *what, double ms);

static inline void report_since(const char *what, double start_ms)
{
    report_us(what, clock_ms() - start_ms);
}

/* Ends the program on an error. */
void must(cullis_result result);

#endif
