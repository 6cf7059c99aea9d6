/* Builds the depth pyramid that include/cullis/pyramid.glsl describes. */
#ifndef CULLIS_METHOD_PYRAMID_H
#define CULLIS_METHOD_PYRAMID_H

#include "base/lens.h"
#include "cullis/pyramid.h"
#include "method/storage.h"

struct cullis_pyramid {
    const cullis_backend *backend;
    cullis_hooks hooks;
    gpu_storage nodes;
};

/* How far a vertex shader may misplace a point along each axis, if it works in floats with the eye at `drawn_eye`. */
static inline float host_rounding(vec3 drawn_eye)
{
    return (float)(length3(drawn_eye) * 0x1p-22);
}

/* One for a depth that shaders will read, and one for a depth that proxies will be drawn against. */
/* The size of the buffer's header and of its nodes from the top level down to this one. */
size_t cullis_pyramid_bytes(const lens *camera, uint32_t level);

size_t cullis_pyramid_node_offset(const lens *camera, uint32_t level, uint32_t column, uint32_t row);

/* By rows: (point - eye, 1) from (pixel x, pixel y, nearness, 1), up to a factor. */
void cullis_eye_from_screen(const lens *camera, bool flipped, double rows[4][4]);

cullis_result cullis_check_depth_image(const cullis_depth_image *depth, const cullis_hooks *hooks);
cullis_result cullis_check_depth_pass(const cullis_depth_image *depth, const cullis_hooks *hooks);

static inline cullis_viewport depth_viewport(const cullis_depth_image *depth, const lens *camera)
{
    return (cullis_viewport){.x = depth->x,
                             .y = depth->y,
                             .width = camera->width,
                             .height = camera->height,
                             .flipped = depth->flipped,
                             .min_depth = depth->min_depth,
                             .max_depth = depth->max_depth == depth->min_depth ? 1 : depth->max_depth};
}

/* `depth` has been checked. `drawn_eye` is the eye in the coordinates that the host draws in. */
cullis_result cullis_pyramid_build_for_lens(cullis_pyramid *pyramid, void *commands, const lens *camera, vec3 drawn_eye,
                                            const cullis_depth_image *depth);

#endif
