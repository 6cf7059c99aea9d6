#include <cullis/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "gl/headless.h"
#include "gl/late_results.h"
#include "gl/wait_spy.h"
#include "render/census.h"
#include "replay/gl_images.h"
#include "replay/stage_api.h"

typedef struct gl_stage {
    headless gl;
    cullis_backend *backend;
    target canvas;
    level_renderer *renderer;
    render_pass pass;
    draw_census census;
    gl_images images;
} gl_stage;

static bool set_up(gl_stage *stage, const stage_inputs *inputs, problem *why)
{
    const replay_options *options = inputs->options;
    const char *reason = (options->api == REPLAY_GLES ? headless_open_es : headless_open)(&stage->gl);
    if (reason)
        return FAIL(why, "queries, hzb, --api and --verify need GL: %s", reason);
    cullis_gl_desc desc = {.get_proc_address = wait_spy_wrap(headless_get_proc_address),
                           .hooks = meter_hooks(inputs->counts)};
    if (!meter_check(inputs->counts, cullis_gl_create(&desc, &stage->backend), why))
        return false;
    if (options->latency > 1)
        delay_results(stage->backend, options->latency);
    if (!target_create(&stage->canvas, options->width, options->height, GL_RGBA8, 0))
        return FAIL(why, "--size: this driver cannot draw at %ux%u", options->width, options->height);
    stage->renderer = renderer_create(inputs->world, inputs->placed, why);
    if (!stage->renderer)
        return false;

    /* There are no textures to say where a cut-out has holes, so it is taken to be all holes. */
    GLuint program = renderer_program(ID_FRAGMENT);
    stage->pass = (render_pass){{program, program, program}, {RENDER_SOLID, RENDER_NOTHING, RENDER_NOTHING}};
    return (program && census_create(&stage->census, inputs->world, inputs->placed) &&
            (!options->verify || gl_images_create(&stage->images, stage->renderer, &stage->canvas))) ||
           FAIL(why, "the shaders could not be built");
}

static void close_stage(void *self)
{
    gl_stage *stage = self;
    gl_images_destroy(&stage->images);
    census_destroy(&stage->census);
    if (stage->pass.programs[LEVEL_OPAQUE])
        glDeleteProgram(stage->pass.programs[LEVEL_OPAQUE]);
    renderer_destroy(stage->renderer);
    target_destroy(&stage->canvas);
    cullis_gl_destroy(stage->backend);
    headless_close(&stage->gl);
    free(stage);
}

static void *open_stage(const stage_inputs *inputs, stage_device *device, problem *why)
{
    gl_stage *stage = allocate_array(1, sizeof *stage);
    if (!set_up(stage, inputs, why)) {
        close_stage(stage);
        return NULL;
    }
    const char *driver = (const char *)glGetString(GL_RENDERER);
    *device = (stage_device){.backend = stage->backend,
                             .depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE,
                             .is_software = strstr(driver, "llvmpipe") || strstr(driver, "softpipe")};
    snprintf(device->driver, sizeof device->driver, "%s", driver);
    return stage;
}

static cullis_result draw(void *self, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                          uint64_t *cpu_waits)
{
    gl_stage *stage = self;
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

static cullis_result take_census(void *self, const cullis_frame *frame, cullis_objects *drawn, uint64_t *triangles)
{
    gl_stage *stage = self;
    cullis_result result = census_take(&stage->census, frame);
    *drawn = (cullis_objects){stage->census.ids, stage->census.count};
    *triangles = stage->census.triangles;
    return result;
}

static cullis_result take_image(void *self, const cullis_frame *frame, const cullis_camera *camera, id_image *image)
{
    const gl_stage *stage = self;
    return gl_images_take(&stage->images, frame, camera, image);
}

const stage_api STAGE_GL = {open_stage, close_stage, draw, take_census, take_image};
