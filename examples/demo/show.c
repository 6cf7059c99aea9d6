#include "demo/show.h"

#include "common/clock.h"
#include "level/block_mesher.h"
#include "level/clusters.h"
#include "level/streaming.h"

bool show_create(level_show *show, const demo_options *options, GLADloadfunc loader, problem *why)
{
    *show = (level_show){.settings = options->settings};
    show->settings.read_back = true; /* the panel shows what `hzb` drew, which only the GPU knows */
    built_in_load(&options->scene, &show->world, &show->tour);
    if (show->world.blocks)
        level_mesh_blocks(&show->world);
    if (!apply_streaming(&options->scene, &show->world, why) ||
        (options->clusters && !level_build_clusters(&show->world, why)))
        return false;
    cullis_gl_desc gl = {.get_proc_address = loader, .hooks = meter_hooks(&show->counts)};
    if (!meter_check(&show->counts, culling_create(&show->culler, &show->world, &gl), why) ||
        !meter_check(&show->counts, stream_settle(&show->culler.placed, &show->world, show->tour.shots[0].eye), why))
        return false;
    show->revision = show->culler.placed.revision;
    show->renderer = renderer_create(&show->world, &show->culler.placed, why);
    return show->renderer && (lighting_create(&show->lighting) || FAIL(why, "the lighting could not be set up"));
}

void show_destroy(level_show *show)
{
    lighting_destroy(&show->lighting);
    renderer_destroy(show->renderer);
    culling_destroy(&show->culler);
    path_free(&show->tour);
    level_free(&show->world);
}

cullis_method show_last_method(const level_show *show)
{
    return show->culler.backend->capabilities.max_storage ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES;
}

bool show_draw(level_show *show, const camera_shot *shot, double time, const target *canvas, draw_census *census,
               problem *why)
{
    cullis_camera camera = shot_camera(shot, (uint32_t)canvas->width, (uint32_t)canvas->height);
    cullis_frame *frame = NULL;
    level_animate(&show->world, time);

    double start = clock_ms();
    cullis_result result = cullis_view_configure(show->culler.view, &show->settings);
    if (result == CULLIS_OK)
        result = culling_cull(&show->culler, &show->world, &camera, &frame);
    show->cull_ms = clock_ms() - start;
    if (result != CULLIS_OK)
        return meter_check(&show->counts, result, why);

    renderer_update(show->renderer);
    bool loading = show->culler.placed.revision != show->revision;
    show->revision = show->culler.placed.revision;
    lighting_follow(&show->lighting, show->renderer, shot->eye, show->was_loading && !loading);
    show->was_loading = loading;
    target_bind(canvas);
    cullis_drawer drawer = lighting_begin(&show->lighting, show->renderer, &camera);
    const cullis_depth_image depth = target_depth(canvas);
    result = culling_draw(frame, &drawer, &depth);
    renderer_draw_clear_blocks(show->renderer, frame);
    if (result == CULLIS_OK && census)
        result = census_take(census, frame);
    show->counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    return meter_check(&show->counts, result, why);
}
