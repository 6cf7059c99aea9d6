#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "level/tally.h"
#include "replay/stage_api.h"
#include "replay/vulkan_level.h"
#include "vulkan/marker.h"
#include "vulkan/wait_spy.h"

/* There are no textures to say where a cut-out has holes, so it is taken to be all holes. */
static const paint PLAYED[LEVEL_ALPHA_COUNT] = {PAINT_IDS, PAINT_NOTHING, PAINT_NOTHING};
static const paint OPAQUE[LEVEL_ALPHA_COUNT] = {PAINT_IDS, LEFT_OUT, LEFT_OUT};
static const paint SEE_THROUGH[LEVEL_ALPHA_COUNT] = {LEFT_OUT, PAINT_TALLY, PAINT_TALLY};

typedef struct vulkan_stage {
    vulkan_device gpu;
    cullis_backend *backend;
    vulkan_target canvas;
    vulkan_level drawn_level;
    vulkan_marker marker;
    host_buffer fetched;
    uint32_t *drawn;
} vulkan_stage;

static bool set_up(vulkan_stage *stage, const stage_inputs *inputs, problem *why)
{
    const replay_options *options = inputs->options;
    if (options->latency > CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT)
        return FAIL(why, "--latency: Vulkan has at most %d frames in flight", CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT);
    const char *reason = vulkan_open(&stage->gpu, (vulkan_wishes){.frames_in_flight = options->latency});
    if (reason)
        return FAIL(why, "--api vulkan: %s", reason);
    cullis_vulkan_desc desc = vulkan_backend_desc(&stage->gpu);
    desc.get_device_proc_addr = vulkan_spy_get_proc_addr;
    desc.hooks = meter_hooks(inputs->counts);
    if (!meter_check(inputs->counts, cullis_vulkan_create(&desc, &stage->backend), why))
        return false;
    const vulkan_target_desc canvas = {.width = options->width, .height = options->height};
    if (!vulkan_target_create(&stage->canvas, &stage->gpu, stage->backend, canvas))
        return FAIL(why, "--size: this driver cannot draw at %ux%u", options->width, options->height);
    vulkan_level_create(&stage->drawn_level, &stage->canvas, inputs->world, inputs->placed);
    stage->drawn_level.painter.tally_bias_steps = TIE_DEPTH_STEPS;
    stage->drawn_level.painter.tally_bias_slope = TIE_PIXELS;
    marker_create(&stage->marker, &stage->gpu, TALLY_SPANS);
    stage->drawn = allocate_array(inputs->world->object_count, sizeof *stage->drawn);
    return true;
}

static void close_stage(void *self)
{
    vulkan_stage *stage = self;
    vulkan_level_destroy(&stage->drawn_level);
    marker_destroy(&stage->marker);
    if (stage->fetched.buffer)
        host_buffer_release(&stage->fetched, &stage->gpu);
    vulkan_target_destroy(&stage->canvas);
    cullis_vulkan_destroy(stage->backend);
    vulkan_close(&stage->gpu);
    free(stage->drawn);
    free(stage);
}

static void *open_stage(const stage_inputs *inputs, stage_device *device, problem *why)
{
    vulkan_stage *stage = allocate_array(1, sizeof *stage);
    if (!set_up(stage, inputs, why)) {
        close_stage(stage);
        return NULL;
    }
    *device = (stage_device){.backend = stage->backend,
                             .depth_range = CULLIS_DEPTH_ZERO_TO_ONE,
                             .is_software = stage->gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    snprintf(device->driver, sizeof device->driver, "%.100s", stage->gpu.properties.deviceName);
    return stage;
}

/* Ends inside the second pass. */
static cullis_result record_frame(vulkan_stage *stage, cullis_frame *frame, const cullis_drawer *drawer)
{
    VkCommandBuffer commands = drawer->commands;
    const cullis_depth_image depth = vulkan_target_depth(&stage->canvas);
    cullis_result result = cullis_vulkan_begin_frame(stage->backend);
    result = result ? result : cullis_frame_prepare(frame, commands);
    vulkan_target_begin(&stage->canvas, commands, true);
    result = result ? result : cullis_frame_draw(frame, CULLIS_EARLY, drawer);
    result = result ? result : cullis_frame_test(frame, &depth, commands);
    vulkan_target_end(&stage->canvas, commands);
    result = result ? result : cullis_frame_resolve(frame, commands);
    vulkan_target_begin(&stage->canvas, commands, false);
    result = result ? result : cullis_frame_draw(frame, CULLIS_LATE, drawer);
    return result ? result : cullis_frame_draw(frame, CULLIS_BLENDED, drawer);
}

static cullis_result draw(void *self, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                          uint64_t *cpu_waits)
{
    vulkan_stage *stage = self;
    vulkan_level_update(&stage->drawn_level);
    VkCommandBuffer commands = vulkan_begin_frame(&stage->gpu);
    const cullis_drawer drawer = vulkan_level_begin(&stage->drawn_level, commands, PLAYED, camera);

    double start = clock_ms();
    cullis_result result = record_frame(stage, frame, &drawer);
    *cull_ms += clock_ms() - start;
    *cpu_waits += vulkan_spy_take_count();
    vulkan_level_draw_clear_blocks(&stage->drawn_level, frame);
    vulkan_target_end(&stage->canvas, commands);
    vulkan_submit_frame(&stage->gpu);
    vulkan_wait(&stage->gpu);
    return result;
}

static cullis_result mark(void *self, const cullis_frame *frame, cullis_spans spans, uint32_t marks[TALLY_SPANS])
{
    return marker_run(&((const vulkan_stage *)self)->marker, frame, spans, marks);
}

static void read_buffer(void *self, cullis_handle buffer, size_t offset, size_t size, void *to)
{
    vulkan_stage *stage = self;
    memcpy(to, host_buffer_fetch(&stage->fetched, &stage->gpu, buffer, offset, size), size);
}

static cullis_result take_census(void *self, const cullis_frame *frame, cullis_objects *drawn, uint64_t *triangles)
{
    vulkan_stage *stage = self;
    const tally_source source = {stage->drawn_level.world, stage->drawn_level.placed, mark, read_buffer, stage};
    drawn->ids = stage->drawn;
    return tally_frame(&source, frame, stage->drawn, &drawn->count, triangles);
}

/* A null `frame` draws all that is loaded. The see-through pass keeps the depth of the opaque one. */
static cullis_result draw_pass(vulkan_stage *stage, const paint *paints, const cullis_frame *frame,
                               const cullis_camera *camera)
{
    VkCommandBuffer commands = vulkan_begin_errand(&stage->gpu);
    const cullis_drawer drawer = vulkan_level_begin(&stage->drawn_level, commands, paints, camera);
    vulkan_target_begin(&stage->canvas, commands, paints == OPAQUE);
    if (paints == SEE_THROUGH)
        vulkan_target_clear_colour(&stage->canvas, commands);
    cullis_result result = CULLIS_OK;
    for (cullis_phase phase = CULLIS_EARLY; frame && phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++)
        result = cullis_frame_draw(frame, phase, &drawer);
    if (frame)
        vulkan_level_draw_clear_blocks(&stage->drawn_level, frame);
    else
        vulkan_level_draw_all(&stage->drawn_level);
    vulkan_target_end(&stage->canvas, commands);
    vulkan_run_errand(&stage->gpu);
    return result;
}

/* The viewport is not flipped, so row 0 is where clip-space y is least. */
static cullis_result take_image(void *self, const cullis_frame *frame, const cullis_camera *camera, id_image *image)
{
    vulkan_stage *stage = self;
    size_t size = sizeof(uint32_t) * camera->width * camera->height;
    cullis_result result = draw_pass(stage, OPAQUE, frame, camera);
    if (result != CULLIS_OK)
        return result;
    memcpy(image->ids, vulkan_target_read(&stage->canvas, VK_IMAGE_ASPECT_COLOR_BIT), size);
    memcpy(image->depths, vulkan_target_read(&stage->canvas, VK_IMAGE_ASPECT_DEPTH_BIT), size);
    result = draw_pass(stage, SEE_THROUGH, frame, camera);
    memcpy(image->layers, vulkan_target_read(&stage->canvas, VK_IMAGE_ASPECT_COLOR_BIT), size);
    return result;
}

const stage_api STAGE_VULKAN = {open_stage, close_stage, draw, take_census, take_image};
