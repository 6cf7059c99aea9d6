#include "replay/stage.h"

#include <stdlib.h>

#include "common/memory.h"

/* Null for those that this build lacks. */
static const stage_api *const APIS[REPLAY_API_COUNT] = {
#ifdef HAS_GL
    [REPLAY_GL] = &STAGE_GL,
    [REPLAY_GLES] = &STAGE_GL,
#endif
#ifdef HAS_VULKAN
    [REPLAY_VULKAN] = &STAGE_VULKAN,
#else
    [REPLAY_VULKAN] = NULL,
#endif
};

replay_stage *stage_create(const replay_options *options, const level *world, const level_scene *placed, meter *counts,
                           problem *why)
{
    const stage_api *api = APIS[options->api];
    if (!api) {
        problem_describe(why, "queries, hzb, --api and --verify need %s, and this program was built without it",
                         api_name(options->api));
        return NULL;
    }
    stage_device device = {0};
    void *self = api->open(&(stage_inputs){options, world, placed, counts}, &device, why);
    if (!self)
        return NULL;
    replay_stage *stage = allocate_array(1, sizeof *stage);
    *stage = (replay_stage){.options = options, .api = api, .self = self, .device = device};
    if (options->verify)
        stage->verifier = verifier_create(options->width, options->height, api->take_image, self);
    return stage;
}

void stage_destroy(replay_stage *stage)
{
    if (!stage)
        return;
    verifier_destroy(&stage->verifier);
    stage->api->close(stage->self);
    free(stage);
}

cullis_result stage_draw(replay_stage *stage, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                         uint64_t *cpu_waits)
{
    return stage->api->draw(stage->self, frame, camera, cull_ms, cpu_waits);
}

cullis_result stage_inspect(replay_stage *stage, const cullis_frame *frame, const cullis_camera *camera,
                            cullis_objects *drawn, frame_figures *figures)
{
    const cullis_frame_counters counters = cullis_frame_get_counters(frame);
    figures->queries = counters.queries;
    figures->proxies = counters.proxies;
    cullis_result result = stage->api->census(stage->self, frame, drawn, &figures->triangles);
    if (result != CULLIS_OK || !stage->options->verify)
        return result;
    /* The CPU's rasteriser and the GPU's may round an occluder's edge differently. */
    cullis_method method = stage->options->settings.method;
    bool excuse_slivers = method == CULLIS_METHOD_SOFTWARE || method == CULLIS_METHOD_AUTO ||
                          counters.method == CULLIS_METHOD_SOFTWARE || stage->options->settings.software_first;
    return verifier_check(&stage->verifier, frame, camera, excuse_slivers, &figures->wrong_pixels);
}
