#include <cullis/gl.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "gl/headless.h"
#include "gl/late_results.h"
#include "gl/wait_spy.h"
#include "render/census.h"
#include "replay/stage.h"
#include "replay/verify.h"

struct replay_stage {
    const replay_options *options;
    headless gl;
    cullis_backend *backend;
    target canvas;
    level_renderer *renderer;
    render_pass pass;
    draw_census census;
    frame_verifier verifier;
};

static bool set_up(replay_stage *stage, const level *world, const level_scene *placed, meter *counts, problem *why)
{
    const replay_options *options = stage->options;
    const char *reason = headless_open(&stage->gl);
    if (reason)
        return FAIL(why, "queries, hzb, --api and --verify need GL: %s", reason);
    cullis_gl_desc desc = {.get_proc_address = wait_spy_wrap(headless_get_proc_address), .hooks = meter_hooks(counts)};
    if (!meter_check(counts, cullis_gl_create(&desc, &stage->backend), why))
        return false;
    if (options->latency > 1)
        delay_results(stage->backend, options->latency);
    if (!target_create(&stage->canvas, options->width, options->height, GL_RGBA8, 0))
        return FAIL(why, "--size: this driver cannot draw at %ux%u", options->width, options->height);
    stage->renderer = renderer_create(world, placed, why);
    if (!stage->renderer)
        return false;

    /* There are no textures to say where a cut-out has holes, so it is taken to be all holes. */
    GLuint program = renderer_program(ID_FRAGMENT);
    stage->pass = (render_pass){{program, program, program}, {RENDER_SOLID, RENDER_NOTHING, RENDER_NOTHING}};
    return (program && census_create(&stage->census, world, placed) &&
            (!options->verify || verifier_create(&stage->verifier, stage->renderer, &stage->canvas))) ||
           FAIL(why, "the shaders could not be built");
}

replay_stage *stage_create(const replay_options *options, const level *world, const level_scene *placed, meter *counts,
                           problem *why)
{
    replay_stage *stage = allocate_array(1, sizeof *stage);
    stage->options = options;
    if (set_up(stage, world, placed, counts, why))
        return stage;
    stage_destroy(stage);
    return NULL;
}

void stage_destroy(replay_stage *stage)
{
    if (!stage)
        return;
    verifier_destroy(&stage->verifier);
    census_destroy(&stage->census);
    if (stage->pass.programs[LEVEL_OPAQUE])
        glDeleteProgram(stage->pass.programs[LEVEL_OPAQUE]);
    renderer_destroy(stage->renderer);
    target_destroy(&stage->canvas);
    cullis_gl_destroy(stage->backend);
    headless_close(&stage->gl);
    free(stage);
}

const cullis_backend *stage_backend(const replay_stage *stage)
{
    return stage->backend;
}

cullis_result stage_draw(replay_stage *stage, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                         uint64_t *cpu_waits)
{
    renderer_update(stage->renderer);
    target_bind(&stage->canvas);
    renderer_clear();
    cullis_drawer drawer = renderer_begin(stage->renderer, &stage->pass, camera);
    const cullis_depth_image depth = target_depth(&stage->canvas);

    uint64_t waits = wait_spy_count();
    double start = clock_ms();
    cullis_result result = renderer_draw_frame(frame, &drawer, &depth);
    *cull_ms += clock_ms() - start;
    *cpu_waits += wait_spy_count() - waits;
    renderer_draw_clear_blocks(stage->renderer, frame);
    glFinish();
    return result;
}

cullis_result stage_inspect(replay_stage *stage, const cullis_frame *frame, const cullis_camera *camera,
                            cullis_objects *drawn, frame_figures *figures)
{
    cullis_result result = census_take(&stage->census, frame);
    *drawn = (cullis_objects){stage->census.ids, stage->census.count};
    figures->triangles = stage->census.triangles;
    figures->queries = cullis_frame_get_counters(frame).queries;
    figures->proxies = cullis_frame_get_counters(frame).proxies;
    if (result != CULLIS_OK || !stage->options->verify)
        return result;
    /* The CPU's rasteriser and the GPU's may round an occluder's edge differently. */
    cullis_method method = stage->options->settings.method;
    bool excuse_slivers =
        method == CULLIS_METHOD_SOFTWARE || method == CULLIS_METHOD_AUTO || stage->options->settings.software_first;
    return verifier_check(&stage->verifier, frame, camera, excuse_slivers, &figures->wrong_pixels);
}
