/* Frames: each method, each kind of view, and what can be asked of a frame. */
#include <math.h>

#include "field.h"
#include "idle_backend.h"

enum { ASKS = 20 };

void time_methods(uint32_t count)
{
    static const char *const LISTED[] = {"auto, a list", "frustum, a list", "software, a list"};
    static const char *const DRAWN[] = {"auto, drawn", "frustum, drawn", "software, drawn", "queries, drawn",
                                        "hzb, drawn"};
    field world = field_plan(count);
    field_fill(&world);
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_SOFTWARE; method++)
        time_walk(LISTED[method], world.scene, (cullis_view_desc){.settings.method = method}, walker,
                  method != CULLIS_METHOD_AUTO);
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= CULLIS_METHOD_HZB; method++) {
        const cullis_view_desc desc = {{.method = method}, CULLIS_DRAWING_INDIRECT, .backend = &IDLE_BACKEND};
        time_walk(DRAWN[method], world.scene, desc, walker, true);
    }
    field_free(&world);
}

static cullis_camera two_eyes(uint32_t frame)
{
    static cullis_camera right;
    cullis_camera left = right = walker(frame);
    right.view[12] -= 0.064f;
    left.other_eye = &right;
    return left;
}

static cullis_camera mirror(uint32_t frame)
{
    static const float PANE[] = {-2, 0, 0, 2, 0, 0, 2, 3, 0, -2, 3, 0};
    cullis_camera camera = walker(frame);
    camera.window = (cullis_polygon){PANE, 4};
    return camera;
}

/* A cascade 100 metres across. */
static cullis_camera sun(uint32_t frame)
{
    static cullis_camera viewer;
    viewer = walker(frame);
    cullis_camera light = {.projection = {0.02f, [5] = 0.02f, [10] = -0.005f, [15] = 1},
                           .width = 2048,
                           .height = 2048,
                           .depth_range = CULLIS_DEPTH_ZERO_TO_ONE,
                           .open_near = true,
                           .shadow_for = &viewer};
    cullis_camera_look(&light, (float[]){60, 60, 30}, (float[]){-2, -2, -1}, (float[]){0, 1, 0});
    return light;
}

static void ignore_explanation(void *user, const cullis_explanation *explanation)
{
    (void)user, (void)explanation;
}

static void ignore_line(void *user, const float from[3], const float to[3], cullis_colour colour)
{
    (void)user, (void)from, (void)to, (void)colour;
}

static void time_asking(const field *world)
{
    cullis_view *view;
    cullis_tracker *tracker;
    cullis_frame *frame = NULL;
    must(cullis_view_create(world->scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, &view));
    must(cullis_tracker_create(NULL, &tracker));
    double tracking = 0, looking = 0, explaining = 0;
    for (uint32_t i = 0; i <= ASKS; i++) { /* the first warms up */
        const cullis_camera camera = walker(i);
        cullis_frame_release(frame);
        must(cullis_view_cull(view, &camera, &frame));
        const double start = clock_ms();
        must(cullis_frame_explain(frame, i * (world->count / (ASKS + 1)), &(cullis_explanation){0}));
        const double explained = clock_ms();
        must(cullis_tracker_update(tracker, &frame, 1, &(cullis_events){0}));
        const double tracked = clock_ms();
        must(cullis_view_look_ahead(view, 10, &(cullis_forecast){0}));
        explaining += i ? explained - start : 0;
        tracking += i ? tracked - explained : 0;
        looking += i ? clock_ms() - tracked : 0;
    }
    report_us("update a tracker", tracking / ASKS);
    report_us("look ahead", looking / ASKS);
    report_us("explain one object", explaining / ASKS);
    double start = clock_ms();
    must(cullis_frame_explain_all(frame, ignore_explanation, NULL));
    report_each("explain all, each", start, world->count);
    start = clock_ms();
    must(cullis_debug_lines(frame, CULLIS_LINES_ALL, &(cullis_line_drawer){.line = ignore_line}));
    report_each("all debug lines, for each object", start, world->count);
    cullis_tracker_destroy(tracker);
    cullis_view_destroy(view);
}

void time_views(uint32_t count)
{
    field world = field_plan(count);
    field_fill(&world);
    const cullis_view_desc plain = {0};
    time_walk("one eye", world.scene, plain, walker, false);
    time_walk("two eyes", world.scene, plain, two_eyes, false);
    time_walk("a mirror", world.scene, plain, mirror, false);
    time_walk("a shadow cascade", world.scene, plain, sun, false);
    time_walk("one eye, with min_pixels", world.scene, (cullis_view_desc){.settings.min_pixels = 4}, walker, false);
    time_walk("one eye, with statistics", world.scene, (cullis_view_desc){.settings.statistics = true}, walker, false);
    time_asking(&world);
    field_free(&world);
}
