/* Where the replay draws, when it does, with whichever API the options name. */
#ifndef REPLAY_STAGE_H
#define REPLAY_STAGE_H

#include "replay/figures.h"
#include "replay/stage_api.h"

typedef struct replay_stage {
    const replay_options *options;
    const stage_api *api;
    void *self;
    stage_device device;
    frame_verifier verifier; /* holds the last frame's images */
} replay_stage;

/* Keeps all its pointers but `why`. Null on failure. */
replay_stage *stage_create(const replay_options *options, const level *world, const level_scene *placed, meter *counts,
                           problem *why);
void stage_destroy(replay_stage *stage);

/* Draws the frame and waits until the GPU has. Adds to the time spent in Cullis and to its calls that could wait. */
cullis_result stage_draw(replay_stage *stage, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                         uint64_t *cpu_waits);

/* After stage_draw: finds what was really drawn, and fills in the triangles, the queries and the wrong pixels. */
cullis_result stage_inspect(replay_stage *stage, const cullis_frame *frame, const cullis_camera *camera,
                            cullis_objects *drawn, frame_figures *figures);

#endif
