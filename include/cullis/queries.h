/* The settings of the `queries` method, which are part of a view's. All-zero gives the defaults. */
#ifndef CULLIS_QUERIES_H
#define CULLIS_QUERIES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_QUERIES (1u << 16) /* in a frame */
#define CULLIS_MAX_QUERY_AGE 31

typedef struct cullis_query_settings {
    /* What one query costs, in triangles that the GPU could draw instead. More gives fewer queries over larger groups,
     * and culls less. From 1 to 1e9; default 768, or less where that would rule out all queries in a tiny scene. */
    float cost;
    uint32_t pool_size; /* the most queries in a frame; what gets none is drawn. Default 4096 */

    /* Leaves out what earlier frames' queries found hidden, in place of drawing it under a condition. It needs no
     * conditional rendering and submits no hidden draws, but an object can appear some frames late. */
    bool lagged;
    /* A lagged result counts as "visible" once, since it was asked for, */
    uint32_t max_age; /* more frames than this have passed (default 8), */
    float max_move;   /* the eye has moved farther than this (default 1, in the scene's units), */
    float max_turn;   /* or a corner of the view has turned by more radians than this (default 0.2) */
} cullis_query_settings;

#ifdef __cplusplus
}
#endif

#endif
