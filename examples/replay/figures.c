#define _POSIX_C_SOURCE 200809L
#include "replay/figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/arguments.h"
#include "common/memory.h"

enum { TOTAL_COUNT = 14, ROW_COUNT = TOTAL_COUNT + STAGE_FIGURE_COUNT };

typedef struct row {
    bool shown;
    int decimals;
    const char *key, *label;
    double value;
} row;

/* In the order of figures_take_stages. */
static const struct {
    bool is_time;
    const char *key, *label;
} STAGES[STAGE_FIGURE_COUNT] = {
    {false, "mean_loaded", "objects loaded, mean"},
    {false, "mean_in_frustum", "in the frustum, mean"},
    {false, "mean_in_cells", "and in cells that are seen, mean"},
    {false, "mean_in_range", "and in range, mean"},
    {false, "mean_after_cull", "and kept by the CPU's cull, mean"},
    {false, "mean_cells", "cells seen, mean"},
    {false, "mean_occluder_quads", "occluder quads, mean"},
    {false, "mean_triangles_in_range", "triangles in range, mean"},
    {false, "mean_triangles_kept", "triangles kept, mean"},
    {false, "mean_draws_saved", "draws known to be saved, mean"},
    {false, "mean_triangles_saved", "triangles known to be saved, mean"},
    {false, "mean_proxy_vertices", "proxy vertices, mean"},
    {false, "mean_proxy_pixels", "proxy pixels, mean"},
    {true, "update_ms_mean", "ms to edit and commit, mean"},
    {true, "cells_ms_mean", "ms on cells, mean"},
    {true, "occluders_ms_mean", "ms on occluders, mean"},
    {true, "objects_ms_mean", "ms on objects, mean"},
    {true, "lod_ms_mean", "ms on distances and LODs, mean"},
    {true, "view_cull_ms_mean", "ms in all of the cull, mean"},
    {true, "prepare_ms_mean", "ms to prepare, mean"},
    {true, "gpu_prepare_ms_mean", "GPU ms to prepare, mean"},
    {true, "gpu_early_ms_mean", "GPU ms on the early draws, mean"},
    {true, "gpu_test_ms_mean", "GPU ms on proxies or the pyramid, mean"},
    {true, "gpu_resolve_ms_mean", "GPU ms on the late lists, mean"},
};

void figures_take_stages(frame_figures *figures, cullis_frame_counters counters, double update_ms, bool first_pass)
{
    const cullis_stage_counters stages = counters.stages;
    const double values[STAGE_FIGURE_COUNT] = {counters.objects,
                                               stages.in_frustum,
                                               stages.in_cells,
                                               stages.in_range,
                                               counters.kept,
                                               counters.cells,
                                               counters.occluder_quads,
                                               (double)stages.triangles_in_range,
                                               (double)stages.triangles_kept,
                                               stages.draws_saved,
                                               (double)stages.triangles_saved,
                                               stages.proxy_vertices,
                                               (double)stages.proxy_pixels,
                                               update_ms,
                                               stages.cells_ms,
                                               stages.occluders_ms,
                                               stages.objects_ms,
                                               stages.lod_ms,
                                               stages.cull_ms,
                                               stages.prepare_ms,
                                               stages.gpu_prepare_ms,
                                               stages.gpu_early_ms,
                                               stages.gpu_test_ms,
                                               stages.gpu_resolve_ms};
    for (int i = 0; i < STAGE_FIGURE_COUNT; i++)
        if (first_pass || STAGES[i].is_time)
            figures->stages[i] = first_pass ? values[i] : fmin(figures->stages[i], values[i]);
}

static row stage_row(const replay_figures *figures, size_t stage, bool shown)
{
    double sum = 0;
    for (uint32_t i = 0; i < figures->frame_count; i++)
        sum += figures->frames[i].stages[stage];
    return (row){shown, STAGES[stage].is_time ? 5 : 2, STAGES[stage].key, STAGES[stage].label,
                 sum / figures->frame_count};
}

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

path_figures figures_over_path(const replay_figures *figures)
{
    path_figures sums = {0};
    for (const frame_figures *frame = figures->frames; frame < figures->frames + figures->frame_count; frame++) {
        sums.kept += frame->kept;
        sums.cull_ms += frame->cull_ms;
        sums.frame_ms += frame->frame_ms;
        sums.triangles += (double)frame->triangles;
        sums.queries += frame->queries;
        sums.proxies += frame->proxies;
        sums.wrong_pixels += frame->wrong_pixels;
    }
    const double frames = figures->frame_count;
    return (path_figures){sums.kept / frames,    sums.cull_ms / frames, sums.frame_ms / frames, sums.triangles / frames,
                          sums.queries / frames, sums.proxies / frames, sums.wrong_pixels};
}

static void list_rows(const replay_figures *figures, const replay_options *options, row rows[ROW_COUNT])
{
    const path_figures path = figures_over_path(figures);
    const row totals[TOTAL_COUNT] = {
        {true, 0, "frames", "frames", figures->frame_count},
        {true, 0, "objects", "objects", figures->objects},
        {true, 2, "mean_kept", "objects kept, mean", path.kept},
        {true, 5, "cull_ms_mean", "ms in Cullis, mean", path.cull_ms},
        {true, 5, "cull_ms_p99", "ms in Cullis, 99th percentile", cull_ms_p99(figures)},
        {true, 3, "setup_ms", "ms to set up", figures->setup_ms},
        {true, 0, "peak_bytes", "bytes held, peak", (double)figures->peak_bytes},
        {true, 0, "frame_allocations", "allocations after the first frame", (double)figures->frame_allocations},
        {options->draw, 3, "frame_ms_mean", "ms a drawn frame, mean", path.frame_ms},
        {options->draw, 1, "mean_triangles", "triangles drawn, mean", path.triangles},
        {options->draw, 2, "mean_queries", "queries, mean", path.queries},
        {options->draw, 2, "mean_proxies", "boxes drawn in queries, mean", path.proxies},
        {options->draw, 0, "cpu_waits", "calls that could wait for the GPU", (double)figures->cpu_waits},
        {options->verify, 0, "wrong_pixels", "wrong pixels", (double)path.wrong_pixels},
    };
    memcpy(rows, totals, sizeof totals);
    for (size_t i = 0; i < STAGE_FIGURE_COUNT; i++)
        rows[TOTAL_COUNT + i] = stage_row(figures, i, options->settings.statistics);
}

void figures_print_table(const replay_figures *figures, const replay_options *options)
{
    row rows[ROW_COUNT];
    list_rows(figures, options, rows);
    fprintf(stderr, "%s, %ux%u, method %s, %s\n", options->scene.name, options->width, options->height,
            cullis_method_name(options->settings.method), cullis_isa_name(figures->isa));
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].shown)
            fprintf(stderr, "  %-34s %14.*f\n", rows[i].label, rows[i].decimals, rows[i].value);
}

void figures_print_json(const replay_figures *figures, const replay_options *options)
{
    row rows[ROW_COUNT];
    list_rows(figures, options, rows);
    printf("{");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].shown)
            printf("\"%s\": %.*f, ", rows[i].key, rows[i].decimals, rows[i].value);
    printf("\"isa\": \"%s\"}", cullis_isa_name(figures->isa));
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
