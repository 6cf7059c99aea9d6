/* The `hzb` method's drawing side: the scene's buffers on the GPU, and the dispatches that turn them into lists.
 * The two phases are those of Haar and Aaltonen, "GPU-Driven Rendering Pipelines" (2015). */
#ifndef CULLIS_METHOD_HZB_H
#define CULLIS_METHOD_HZB_H

#include "method/hzb_plan.h"
#include "method/pyramid.h"

/* Ready when zeroed, once the pyramid has its backend and hooks. */
typedef struct hzb_method {
    cullis_pyramid pyramid;
    gpu_storage buffers[HZB_BUFFERS];
    /* Of the last late phase, which left a bitmap of the clusters that it saw. */
    uint32_t seen_stamp, seen_at, seen_arranged_at;
} hzb_method;

/* One frame, from its early phase to its late one. */
typedef struct hzb_pass {
    struct hzb_frame uniforms;
    cullis_handle upload, lists;
    bool has_clusters;
    uint32_t arranged_at;
    uint32_t first_cleared, end_cleared; /* words of the work buffer */
} hzb_pass;

/* Grows the buffers, and completes the plan's upload. What was learnt at one `stamp` is used at the next. */
cullis_result cullis_hzb_begin(hzb_method *method, hzb_plan *plan, uint32_t stamp, hzb_pass *pass);

/* For a pass that has been given its two buffers. Applies the patches, and makes the early lists. */
cullis_result cullis_hzb_early(hzb_method *method, void *commands, const hzb_plan *plan, const hzb_pass *pass);

/* Makes the late lists. Without a pyramid of this frame's depth, they hold all that was not drawn early. */
cullis_result cullis_hzb_late(hzb_method *method, void *commands, const hzb_pass *pass, bool has_pyramid);

/* After a late phase that had a pyramid. Leaves a finding for each of the objects that is not HZB_NO_OBJECT. */
cullis_result cullis_hzb_examine(const hzb_method *method, void *commands, const hzb_pass *pass,
                                 const uint32_t objects[HZB_MOST_WATCHED]);

void cullis_hzb_release(hzb_method *method);

#endif
