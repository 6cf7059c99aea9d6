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

/* Oriented boxes, gathered so that setting them up fills the lanes. Lanes past `count` are read too. */
typedef struct box_batch {
    rect_lanes limits;                   /* each box is tested only within these, which lie on the canvas */
    int32_t only_triangles[BATCH_BOXES]; /* no lines or points, which reach pixels whose samples they miss */
    const void *transforms[BATCH_BOXES]; /* each an affine */
    const void *boxes[BATCH_BOXES];      /* each a cullis_box; it need not be aligned */
    float eye[2][3];                     /* taken off each translation, in two parts */
    uint32_t count;
    bool sifted; /* the caller has settled the easy ones, so the shortcuts would not pay */
} box_batch;

static inline void set_batch_limit(box_batch *batch, uint32_t lane, const screen_rect *limit)
{
    batch->limits.x0[lane] = limit->x0;
    batch->limits.y0[lane] = limit->y0;
    batch->limits.x1[lane] = limit->x1;
    batch->limits.y1[lane] = limit->y1;
    batch->limits.nearness[lane] = limit->nearness;
}

/* Gives every lane the same values, and the whole canvas as its limit. */
static inline void begin_batch(box_batch *batch, const canvas *target, const affine *transform, const void *box,
                               bool only_triangles)
{
    const screen_rect area = target->area;
    for (uint32_t lane = 0; lane < BATCH_BOXES; lane++) {
        set_batch_limit(batch, lane, &area);
        batch->only_triangles[lane] = only_triangles;
        batch->transforms[lane] = transform;
        batch->boxes[lane] = box;
    }
    memcpy(batch->eye, target->camera->eye_parts, sizeof batch->eye);
    batch->count = 0;
    batch->sifted = false;
}

/* Bits for the children of a node. */
typedef struct node_sighting {
    uint32_t possible;      /* on the canvas, and not plainly hidden */
    uint32_t plainly_shown; /* at their middles, as most that show do */
} node_sighting;

typedef struct raster_kernels {
    /* The packer must have more to pack. */
    void (*pack_cluster)(cluster_packer *packer, packed_cluster *cluster);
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
    /* Returns bits for the boxes that show, or are not finite or inside out. */
    uint32_t (*test_boxes)(const canvas *target, const box_batch *batch);
} raster_kernels;

KERNEL_TABLES(raster_kernels)

#endif
