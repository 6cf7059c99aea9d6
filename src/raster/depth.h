/* The public depth buffer: a canvas over the whole viewport for each sample position. */
#ifndef CULLIS_RASTER_DEPTH_H
#define CULLIS_RASTER_DEPTH_H

#include "cullis/depth.h"
#include "raster/kernels.h"

typedef struct sample_canvas {
    _Alignas(64) canvas target;
    canvas_memory memory;
} sample_canvas;

struct cullis_depth {
    cullis_hooks hooks;
    const raster_kernels *kernels;
    lens camera; /* with no samples until the first clear */
    ARRAY(sample_canvas) samples;
};

/* What every call but the clear needs. */
static inline cullis_result check_depth(const cullis_depth *depth, const float *transform)
{
    if (!depth)
        return CULLIS_ERROR_ARGUMENT;
    if (!depth->camera.sample_count)
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ORDER, "depth has no camera: clear it first");
    return check_affine(transform, &depth->hooks);
}

#endif
