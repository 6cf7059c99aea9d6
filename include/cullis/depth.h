/* The software depth buffer on its own, for an engine that keeps its own scene. Draw occluders, best from near to
 * far, and test things against them, in any order. A test never hides what a GPU would show past the same triangles;
 * docs/software.md gives the tolerance.
 *
 * Transforms are affine, lead to the same world as the camera's, and may be null for the identity.
 *
 * Threads: clearing, drawing and destroying need the buffer to themselves. Any number of threads may test and read it
 * at once. Buffers and occluders may be created on any thread. */
#ifndef CULLIS_DEPTH_H
#define CULLIS_DEPTH_H

#include "camera.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cullis_depth cullis_depth;

/* Triangles in the form that draws fastest. It never changes, so buffers and threads can share it. */
typedef struct cullis_occluder cullis_occluder;

typedef struct cullis_depth_desc {
    cullis_hooks hooks;
    cullis_isa isa;
} cullis_depth_desc;

typedef struct cullis_occluder_desc {
    cullis_triangles triangles;
    bool two_sided;
    cullis_hooks hooks;
} cullis_occluder_desc;

/* Distances are in the world's units along the view axis: from the eye, or from the near plane if orthographic. */
typedef struct cullis_rect {
    float min[2], max[2]; /* x / w and y / w, so the viewport is from -1 to 1 */
    float distance;       /* of the nearest point */
} cullis_rect;

/* Borrowed boxes that share one transform. */
typedef struct cullis_boxes {
    const cullis_box *items;
    uint32_t count;
    uint32_t stride; /* bytes from one to the next; default sizeof(cullis_box) */
    const float *transform;
} cullis_boxes;

/* A null `desc` takes the defaults. */
cullis_result cullis_depth_create(const cullis_depth_desc *desc, cullis_depth **depth);

/* Null is allowed. */
void cullis_depth_destroy(cullis_depth *depth);

/* Empties the buffer and sets its camera and size. Comes before anything else, and allocates only to grow. */
cullis_result cullis_depth_clear(cullis_depth *depth, const cullis_camera *camera);

/* Triangles that are not finite are left out. */
cullis_result cullis_depth_draw_triangles(cullis_depth *depth, const cullis_triangles *triangles,
                                          const float *transform, bool two_sided);

cullis_result cullis_occluder_create(const cullis_occluder_desc *desc, cullis_occluder **occluder);

/* Null is allowed. */
void cullis_occluder_destroy(cullis_occluder *occluder);

/* Draws the parts that are in view and not yet hidden, from near to far. */
cullis_result cullis_depth_draw_occluder(cullis_depth *depth, const cullis_occluder *occluder, const float *transform);

/* Each writes one answer an item: true unless it is hidden or out of view. Whatever is not finite, or is inside out,
 * is visible. Triangles count whichever way they face. One call for many is several times as fast as one for each. */
cullis_result cullis_depth_test_boxes(const cullis_depth *depth, const cullis_boxes *boxes, bool *visible);
cullis_result cullis_depth_test_rects(const cullis_depth *depth, const cullis_rect *rects, uint32_t count,
                                      bool *visible);
cullis_result cullis_depth_test_triangles(const cullis_depth *depth, const cullis_triangles *triangles,
                                          const float *transform, bool *visible);

/* The same for one. A call that fails answers true. */
bool cullis_depth_box_is_visible(const cullis_depth *depth, const cullis_box *box, const float *transform);
bool cullis_depth_rect_is_visible(const cullis_depth *depth, const cullis_rect *rect);

/* Writes width * height distances, each no less than that of the pixel's nearest occluder; INFINITY where none is
 * known. Rows and columns run the way that clip-space y and x grow. */
cullis_result cullis_depth_read(const cullis_depth *depth, float *distances);

#ifdef __cplusplus
}
#endif

#endif
