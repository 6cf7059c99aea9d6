/* Whether what a query found in an earlier frame may be taken to hold in this one. Boxes are relative to the eye. */
#ifndef CULLIS_METHOD_QUERY_LAG_H
#define CULLIS_METHOD_QUERY_LAG_H

#include "method/query_frame.h"

enum { LAG_POSES = CULLIS_MAX_QUERY_AGE + 1, LAG_TILES = 32 };

/* The rays through the corners of a frame's viewport, and its frustum. */
typedef struct lag_pose {
    uint64_t frame;
    vec3 eye, starts[4], directions[4];
    float planes[6][4];
    cullis_faces faces;
    uint32_t outgrown; /* a bit for each plane that the newest frame sees beyond */
} lag_pose;

/* Ready when zeroed. */
typedef struct lag_watch {
    lag_pose poses[LAG_POSES]; /* by frame, in a ring */
    uint64_t frame;
    uint32_t trusted_age; /* answers up to this many frames old were found from near enough */
    bool rushing;         /* none were in the last frame either, so asking is no use */
    bool disturbed;
    float disturbed_from[LAG_TILES][LAG_TILES]; /* for each part of the screen, the Z behind which things changed */
} lag_watch;

/* Starts frame `number`, with nothing disturbed. */
void cullis_lag_begin(lag_watch *watch, const query_frame *frame, uint64_t number);

/* Whether the camera lets an answer about `box` stand that was asked for `age` frames ago. */
bool cullis_lag_holds(const lag_watch *watch, const oriented_box *box, uint32_t age);

/* Notes that something in `box`, which may have hidden things, is no longer as it was. */
void cullis_lag_disturb(lag_watch *watch, const lens *camera, const oriented_box *box);

bool cullis_lag_is_disturbed(const lag_watch *watch, const lens *camera, const oriented_box *box);

#endif
