/* A level, culled and drawn: what the window and the off-screen tour share. */
#ifndef DEMO_SHOW_H
#define DEMO_SHOW_H

#include "common/meter.h"
#include "demo/culling.h"
#include "demo/lighting.h"
#include "gl/target.h"
#include "level/built_in.h"
#include "render/census.h"

typedef struct demo_options {
    level_options scene;
    uint32_t width, height, frames;
    cullis_view_settings settings;
    const char *picture;
    bool clusters, off_screen, help;
} demo_options;

typedef struct level_show {
    level world;
    camera_path tour;
    meter counts;
    culling culler;
    level_renderer *renderer;
    level_lighting lighting;
    cullis_view_settings settings; /* for the next frame */
    uint32_t revision;             /* of the scene, in the last frame */
    bool was_loading;              /* in the last frame */

    /* Of the last frame. */
    cullis_frame_counters counters;
    double cull_ms;
} level_show;

/* Needs a current context. Destroy it whatever the result. */
bool show_create(level_show *show, const demo_options *options, GLADloadfunc loader, problem *why);
void show_destroy(level_show *show);

/* The methods after this one need more than the context has. */
cullis_method show_last_method(const level_show *show);

/* Draws the level as it is `time` frames into the tour. `census` may be null. */
bool show_draw(level_show *show, const camera_shot *shot, double time, const target *canvas, draw_census *census,
               problem *why);

#endif
