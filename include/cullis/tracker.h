/* Follows what some views see from frame to frame, for animation, sound and game logic.
 *
 * Threads: one at a time for each tracker. */
#ifndef CULLIS_TRACKER_H
#define CULLIS_TRACKER_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_NEVER_SEEN UINT32_MAX

typedef struct cullis_tracker cullis_tracker;

/* The lists last until the next update. An object is in each at most once. */
typedef struct cullis_events {
    /* Holds all that any of the frames can draw, and is never late. What is not in it need not be animated. */
    cullis_objects may_be_drawn;
    cullis_objects appeared, vanished; /* since the last update. An object is seen if any view sees it */
    bool lagged;                       /* "seen" goes by results that the GPU gave for earlier frames */
} cullis_events;

/* `hooks` may be null. */
cullis_result cullis_tracker_create(const cullis_hooks *hooks, cullis_tracker **tracker);

/* Null is allowed. */
void cullis_tracker_destroy(cullis_tracker *tracker);

/* Once a frame, with that frame of each view. A frame sees the objects that it lists. If it has been prepared, it does
 * not see those that the GPU last found hidden, and this call belongs to its view's drawing side. Refuses a frame of
 * `hzb` that lists nothing. Allocates only when the scene has grown. */
cullis_result cullis_tracker_update(cullis_tracker *tracker, cullis_frame *const *frames, uint32_t frame_count,
                                    cullis_events *events);

/* Whether the object is in the last update's `may_be_drawn`. True before the first. */
bool cullis_tracker_may_be_drawn(const cullis_tracker *tracker, uint32_t object);

/* In updates: 0 if it was seen in the last, or CULLIS_NEVER_SEEN. It goes by the index, whichever object had it. */
uint32_t cullis_tracker_frames_since_seen(const cullis_tracker *tracker, uint32_t object);

#ifdef __cplusplus
}
#endif

#endif
