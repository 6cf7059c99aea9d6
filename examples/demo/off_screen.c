#include "demo/off_screen.h"

#include <stdio.h>

#include "common/arguments.h"
#include "demo/controls.h"
#include "demo/saving.h"
#include "demo/screen.h"
#include "gl/headless.h"
#include "level/streaming.h"

/* For the GPU's methods to learn what is hidden, and for their reports to arrive. */
enum { SETTLING_FRAMES = 16 };

static bool take_picture(demo *app, const target *screen, problem *why)
{
    demo_settings *settings = &app->settings;
    settings->stops[DIAL_PANELS] = PANELS_NONE;
    dial_set(settings, DIAL_RESOLUTION, 2); /* which smooths the shaders' patterns as well as the edges */
    if (!controls_play(app, screen, why))
        return false;
    bool has_figures = settings->stops[DIAL_PANELS] != PANELS_NONE;
    for (int i = settings->method >= CULLIS_METHOD_QUERIES || has_figures ? SETTLING_FRAMES : 1; i > 0; i--) {
        if (!demo_draw(app, screen, NULL, why))
            return false;
        glFinish(); /* with no window, nothing else keeps the GPU in step */
    }
    app->notice_seconds = 0;
    screen_draw(app, screen, 1);
    if (has_figures)
        panel_print(&app->report, &app->history);
    if (!save_picture(app->options->picture, screen, why))
        return false;
    printf("Wrote %s\n", app->options->picture);
    return true;
}

static bool draw_tour_frame(demo *app, uint32_t index, const target *screen, draw_census *census, problem *why)
{
    app->scene->time = index;
    demo_settle(app);
    return demo_draw(app, screen, census, why);
}

static bool play_tour(demo *app, uint32_t frames, const target *screen, draw_census *census, problem *why)
{
    demo_scene *scene = app->scene;
    double objects = 0, triangles = 0, queries = 0, cull_ms = 0, frame_ms = 0;
    /* One frame comes first that is not counted, in which the driver compiles its shaders. */
    camera_join_tour(&app->camera, scene);
    if (!meter_check(&app->counts, stream_settle(&scene->culler.placed, &scene->world, scene->tour.shots[0].eye),
                     why) ||
        !draw_tour_frame(app, 0, screen, census, why))
        return false;
    for (uint32_t i = 0; i < frames; i++) {
        if (!draw_tour_frame(app, (uint32_t)((uint64_t)i * scene->tour.count / frames), screen, census, why))
            return false;
        const frame_figures *own = &app->report.own;
        objects += census->count;
        triangles += (double)census->triangles;
        queries += own->counters.queries;
        cull_ms += own->counters.stages.cull_ms;
        frame_ms += own->frame_ms;
    }
    printf("%-10s %9.0f %10.0f %8.0f %8.3f %9.1f\n", cullis_method_name(app->settings.method), objects / frames,
           triangles / frames, queries / frames, cull_ms / frames, frame_ms / frames);
    return true;
}

static bool compare_methods(demo *app, const target *screen, problem *why)
{
    demo_settings *settings = &app->settings;
    const demo_scene *scene = app->scene;
    uint32_t frames = app->options->frames < scene->tour.count ? app->options->frames : scene->tour.count;
    app->frozen = false;
    settings->stops[DIAL_PANELS] = PANELS_FIGURES;
    dial_set(settings, DIAL_RESOLUTION, 0.5f);
    dial_set(settings, DIAL_BASELINE, false);

    draw_census census;
    bool played = census_create(&census, &scene->world, &scene->culler.placed) ||
                  FAIL(why, "the tour's targets could not be made");
    printf("%u objects, on %s\nMeans of %u frames spread over the tour, at %dx%d:\n", scene->world.object_count,
           (const char *)glGetString(GL_RENDERER), frames, (screen->width + 1) / 2, (screen->height + 1) / 2);
    printf("%-10s %9s %10s %8s %8s %9s\n", "method", "drawn", "triangles", "queries", "cull ms", "frame ms");
    for (settings->method = CULLIS_METHOD_FRUSTUM; played && settings->method <= demo_last_method(app);
         settings->method++)
        played = play_tour(app, frames, screen, &census, why);
    census_destroy(&census);
    return played;
}

bool off_screen_run(const demo_options *options, problem *why)
{
    headless gl = {0};
    const char *reason = headless_open(&gl);
    if (reason) {
        headless_close(&gl);
        return FAIL(why, "there is no GL to draw with off screen: %s", reason);
    }
    demo app;
    target screen = {0};
    bool done = demo_create(&app, options, headless_get_proc_address, why) &&
                (target_create(&screen, options->width, options->height, GL_RGBA8, 0) ||
                 FAIL(why, "--size: this driver cannot draw at %ux%u", options->width, options->height)) &&
                take_picture(&app, &screen, why) && (!options->frames || compare_methods(&app, &screen, why));
    target_destroy(&screen);
    demo_destroy(&app);
    headless_close(&gl);
    return done;
}
