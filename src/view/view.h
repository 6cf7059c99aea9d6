/* A view and its frames. */
#ifndef CULLIS_VIEW_VIEW_H
#define CULLIS_VIEW_VIEW_H

#include "base/atomic.h"
#include "base/lens.h"
#include "cullis/view.h"
#include "method/finder.h"
#include "view/choice.h"
#include "view/drawing.h"
#include "view/look_ahead.h"

struct cullis_frame {
    cullis_view *view;
    shared_word held; /* a frame_stage: set by the cull, and cleared by the release on any thread */

    /* What the cull found, and under what conditions. */
    uint64_t number;               /* from 1, in the order of culling */
    uint32_t cut_count;            /* camera cuts so far, so that a frame that is never drawn loses none */
    cullis_view_settings settings; /* with the defaults filled in; the method is never auto */
    camera_rig rig;
    uint32_t commit, index_count;
    vec3 drawn_eye;     /* in the coordinates that the host draws in */
    bool lists_objects; /* `ids` is for the host too, not only for `hzb` to fall back on */
    ARRAY(uint32_t) ids;
    ARRAY(uint8_t) lods;            /* by object, for those ids; null until the scene has LODs */
    cullis_frame_counters counters; /* `kept` counts the ids */
    scene_snapshot snapshot;        /* of those ids, unless the view does no drawing */
    hzb_plan plan;                  /* for `hzb` only */

    frame_drawing drawing; /* belongs to the drawing side, even once the frame is released */
};

struct cullis_view {
    /* Fixed at creation. */
    cullis_hooks hooks;
    const scene_world *world; /* for the culling side only */
    cullis_drawing drawing;
    const cullis_backend *backend;
    job_runner jobs;
    cullis_isa isa;

    /* The culling side. */
    cullis_view_settings settings;
    method_chooser chooser;
    cpu_finder finder;
    ARRAY(uint8_t) rulings; /* by object; null until rules apply */
    uint32_t commit;        /* that the last cull saw */
    hzb_planner planner;
    forecaster forecaster;
    const cullis_frame *newest; /* null if a later cull has failed, since that may have spoilt it */
    uint64_t frame_count;
    uint32_t cut_count;
    cullis_frame frames[CULLIS_MAX_FRAMES];

    drawing_side side;
};

static inline uint32_t frame_lod(const cullis_frame *frame, uint32_t object)
{
    return object < frame->lods.capacity ? frame->lods.items[object] : 0;
}

/* For a frame that has been prepared. */
static inline hzb_moment frame_moment(const cullis_frame *frame)
{
    return (hzb_moment){frame->drawing.number, frame->commit, frame->cut_count};
}

/* What holds the GPU's verdicts on a frame's objects. Null if its method has none, or it has not been prepared. */
static inline const cullis_gate *gate_in_use(const cullis_frame *frame)
{
    if (load_acquire(&frame->held) < FRAME_PREPARED)
        return NULL;
    const drawing_side *side = &frame->view->side;
    if (frame->settings.method == CULLIS_METHOD_HZB)
        return frame->settings.read_back ? side->gpu.reporter.gate : NULL;
    return frame->settings.method == CULLIS_METHOD_QUERIES ? side->queries.gate : NULL;
}

static inline bool runs_software(const cullis_view_settings *settings)
{
    return settings->method == CULLIS_METHOD_SOFTWARE ||
           (settings->software_first && settings->method != CULLIS_METHOD_FRUSTUM);
}

/* For a frame that is being culled, or the newest one. */
find_request cullis_frame_request(const cullis_frame *frame);

/* statistics.c. Counts what the stages before occlusion leave. It overwrites the frame's ids. */
void cullis_count_candidates(cullis_frame *frame);

void cullis_count_kept(cullis_frame *frame);

/* For a frame whose queries have just been planned. */
void cullis_count_queries(cullis_frame *frame, const query_plan *plan);

#endif
