/* What a replay measured, and how it is reported. */
#ifndef REPLAY_FIGURES_H
#define REPLAY_FIGURES_H

#include "replay/stage_api.h"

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
    stage_device device; /* if the frames were drawn */
} replay_figures;

/* Means of the frames, but for the sum of their wrong pixels. */
typedef struct path_figures {
    double kept, cull_ms, frame_ms, triangles, queries, proxies;
    uint64_t wrong_pixels;
} path_figures;

/* Counts are those of the first pass, and times the least of all passes. */
void figures_take_stages(frame_figures *figures, cullis_frame_counters counters, double update_ms, bool first_pass);

path_figures figures_over_path(const replay_figures *figures);

/* On standard error. */
void figures_print_table(const replay_figures *figures, const replay_options *options);

/* An object on standard output, with no line end. */
void figures_print_json(const replay_figures *figures, const replay_options *options);

/* Draws a bar on standard error, if that is a terminal. */
void show_progress(uint64_t done, uint64_t total);

#endif
