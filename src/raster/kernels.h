/* The rasteriser's inner loops, which are compiled once per instruction set. The public depth buffer and the
 * `software` method are both built from them. */
#ifndef CULLIS_RASTER_KERNELS_H
#define CULLIS_RASTER_KERNELS_H

#include "base/compiler.h"
#include "base/isa.h"
#include "raster/clip.h"
#include "raster/pack.h"

typedef struct rect_lanes {
    _Alignas(64) int32_t x0[16];
    int32_t y0[16], x1[16], y1[16];
    float nearness[16];
} rect_lanes;

static inline screen_rect rect_of_lane(const rect_lanes *rects, uint32_t lane)
{
    return (screen_rect){rects->x0[lane], rects->y0[lane], rects->x1[lane], rects->y1[lane], rects->nearness[lane]};
}

enum { BATCH_BOXES = 16 };

/* Oriented boxes, gathered so that setting them up fills the lanes. */
typedef struct box_batch {
    _Alignas(64) float transform[4][3][BATCH_BOXES];
    float min[3][BATCH_BOXES], max[3][BATCH_BOXES];
    int32_t only_triangles[BATCH_BOXES]; /* no lines or points, which reach pixels whose samples they miss */
    rect_lanes limits;
    float eye[2][3]; /* taken off each translation, in two parts */
    uint32_t count;
} box_batch;

static inline void begin_batch(box_batch *batch, const lens *camera)
{
    memset(batch, 0, sizeof *batch);
    memcpy(batch->eye, camera->eye_parts, sizeof batch->eye);
}

/* The box is tested only within `limit`, which lies on the canvas. */
static inline void add_to_batch(box_batch *batch, const affine *transform, const cullis_box *box, bool only_triangles,
                                const screen_rect *limit)
{
    uint32_t lane = batch->count++;
    REPEAT (axis, 3) {
        REPEAT (column, 4)
            batch->transform[column][axis][lane] = transform->columns[column][axis];
        batch->min[axis][lane] = box->min[axis];
        batch->max[axis][lane] = box->max[axis];
    }
    batch->only_triangles[lane] = only_triangles;
    batch->limits.x0[lane] = limit->x0;
    batch->limits.y0[lane] = limit->y0;
    batch->limits.x1[lane] = limit->x1;
    batch->limits.y1[lane] = limit->y1;
    batch->limits.nearness[lane] = limit->nearness;
}

/* Bits for the children of a node. */
typedef struct node_sighting {
    uint32_t on_canvas;
    uint32_t plainly_shown; /* at their middles, as most that show do */
} node_sighting;

typedef struct raster_kernels {
    /* Fills in the header of a cluster whose corners are packed, and makes them relative to its pivot. */
    void (*centre_cluster)(packed_cluster *cluster);
    /* Queues the quads, and fills the queue when it is full. */
    void (*draw_cluster)(canvas *target, const placement *placed, const quad_cluster *cluster);
    /* Tests see only what has been filled. */
    void (*fill_queued_quads)(canvas *target);

    /* These three give the rectangles of a node's children within `limit`. The first two return bits for the children
     * whose best quads would look larger than one of `least_area` does at nearness 1. */
    uint32_t (*choose_scene_occluders)(const canvas *target, const box_node *node, const screen_rect *limit,
                                       float least_area, rect_lanes *rects);
    uint32_t (*choose_mesh_occluders)(const canvas *target, const box_node *node, const affine *transform,
                                      const cullis_box *bounds, const screen_rect *limit, float least_area,
                                      rect_lanes *rects);
    node_sighting (*sight_scene_node)(const canvas *target, const box_node *node, const screen_rect *limit,
                                      rect_lanes *rects);

    /* A rectangle must lie on the canvas and not be empty. The first goes by the blocks' summaries alone: if it says
     * no, drawing what is in the rectangle would change nothing. */
    bool (*rect_may_show)(const canvas *target, const screen_rect *rect);
    bool (*rect_shows)(const canvas *target, const screen_rect *rect);
    /* Returns bits for the boxes that show. */
    uint32_t (*test_boxes)(const canvas *target, const box_batch *batch);
} raster_kernels;

KERNEL_TABLES(raster_kernels)

#endif
