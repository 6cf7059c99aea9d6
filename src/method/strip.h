/* One job of the `software` method. */
#ifndef CULLIS_METHOD_STRIP_H
#define CULLIS_METHOD_STRIP_H

#include "raster/canvas.h"
#include "scene/world.h"

typedef enum occluder_kind { SCENE_NODE, OBJECT, MESH_NODE, CLUSTER } occluder_kind;

/* Something on screen that holds occluders worth drawing, waiting for its turn. */
typedef struct waiting_occluder {
    screen_rect rect;
    uint32_t child;  /* a node or a cluster */
    uint32_t object; /* with the occluder_kind in the top two bits */
    uint32_t next;
} waiting_occluder;

typedef struct shown_objects {
    uint32_t node, lanes;
} shown_objects;

typedef struct software_strip {
    _Alignas(64) canvas target;
    ARRAY(waiting_occluder) waiting;
    bool overflowed; /* `waiting` was too small, so some occluders were left out */
    ARRAY(shown_objects) shown;
    uint32_t shown_count;
    int32_t first_column, end_column;
    uint32_t quads_drawn;
} software_strip;

#endif
