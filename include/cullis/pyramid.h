/* The depth pyramid on its own, for an engine that keeps its own scene on the GPU. Build it from a depth image, bind
 * its buffer, and test boxes in your own compute shader with the functions of pyramid.glsl.
 *
 * Threads: one at a time for each pyramid. The calls reach the backend on the caller's thread. */
#ifndef CULLIS_PYRAMID_H
#define CULLIS_PYRAMID_H

#include "backend.h"
#include "camera.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cullis_pyramid cullis_pyramid;

/* The host's depth buffer, as a shader can read it. It may be larger than the camera's viewport. */
typedef struct cullis_depth_image {
    cullis_handle image;        /* required. GL: a 2D or 2D multisample texture. Vulkan: a VkImageView of the depth */
    uint32_t sample_count;      /* default 1 */
    uint32_t bits;              /* of a depth: 16, 24 or 32; default 24, which also suits 32 */
    uint32_t x, y;              /* the viewport's first column and row */
    bool flipped;               /* clip-space y falls from row to row: Direct3D, GL_UPPER_LEFT, a negative height */
    float min_depth, max_depth; /* the viewport's, as in glDepthRange; default 0 and 1 */
    cullis_handle pass;         /* only for `queries` on Vulkan, in place of `image`: see vulkan.h */
} cullis_depth_image;

typedef struct cullis_pyramid_desc {
    const cullis_backend *backend; /* required, with compute shaders. It must outlive the pyramid */
    cullis_hooks hooks;
} cullis_pyramid_desc;

/* Makes no backend call. */
cullis_result cullis_pyramid_create(const cullis_pyramid_desc *desc, cullis_pyramid **pyramid);

/* Null is allowed. */
void cullis_pyramid_destroy(cullis_pyramid *pyramid);

/* Records three dispatches, outside a render pass. `depth` must have been drawn with `camera`. `buffer` gets the
 * storage buffer that pyramid.glsl reads, which lasts until the next build. */
cullis_result cullis_pyramid_build(cullis_pyramid *pyramid, void *commands, const cullis_camera *camera,
                                   const cullis_depth_image *depth, cullis_handle *buffer);

/* The text of pyramid.glsl, for a host that puts its shaders together at run time. Any thread. */
const char *cullis_pyramid_glsl(void);

#ifdef __cplusplus
}
#endif

#endif
