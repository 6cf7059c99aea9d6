/* The frame loop of `hzb`, whose lists the GPU makes. */
#ifndef CULLIS_VIEW_GPU_LISTS_H
#define CULLIS_VIEW_GPU_LISTS_H

#include "base/atomic.h"
#include "method/hzb_report.h"
#include "method/pyramid_copy.h"
#include "view/lists.h"

/* A frame's part. Each frame has lists of its own, so that it stays drawable while later ones are prepared. */
typedef struct gpu_frame {
    bool in_use;     /* these spans are the frame's, not those that the CPU made */
    bool late_to_do; /* the late lists have yet to be made */
    frame_lists lists;
    uint32_t arranged_at; /* of the plan that they were made from */
    gpu_storage storage;
    cullis_handle load; /* the buffer of an upload that did not go to the ring */
    hzb_pass pass;
    cullis_depth_image depth;
} gpu_frame;

/* The view's part. Ready when zeroed. */
typedef struct gpu_side {
    hzb_method method;
    hzb_reporter reporter;
    pyramid_copy pyramid_copy; /* for the debug view */
    /* The commit that the GPU's buffers hold, or 0. The culling side reads it, to send only what has changed since. */
    shared_word commit;
    uint32_t patience; /* frames to wait after the next failure; it doubles with each in a row */
    uint64_t retry_at;
} gpu_side;

/* Whether the cull must also list the objects, so that the frame can be drawn without the GPU's help. */
static inline bool plan_needs_fallback(const hzb_plan *plan)
{
    return plan->whole || !plan->fits;
}

/* Comes before the view's ring moves on. False, with nothing changed, if memory ran out. */
bool cullis_gpu_reserve(cullis_frame *frame, void *commands);

/* Sets `in_use`, unless the frame must be drawn from the CPU's lists. */
void cullis_gpu_prepare(cullis_frame *frame, void *commands);

void cullis_gpu_resolve(cullis_frame *frame, void *commands);

void cullis_gpu_release(cullis_view *view);

#endif
