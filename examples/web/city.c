#include "web/city.h"

#include <cullis/gl.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdlib.h>

#include "level/city.h"
#include "web/page.h"

enum { BLOCKS = 6 };

_Noreturn void stop_page(const char *message)
{
    page_finish(message);
    emscripten_cancel_main_loop();
    exit(EXIT_FAILURE);
}

/* Every call that fails says why, so no result below needs a check of its own. */
static void on_failure(void *user, cullis_result result, const char *message)
{
    (void)user, (void)result;
    stop_page(message);
}

static cullis_gl_function get_proc_address(const char *name)
{
    return (cullis_gl_function)emscripten_webgl_get_proc_address(name);
}

void city_open(web_city *city)
{
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false; /* or give the camera the positions of the samples */
    emscripten_set_canvas_element_size("canvas", WIDTH, HEIGHT);
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("canvas", &attributes);
    if (context <= 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS)
        stop_page("this browser has no WebGL 2");

    const cullis_hooks hooks = {.log = on_failure};
    city_build(BLOCKS, CITY_DEFAULT_SEED, &city->world);
    city_tour(&city->tour);
    level_scene_create(&city->world, hooks, &city->placed);
    if (!painter_init(&city->gpu, &city->world, &city->placed))
        stop_page("the shaders did not build");
    cullis_gl_create(&(cullis_gl_desc){.get_proc_address = get_proc_address, .hooks = hooks}, &city->backend);
    const cullis_view_desc desc = {.drawing = CULLIS_DRAWING_INSTANCED, .backend = city->backend};
    cullis_view_create(city->placed.scene, &desc, &city->view);
}

void city_use_queries(web_city *city, bool lagged_queries)
{
    const cullis_view_settings lagged = {.method = CULLIS_METHOD_QUERIES, .queries.lagged = true}, usual = {0};
    cullis_view_configure(city->view, lagged_queries ? &lagged : &usual);
}

void city_go_to(web_city *city, uint32_t shot)
{
    level_animate(&city->world, shot);
    level_scene_update(&city->placed, &city->world);
    city->camera = shot_camera(&city->tour.shots[shot % city->tour.count], WIDTH, HEIGHT);
}

void city_draw(web_city *city)
{
    cullis_frame *frame;
    cullis_view_cull(city->view, &city->camera, &frame);
    painter_draw_frame(&city->gpu, frame);
    city->counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
}

void city_show_counters(const web_city *city)
{
    const cullis_frame_counters *counters = &city->counters;
    page_show_counters(counters->unconditional, counters->objects, counters->queries,
                       cullis_isa_name(cullis_view_isa(city->view)));
}
