/* The running demo, with or without a window. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include "demo/camera.h"
#include "demo/drawing.h"
#include "demo/options.h"
#include "demo/overlay.h"
#include "demo/panel.h"

typedef struct demo {
    const demo_options *options;
    meter counts;
    cullis_backend *backend, faulty_backend;
    demo_drawing drawing;
    overlay *overlay;

    demo_scene *scene;
    demo_settings settings;
    demo_camera camera;
    camera_shot frozen_shot; /* that the frames are culled with, while `frozen` */
    bool frozen;
    uint32_t picked; /* an object of the level, or LEVEL_NO_OBJECT */
    bool newly_picked;

    frame_report report; /* of the last frame */
    figure_history history;

    camera_path recording;
    bool is_recording, wants_screenshot;
    problem notice;
    float notice_seconds; /* left to show it for */
} demo;

/* Needs a current context, and keeps `options`. Destroy it whatever the result. */
bool demo_create(demo *self, const demo_options *options, GLADloadfunc loader, problem *why);
void demo_destroy(demo *self);

/* The methods after this one need more than the context has. */
cullis_method demo_last_method(const demo *self);

/* Shows a built-in scene or a file. On failure, the scene that is there stays. */
bool demo_open(demo *self, const char *name, problem *why);
/* Loads the scene again with or without clusters, as its dial says, and leaves the camera where it is. */
bool demo_reopen(demo *self, problem *why);

void demo_advance(demo *self, float seconds, camera_input input);
/* Lets doors and the camera get where they are going, while the scene's time stands still. */
void demo_settle(demo *self);

/* Culls and draws a frame, and leaves it in `screen`, which is then bound. `census` may be null. */
bool demo_draw(demo *self, const target *screen, draw_census *census, problem *why);

/* Says it on screen for a while, and on standard output. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void demo_notify(demo *self, const char *format, ...);

#endif
