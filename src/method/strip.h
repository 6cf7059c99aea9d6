/* One job of the `software` method: an upright strip of the viewport, at one sample position. */
#ifndef CULLIS_METHOD_STRIP_H
#define CULLIS_METHOD_STRIP_H

#include "method/kernels.h"
#include "method/propagate.h"
#include "raster/kernels.h"

/* Something on screen that holds occluders worth drawing, waiting for its turn. */
typedef struct waiting_occluder {
    screen_rect rect;
    uint32_t child;  /* a node, an object or a cluster */
    uint32_t object; /* with its LOD and the kind of child in the top bits */
    uint32_t next;
} waiting_occluder;

/* In place of a region: the block world, with the eye in its own section. */
#define BLOCKS_REGION UINT32_MAX

typedef struct software_strip software_strip;

/* For the debug views: told of each cluster that is chosen, and says whether it is drawn. */
typedef struct occluder_watcher {
    bool (*allows)(void *context, const software_strip *strip, const affine *transform, const quad_cluster *cluster);
    void *context;
} occluder_watcher;

struct software_strip {
    _Alignas(64) canvas target;
    const raster_kernels *kernels;
    const method_kernels *walk_kernels;
    const occluder_watcher *watcher; /* may be null */
    const sieve *filter;
    const scene_world *world;
    lens camera; /* the canvas's, with its eye in the coordinates of `region` */
    uint32_t region;
    int32_t first_column, end_column;

    ARRAY(waiting_occluder) waiting;
    bool overflowed; /* `waiting` was too small, so some occluders were left out */

    leaf_list shown;
    ARRAY(uint32_t) shown_sections; /* a bit for each of a block sight's `shown` */
    float occluders_ms, objects_ms;
};

static inline void enter_region(software_strip *strip, uint32_t region)
{
    if (region != strip->region)
        move_eye(&strip->camera, in_region(strip->world, region, strip->filter->camera->eye));
    strip->region = region;
}

static inline void draw_in_strip(software_strip *strip, const placement *placed, const quad_cluster *cluster)
{
    if (!strip->watcher || strip->watcher->allows(strip->watcher->context, strip, placed->transform, cluster))
        strip->kernels->draw_cluster(&strip->target, placed, cluster);
}

/* The strip must be in the node's region. */
static inline uint32_t sift_in_strip(const software_strip *strip, const box_node *node, uint32_t wanted, bool occluding)
{
    if (!wanted || sieve_is_open(strip->filter))
        return wanted;
    return strip->walk_kernels->sift_children(strip->filter, node, strip->camera.eye_parts, wanted, occluding);
}

/* Draws the clusters whose mean quad looks larger than one of `least_area` would at nearness 1. */
void cullis_draw_occluders(software_strip *strip, float least_area);

/* Lists the objects that show, in `shown`. */
void cullis_test_objects(software_strip *strip);

/* project.c. The same two for blocks. */
void cullis_draw_blocks(software_strip *strip, const block_sight *sight, float least_area);
void cullis_test_blocks(software_strip *strip, const block_sight *sight);

#endif
