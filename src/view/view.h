/* A view and its frames. */
#ifndef CULLIS_VIEW_VIEW_H
#define CULLIS_VIEW_VIEW_H

#include "base/atomic.h"
#include "base/lens.h"
#include "cullis/view.h"
#include "method/software.h"
#include "scene/world.h"
#include "view/drawing.h"

struct cullis_frame {
    cullis_view *view;
    shared_word held; /* a frame_stage: set by the cull, and cleared by the release on any thread */

    /* What the cull found, and under what conditions. */
    uint64_t number;               /* from 1, in the order of culling */
    uint32_t cut_count;            /* camera cuts so far, so that a frame that is never drawn loses none */
    cullis_view_settings settings; /* with the defaults filled in; the method is never auto */
    lens camera;
    vec3 drawn_eye; /* in the coordinates that the host draws in */
    ARRAY(uint32_t) ids;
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
    cullis_jobs jobs;
    cullis_isa isa;

    /* The culling side. */
    cullis_view_settings settings;
    software_method software;
    hzb_planner planner;
    uint64_t frame_count;
    uint32_t cut_count;
    cullis_frame frames[CULLIS_MAX_FRAMES];

    drawing_side side;
};

#endif
