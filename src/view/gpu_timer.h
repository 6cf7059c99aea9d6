/* Times a frame's stages on the GPU, for the `statistics` setting. One frame is under way at a time. */
#ifndef CULLIS_VIEW_GPU_TIMER_H
#define CULLIS_VIEW_GPU_TIMER_H

#include "cullis/frame.h"

typedef enum timer_mark {
    MARK_PREPARING,
    MARK_PREPARED,
    MARK_TESTING,
    MARK_TESTED,
    MARK_RESOLVING,
    MARK_PYRAMID_BUILT,
    MARK_RESOLVED,
    MARK_COUNT
} timer_mark;

/* Ready when zeroed. Frames are in the order of preparing, and 0 for none. */
typedef struct gpu_timer {
    cullis_handle pool;
    uint64_t timed_frame, heard_frame;
    uint32_t written;           /* marks */
    uint64_t times[MARK_COUNT]; /* the last that arrived */
} gpu_timer;

/* Fills in the frame's GPU times, and starts on it if no other is under way. */
void cullis_timer_begin(cullis_frame *frame, void *commands);

/* Writes this mark, and any before it that the frame's method has no use for. */
void cullis_timer_mark(const cullis_frame *frame, timer_mark mark, void *commands);

void cullis_timer_release(gpu_timer *timer, const cullis_backend *backend);

#endif
