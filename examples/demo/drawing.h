/* Culls one frame and draws it, as the picture or as a debug view. */
#ifndef DEMO_DRAWING_H
#define DEMO_DRAWING_H

#include "demo/debug_views.h"
#include "render/census.h"

typedef struct demo_drawing {
    target canvas; /* off screen, since a shader cannot read the window's own depth */
    level_lighting lighting;
    debug_views debug;
    uint32_t revision; /* of the scene, in the last frame */
    bool was_loading;  /* in the last frame */
    double baseline_due_ms, baseline_ms;
    uint32_t frames; /* of this scene */
} demo_drawing;

typedef struct drawing_request {
    demo_scene *scene;
    const demo_settings *settings;
    camera_shot shot;           /* to cull with */
    const camera_shot *outside; /* to look from, if not null */
    uint32_t picked;            /* an object of the level, or LEVEL_NO_OBJECT */
    draw_census *census;        /* may be null */
    const meter *counts;
} drawing_request;

/* Destroy it whatever the result. */
bool drawing_create(demo_drawing *self, problem *why);
void drawing_destroy(demo_drawing *self);

bool drawing_change_scene(demo_drawing *self, const demo_scene *scene, problem *why);

/* Leaves the view in `screen`, which is then bound. */
bool drawing_draw(demo_drawing *self, const drawing_request *request, const target *screen, frame_report *report,
                  problem *why);

#endif
