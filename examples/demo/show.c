#include "demo/show.h"

#include "common/clock.h"
#include "level/city.h"
#include "level/clusters.h"

bool show_create(city_show *show, const demo_options *options, GLADloadfunc loader, problem *why)
{
    *show = (city_show){.method = options->method};
    city_build(options->blocks, options->seed, &show->world);
    city_tour(&show->tour);
    if (options->clusters && !level_build_clusters(&show->world, why))
        return false;
    cullis_gl_desc gl = {.get_proc_address = loader, .hooks = meter_hooks(&show->counts)};
    if (!meter_check(&show->counts, culling_create(&show->culler, &show->world, &gl), why))
        return false;
    show->renderer = renderer_create(&show->world, &show->culler.placed, why);
    return show->renderer && (lighting_create(&show->lighting) || FAIL(why, "the lighting could not be set up"));
}

void show_destroy(city_show *show)
{
    lighting_destroy(&show->lighting);
    renderer_destroy(show->renderer);
    culling_destroy(&show->culler);
    path_free(&show->tour);
    level_free(&show->world);
}

cullis_method show_last_method(const city_show *show)
{
    return show->culler.backend->capabilities.max_storage ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES;
}

bool show_draw(city_show *show, const camera_shot *shot, double time, const target *canvas, draw_census *census,
               problem *why)
{
    cullis_camera camera = shot_camera(shot, (uint32_t)canvas->width, (uint32_t)canvas->height);
    cullis_frame *frame = NULL;
    level_animate(&show->world, time);

    double start = clock_ms();
    cullis_result result = culling_set_method(&show->culler, show->method);
    if (result == CULLIS_OK)
        result = culling_cull(&show->culler, &show->world, &camera, &frame);
    show->cull_ms = clock_ms() - start;
    if (result != CULLIS_OK)
        return meter_check(&show->counts, result, why);

    renderer_update(show->renderer);
    lighting_follow(&show->lighting, show->renderer, shot->eye);
    target_bind(canvas);
    cullis_drawer drawer = lighting_begin(&show->lighting, show->renderer, &camera);
    const cullis_depth_image depth = target_depth(canvas);
    result = culling_draw(frame, &drawer, &depth);
    if (result == CULLIS_OK && census)
        result = census_take(census, frame);
    show->counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    return meter_check(&show->counts, result, why);
}
