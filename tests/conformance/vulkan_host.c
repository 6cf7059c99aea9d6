/* The host for Vulkan. Each run of commands is one of its frames, and the validation layer watches all of them. */
#include "vulkan_host.h"

#include <stdio.h>

#include "spirv/vulkan_host.frag.h"
#include "spirv/vulkan_host.vert.h"
#include "support/check.h"
#include "vulkan/wait_spy.h"

enum { LEAST_STORAGE = 1 << 27, MOST_COUNTS = 3 };

static const struct run {
    const char *name;
    vulkan_wishes wishes;
} runs[] = {
    {"vulkan1.2", {.frames_in_flight = 3}},
    /* No optional feature, and no render passes. */
    {"bare", {.frames_in_flight = 2, .without = {true, true, true, true, true}, .dynamic_rendering = true}},
};

typedef struct host_constants {
    float clip_from_world[16];
    uint32_t minus_one_to_one;
} host_constants;

struct vulkan_host vulkan_host;

static void create_arrays(void)
{
    static const size_t sizes[HOST_ARRAYS] = {HOST_VERTICES * sizeof(float[3]), HOST_INDICES * sizeof(uint32_t),
                                              HOST_OBJECTS * sizeof(float[16]), HOST_OBJECTS * sizeof(uint32_t)};
    for (int i = 0; i < HOST_ARRAYS; i++)
        host_buffer_reserve(&vulkan_host.arrays[i], &vulkan_host.gpu, sizes[i]);
    for (uint32_t id = 0; id < HOST_OBJECTS; id++)
        ((uint32_t *)vulkan_host.arrays[HOST_ID_ARRAY].bytes)[id] = id;
    vulkan_host.bindings =
        vulkan_bindings_create(vulkan_host.gpu.device, VK_SHADER_STAGE_VERTEX_BIT, sizeof(host_constants),
                               vulkan_host.arrays[HOST_TRANSFORM_ARRAY].buffer);
}

const char *host_open(const char *name, host_traits *traits)
{
    const struct run *run = runs;
    while (strcmp(run->name, name) != 0)
        if (++run == runs + COUNT_OF(runs))
            return "the Vulkan host has no run of that name";
    vulkan_device *gpu = &vulkan_host.gpu;
    vulkan_wishes wishes = run->wishes;
    wishes.validate = true;
    const char *failure = vulkan_open(gpu, wishes);
    if (failure) {
        vulkan_close(gpu);
        return failure;
    }
    puts(gpu->properties.deviceName);
    create_arrays();
    const VkQueryPoolCreateInfo counts = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                          .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
                                          .queryCount = MOST_COUNTS,
                                          .pipelineStatistics =
                                              VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT};
    if (gpu->has_statistics)
        MUST(vkCreateQueryPool(gpu->device, &counts, NULL, &vulkan_host.counts));
    *traits = (host_traits){.expected = {.queries = true,
                                         .conditions = !wishes.without.conditional_rendering,
                                         .indirect = true,
                                         .direct = true,
                                         .max_storage = LEAST_STORAGE,
                                         .timers = true,
                                         .needs_pass = true,
                                         .zero_first_instance = wishes.without.draw_indirect_first_instance},
                            .zero_to_one = true,
                            .minus_one_to_one = true,
                            .flipping = true,
                            .multisampling = true,
                            .depth_clamp = gpu->features.depth_clamp,
                            .counting = gpu->has_statistics};
    return NULL;
}

/* What was never destroyed is reported only now. */
void host_close(void)
{
    vulkan_device *gpu = &vulkan_host.gpu;
    vulkan_wait(gpu);
    for (int i = 0; i < HOST_PIPELINES; i++)
        vkDestroyPipeline(gpu->device, vulkan_host.pipelines[i], NULL);
    for (int i = 0; i < HOST_ARRAYS; i++)
        host_buffer_release(&vulkan_host.arrays[i], gpu);
    vulkan_bindings_destroy(gpu->device, &vulkan_host.bindings);
    vkDestroyQueryPool(gpu->device, vulkan_host.counts, NULL);
    vulkan_close(gpu);
    if (host_take_complaints())
        exit(EXIT_FAILURE);
}

cullis_backend *host_create_backend(cullis_hooks hooks)
{
    cullis_vulkan_desc desc = vulkan_backend_desc(&vulkan_host.gpu);
    desc.get_device_proc_addr = vulkan_spy_get_proc_addr;
    desc.hooks = hooks;
    if (vulkan_host.adjust)
        vulkan_host.adjust(&desc);
    vulkan_host.adjust = NULL;
    assert_ok(cullis_vulkan_create(&desc, &vulkan_host.backend));
    return vulkan_host.backend;
}

/* The target's `pass` is the backend's. */
void host_destroy_backend(cullis_backend *backend)
{
    vulkan_target_destroy(&vulkan_host.target);
    cullis_vulkan_destroy(backend);
    vulkan_host.backend = NULL;
}

uint32_t host_take_complaints(void)
{
    uint32_t waits = (uint32_t)vulkan_spy_take_count(), messages = vulkan_host.gpu.complaints;
    vulkan_host.gpu.complaints = 0;
    if (waits || messages)
        printf("%u calls could have blocked; the validation layer had %u messages\n", waits, messages);
    return waits + messages;
}

void host_write(host_array array, size_t offset, const void *data, size_t size)
{
    vulkan_wait(&vulkan_host.gpu);
    memcpy((char *)vulkan_host.arrays[array].bytes + offset, data, size);
}

cullis_depth_image host_use_target(uint32_t width, uint32_t height, uint32_t samples, float positions[4][2])
{
    static const float standard[4][2] = {{0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};
    vulkan_target_destroy(&vulkan_host.target);
    const vulkan_target_desc desc = {.width = width, .height = height, .samples = samples};
    assert_true(vulkan_target_create(&vulkan_host.target, &vulkan_host.gpu, vulkan_host.backend, desc));
    positions[0][0] = positions[0][1] = 0.5f;
    if (samples > 1)
        memcpy(positions, standard, sizeof standard);
    return vulkan_target_depth(&vulkan_host.target);
}

void *host_begin_commands(void)
{
    VkCommandBuffer commands = vulkan_host.commands = vulkan_begin_frame(&vulkan_host.gpu);
    assert_ok(cullis_vulkan_begin_frame(vulkan_host.backend));
    vulkan_host.count_total = 0;
    if (vulkan_host.counts)
        vkCmdResetQueryPool(commands, vulkan_host.counts, 0, MOST_COUNTS);
    return commands;
}

void host_begin_pass(const host_pass *pass)
{
    vulkan_target *target = &vulkan_host.target;
    assert_true((pass->keep_depth || !pass->keep_colour) && (pass->far_depth == 0 || pass->far_depth == 1));
    vulkan_host.pass = *pass;
    target->desc.reversed_z = pass->far_depth == 0;
    vulkan_target_begin(target, vulkan_host.commands, !pass->keep_depth);
    if (pass->keep_depth && !pass->keep_colour)
        vulkan_target_clear_colour(target, vulkan_host.commands);
}

pipeline_recipe vulkan_host_recipe(const host_state *state)
{
    static const drawn_faces faces[] = {[HOST_CULL_NONE] = FACES_BOTH,
                                        [HOST_CULL_CLOCKWISE] = FACES_COUNTER_CLOCKWISE,
                                        [HOST_CULL_COUNTER_CLOCKWISE] = FACES_CLOCKWISE};
    static const VkCompareOp tests[] = {[HOST_DEPTH_LESS] = VK_COMPARE_OP_LESS,
                                        [HOST_DEPTH_GREATER] = VK_COMPARE_OP_GREATER,
                                        [HOST_DEPTH_OFF] = VK_COMPARE_OP_ALWAYS};
    return (pipeline_recipe){.vertex = {VULKAN_HOST_VERT_SPIRV, sizeof VULKAN_HOST_VERT_SPIRV},
                             .fragment = {VULKAN_HOST_FRAG_SPIRV, sizeof VULKAN_HOST_FRAG_SPIRV},
                             .layout = vulkan_host.bindings.layout,
                             .vertex_stride = sizeof(float[3]),
                             .faces = faces[state->culling],
                             .flipped = vulkan_host.pass.flipped,
                             .depth_test = tests[state->depth_test],
                             .writes_depth = state->depth_write && state->depth_test != HOST_DEPTH_OFF,
                             .clamps_depth = state->depth_clamp,
                             .biased = state->depth_bias != 0,
                             .writes_colour = true};
}

void vulkan_host_bind(VkCommandBuffer commands, VkPipeline pipeline, const host_state *state,
                      const cullis_viewport *viewport)
{
    const host_pass *pass = &vulkan_host.pass;
    const vulkan_bindings *bindings = &vulkan_host.bindings;
    host_constants constants = {.minus_one_to_one = pass->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE};
    memcpy(constants.clip_from_world, state->clip_from_world, sizeof constants.clip_from_world);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vulkan_set_viewport(commands, viewport);
    if (state->depth_bias != 0)
        vkCmdSetDepthBias(commands, state->depth_bias, 0, 0);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings->layout, 0, 1, &bindings->set, 0, NULL);
    vkCmdPushConstants(commands, bindings->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof constants, &constants);
    vkCmdBindVertexBuffers(commands, 0, 1, &vulkan_host.arrays[HOST_POSITION_ARRAY].buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(commands, vulkan_host.arrays[HOST_INDEX_ARRAY].buffer, 0,
                         state->index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void host_bind(const host_state *state)
{
    const bool switches[] = {vulkan_host.target.desc.samples > 1, vulkan_host.pass.flipped, state->depth_write,
                             state->depth_clamp, state->depth_bias != 0};
    uint32_t key = 3 * (uint32_t)state->culling + (uint32_t)state->depth_test;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        key = 2 * key + switches[i];
    if (!vulkan_host.pipelines[key]) {
        const pipeline_recipe recipe = vulkan_host_recipe(state);
        vulkan_host.pipelines[key] =
            vulkan_pipeline(vulkan_host.gpu.device, &recipe, vulkan_target_pass(&vulkan_host.target));
    }
    const host_pass *pass = &vulkan_host.pass;
    const cullis_viewport viewport = {pass->x,       pass->y,         pass->width,    pass->height,
                                      pass->flipped, pass->min_depth, pass->max_depth};
    vulkan_host_bind(vulkan_host.commands, vulkan_host.pipelines[key], state, &viewport);
}

void host_draw(uint32_t id, cullis_index_range range)
{
    vkCmdBindVertexBuffers(vulkan_host.commands, ID_BINDING, 1, &vulkan_host.arrays[HOST_ID_ARRAY].buffer,
                           &(VkDeviceSize){0});
    vkCmdDrawIndexed(vulkan_host.commands, range.index_count, 1, range.first_index, range.base_vertex, id);
}

void host_begin_count(void)
{
    vkCmdBeginQuery(vulkan_host.commands, vulkan_host.counts, vulkan_host.count_total, 0);
}

void host_end_count(void)
{
    vkCmdEndQuery(vulkan_host.commands, vulkan_host.counts, vulkan_host.count_total++);
}

void host_end_pass(void)
{
    vulkan_target_end(&vulkan_host.target, vulkan_host.commands);
}

void host_submit(void)
{
    vulkan_submit_frame(&vulkan_host.gpu);
}

/* The backend hears of it as empty frames going by. */
void host_wait(void)
{
    vulkan_wait(&vulkan_host.gpu);
    for (uint32_t i = 0; vulkan_host.backend && i < vulkan_host.gpu.wishes.frames_in_flight; i++)
        assert_ok(cullis_vulkan_begin_frame(vulkan_host.backend));
}

uint32_t host_counted_triangles(void)
{
    uint32_t counts[MOST_COUNTS] = {0};
    if (vulkan_host.count_total)
        MUST(vkGetQueryPoolResults(vulkan_host.gpu.device, vulkan_host.counts, 0, vulkan_host.count_total,
                                   sizeof counts, counts, sizeof *counts, VK_QUERY_RESULT_WAIT_BIT));
    return counts[0] + counts[1] + counts[2];
}

void host_read_pixels(uint32_t *pixels)
{
    vulkan_target *target = &vulkan_host.target;
    memcpy(pixels, vulkan_target_read(target, VK_IMAGE_ASPECT_COLOR_BIT),
           sizeof *pixels * target->desc.width * target->desc.height);
}
