/* The city, culled and drawn: what the window and the off-screen tour share. */
#ifndef DEMO_SHOW_H
#define DEMO_SHOW_H

#include "common/meter.h"
#include "demo/culling.h"
#include "demo/lighting.h"
#include "gl/target.h"
#include "level/path.h"
#include "render/census.h"

typedef struct demo_options {
    uint32_t width, height, blocks, seed, frames;
    cullis_method method;
    const char *picture;
    bool clusters, off_screen, help;
} demo_options;

typedef struct city_show {
    level world;
    camera_path tour;
    meter counts;
    culling culler;
    level_renderer *renderer;
    city_lighting lighting;
    cullis_method method; /* for the next frame */

    /* Of the last frame. */
    cullis_frame_counters counters;
    double cull_ms;
} city_show;

/* Needs a current context. Destroy it whatever the result. */
bool show_create(city_show *show, const demo_options *options, GLADloadfunc loader, problem *why);
void show_destroy(city_show *show);

/* The methods after this one need more than the context has. */
cullis_method show_last_method(const city_show *show);

/* Draws the city as it is `time` frames into the tour. `census` may be null. */
bool show_draw(city_show *show, const camera_shot *shot, double time, const target *canvas, draw_census *census,
               problem *why);

#endif
