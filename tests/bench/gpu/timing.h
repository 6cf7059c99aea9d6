/* Plays a path with one contender, and measures it. */
#ifndef CULLIS_BENCH_GPU_TIMING_H
#define CULLIS_BENCH_GPU_TIMING_H

#include "bench.h"
#include "level/path.h"

/* Means of a frame, but for the last. */
typedef struct pass_figures {
    double frame_ms, cpu_ms, gpu_ms, triangles, queries;
    uint64_t wrong_pixels;
} pass_figures;

/* With `verify` only the wrong pixels mean anything. False if the contender or GL failed. */
bool play_pass(bench *on, const contender *who, const camera_path *path, bool verify, pass_figures *figures);

#endif
