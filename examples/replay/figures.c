#define _POSIX_C_SOURCE 200809L
#include "replay/figures.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/arguments.h"
#include "common/memory.h"

typedef struct row {
    bool shown;
    const char *key, *label;
    int decimals;
    double value;
} row;

static int by_cull_time(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* By nearest rank: the least time that 99 in 100 frames stay within. */
static double cull_ms_p99(const replay_figures *figures)
{
    double *times = allocate_array(figures->frame_count, sizeof *times);
    for (uint32_t i = 0; i < figures->frame_count; i++)
        times[i] = figures->frames[i].cull_ms;
    qsort(times, figures->frame_count, sizeof *times, by_cull_time);
    double p99 = times[(figures->frame_count * 99 + 99) / 100 - 1];
    free(times);
    return p99;
}

uint64_t figures_wrong_pixels(const replay_figures *figures)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < figures->frame_count; i++)
        total += figures->frames[i].wrong_pixels;
    return total;
}

void figures_print(const replay_figures *figures, const replay_options *options)
{
    double frames = figures->frame_count, kept = 0, cull_ms = 0, frame_ms = 0, triangles = 0, queries = 0;
    for (uint32_t i = 0; i < figures->frame_count; i++) {
        kept += figures->frames[i].kept;
        cull_ms += figures->frames[i].cull_ms;
        frame_ms += figures->frames[i].frame_ms;
        triangles += (double)figures->frames[i].triangles;
        queries += figures->frames[i].queries;
    }
    const row rows[] = {
        {true, "frames", "frames", 0, frames},
        {true, "objects", "objects", 0, figures->objects},
        {true, "mean_kept", "objects kept, mean", 2, kept / frames},
        {true, "cull_ms_mean", "ms in Cullis, mean", 5, cull_ms / frames},
        {true, "cull_ms_p99", "ms in Cullis, 99th percentile", 5, cull_ms_p99(figures)},
        {true, "setup_ms", "ms to set up", 3, figures->setup_ms},
        {true, "peak_bytes", "bytes held, peak", 0, (double)figures->peak_bytes},
        {true, "frame_allocations", "allocations after the first frame", 0, (double)figures->frame_allocations},
        {options->draw, "frame_ms_mean", "ms a drawn frame, mean", 3, frame_ms / frames},
        {options->draw, "mean_triangles", "triangles drawn, mean", 1, triangles / frames},
        {options->draw, "mean_queries", "queries, mean", 2, queries / frames},
        {options->draw, "cpu_waits", "calls that could wait for the GPU", 0, (double)figures->cpu_waits},
        {options->verify, "wrong_pixels", "wrong pixels", 0, (double)figures_wrong_pixels(figures)},
    };
    fprintf(stderr, "%s, %ux%u, method %s, %s\n", options->scene, options->width, options->height,
            method_name(options->settings.method), cullis_isa_name(figures->isa));
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].shown)
            fprintf(stderr, "  %-34s %14.*f\n", rows[i].label, rows[i].decimals, rows[i].value);
    printf("{");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].shown)
            printf("\"%s\": %.*f, ", rows[i].key, rows[i].decimals, rows[i].value);
    printf("\"isa\": \"%s\"}\n", cullis_isa_name(figures->isa));
}

void show_progress(uint64_t done, uint64_t total)
{
    static const char BAR[] = "########################################";
    const int width = sizeof BAR - 1;
    uint64_t percent = 100 * done / total;
    if ((done > 1 && percent == 100 * (done - 1) / total) || !isatty(STDERR_FILENO))
        return;
    if (done < total)
        fprintf(stderr, "[%-*.*s] %2d%%\r", width, (int)percent * width / 100, BAR, (int)percent);
    else
        fprintf(stderr, "%*s\r", width + 6, "");
}
