/* api_bench: every public feature at three sizes, to find what is slow or grows faster than its job. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "common/memory.h"

enum { SIZES = 3, MOST_ROWS = 128 };

static const struct {
    uint32_t count, passes;
} RUNS[SIZES] = {{100, 30}, {10000, 5}, {1000000, 1}};

static const struct {
    const char *name;
    void (*run)(uint32_t count);
} GROUPS[] = {{"edits", time_edits},     {"methods", time_methods}, {"views", time_views},
              {"portals", time_portals}, {"blocks", time_blocks},   {"parts", time_parts}};

typedef struct row {
    char what[64];
    const char *unit;
    double values[SIZES];
} row;

static row rows[MOST_ROWS];
static size_t row_count, size;

void must(cullis_result result)
{
    if (result != CULLIS_OK) {
        fprintf(stderr, "api_bench: %s\n", cullis_result_text(result));
        exit(2);
    }
}

static void report(const char *what, const char *unit, double value)
{
    row *found = rows;
    while (found < rows + row_count && strcmp(found->what, what) != 0)
        found++;
    if (found == rows + row_count) {
        must(++row_count < MOST_ROWS ? CULLIS_OK : CULLIS_ERROR_LIMIT);
        *found = (row){.unit = unit, .values = {NAN, NAN, NAN}};
        snprintf(found->what, sizeof found->what, "%s", what);
    }
    found->values[size] = fmin(found->values[size], value);
}

void report_each(const char *what, double start_ms, double items)
{
    report(what, "ns", (clock_ms() - start_ms) * 1e6 / items);
}

void report_us(const char *what, double ms)
{
    report(what, "us", ms * 1e3);
}

static void run_group(size_t group, size_t sizes)
{
    row_count = 0;
    for (size = 0; size < sizes; size++)
        for (uint32_t pass = 0; pass < RUNS[size].passes; pass++)
            GROUPS[group].run(RUNS[size].count);
    printf("%-52s %10u %10u %10u\n", GROUPS[group].name, RUNS[0].count, RUNS[1].count, RUNS[2].count);
    for (const row *one = rows; one < rows + row_count; one++) {
        printf("  %-47s %s", one->what, one->unit);
        for (size_t i = 0; i < sizes; i++)
            printf(" %10.*f", one->values[i] < 10 ? 2 : one->values[i] < 100, one->values[i]);
        putchar('\n');
    }
    fflush(stdout);
}

int main(int count, char **arguments)
{
    const bool small = count > 1 && strcmp(arguments[1], "--small") == 0;
    const char *only = count > 1 + small ? arguments[1 + small] : NULL;
    bool ran = false;
    for (size_t group = 0; count <= 2 + small && group < COUNT_OF(GROUPS); group++) {
        if (only && strcmp(only, GROUPS[group].name) != 0)
            continue;
        run_group(group, small ? 1 : SIZES);
        ran = true;
    }
    if (!ran)
        fputs("usage: api_bench [--small] [edits|methods|views|portals|blocks|parts]\n", stderr);
    return ran ? 0 : 2;
}
