/* What a replay measured, and how it is reported. */
#ifndef REPLAY_FIGURES_H
#define REPLAY_FIGURES_H

#include "replay/options.h"

enum { STAGE_FIGURE_COUNT = 24 };

typedef struct frame_figures {
    double cull_ms, frame_ms;
    uint64_t triangles;
    uint32_t kept, queries, proxies, wrong_pixels;
    double stages[STAGE_FIGURE_COUNT];
} frame_figures;

typedef struct replay_figures {
    frame_figures *frames;
    uint32_t frame_count, objects;
    double setup_ms;
    uint64_t peak_bytes, frame_allocations, cpu_waits;
    cullis_isa isa;
} replay_figures;

/* Counts are those of the first pass, and times the least of all passes. */
void figures_take_stages(frame_figures *figures, cullis_frame_counters counters, double update_ms, bool first_pass);

uint64_t figures_wrong_pixels(const replay_figures *figures);

/* A table on standard error and a line of JSON on standard output. */
void figures_print(const replay_figures *figures, const replay_options *options);

/* Draws a bar on standard error, if that is a terminal. */
void show_progress(uint64_t done, uint64_t total);

#endif
