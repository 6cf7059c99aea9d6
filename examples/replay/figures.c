#define _POSIX_C_SOURCE 200809L
#include "replay/figures.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/arguments.h"
#include "common/memory.h"

typedef struct row {
    bool shown;
    int decimals;
    const char *key, *label;
    double value;
} row;

static int by_time(const void *a, const void *b)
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
    qsort(times, figures->frame_count, sizeof *times, by_time);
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
    double frames = figures->frame_count, kept = 0, cull_ms = 0, frame_ms = 0, triangles = 0, queries = 0, proxies = 0;
    for (uint32_t i = 0; i < figures->frame_count; i++) {
        kept += figures->frames[i].kept;
        cull_ms += figures->frames[i].cull_ms;
        frame_ms += figures->frames[i].frame_ms;
        triangles += (double)figures->frames[i].triangles;
        queries += figures->frames[i].queries;
        proxies += figures->frames[i].proxies;
    }
    const row rows[] = {
        {true, 0, "frames", "frames", frames},
        {true, 0, "objects", "objects", figures->objects},
        {true, 2, "mean_kept", "objects kept, mean", kept / frames},
        {true, 5, "cull_ms_mean", "ms in Cullis, mean", cull_ms / frames},
        {true, 5, "cull_ms_p99", "ms in Cullis, 99th percentile", cull_ms_p99(figures)},
        {true, 3, "setup_ms", "ms to set up", figures->setup_ms},
        {true, 0, "peak_bytes", "bytes held, peak", (double)figures->peak_bytes},
        {true, 0, "frame_allocations", "allocations after the first frame", (double)figures->frame_allocations},
        {options->draw, 3, "frame_ms_mean", "ms a drawn frame, mean", frame_ms / frames},
        {options->draw, 1, "mean_triangles", "triangles drawn, mean", triangles / frames},
        {options->draw, 2, "mean_queries", "queries, mean", queries / frames},
        {options->draw, 2, "mean_proxies", "boxes drawn in queries, mean", proxies / frames},
        {options->draw, 0, "cpu_waits", "calls that could wait for the GPU", (double)figures->cpu_waits},
        {options->verify, 0, "wrong_pixels", "wrong pixels", (double)figures_wrong_pixels(figures)},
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
