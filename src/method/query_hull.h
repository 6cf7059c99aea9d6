/* One proxy around several objects, in place of one each. */
#ifndef CULLIS_METHOD_QUERY_HULL_H
#define CULLIS_METHOD_QUERY_HULL_H

#include "method/query_frame.h"

/* Some of a frame's subjects, none of them loose. */
typedef struct subject_run {
    const uint32_t *entries;
    uint32_t count;
} subject_run;

/* The box along the scene's axes that holds them all, with `slack` times its size added on each side. */
oriented_box cullis_hull_of(const query_frame *frame, subject_run run, double slack);

/* How much cheaper it is to draw the hull than the proxies in it, in triangles. May be negative. */
double cullis_hull_saving(const query_frame *frame, subject_run run, const oriented_box *hull);

#endif
