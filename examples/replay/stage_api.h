/* What the replay needs of a graphics API. */
#ifndef REPLAY_STAGE_API_H
#define REPLAY_STAGE_API_H

#include "common/meter.h"
#include "level/level_scene.h"
#include "replay/options.h"
#include "replay/verify.h"

/* All of these outlast the stage. */
typedef struct stage_inputs {
    const replay_options *options;
    const level *world;
    const level_scene *placed;
    meter *counts; /* for the backend's hooks */
} stage_inputs;

typedef struct stage_device {
    cullis_backend *backend;
    cullis_depth_range depth_range; /* that cameras must have */
    char driver[128];
    bool is_software;
} stage_device;

typedef struct stage_api {
    /* Returns the `self` of the other calls. Null on failure. */
    void *(*open)(const stage_inputs *inputs, stage_device *device, problem *why);
    void (*close)(void *self);

    /* Draws the frame and waits until the GPU has. Adds to the time spent in Cullis and to its calls that could wait.
     */
    cullis_result (*draw)(void *self, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                          uint64_t *cpu_waits);

    /* After that: what the GPU really drew, each object once. The list lasts until the next call. */
    cullis_result (*census)(void *self, const cullis_frame *frame, cullis_objects *drawn, uint64_t *triangles);

    id_photographer *take_image; /* called only with --verify */
} stage_api;

extern const stage_api STAGE_GL, STAGE_VULKAN;

#endif
