/* One job of the `software` method: an upright strip of the viewport, at one sample position. */
#ifndef CULLIS_METHOD_STRIP_H
#define CULLIS_METHOD_STRIP_H

#include "raster/kernels.h"
#include "scene/world.h"

/* Something on screen that holds occluders worth drawing, waiting for its turn. */
typedef struct waiting_occluder {
    screen_rect rect;
    uint32_t child;  /* a node, an object or a cluster */
    uint32_t object; /* with the kind of child in the top two bits */
    uint32_t next;
} waiting_occluder;

typedef struct software_strip {
    _Alignas(64) canvas target;
    const raster_kernels *kernels;
    const scene_world *world;
    int32_t first_column, end_column;

    ARRAY(waiting_occluder) waiting;
    bool overflowed; /* `waiting` was too small, so some occluders were left out */

    ARRAY(chosen_children) shown; /* with room for every node */
    uint32_t shown_count;
} software_strip;

/* Draws the clusters whose mean quad looks larger than one of `least_area` would at nearness 1. */
void cullis_draw_occluders(software_strip *strip, float least_area);

/* Lists the objects that show, in `shown`. */
void cullis_test_objects(software_strip *strip);

#endif
