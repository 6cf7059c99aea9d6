/* A Vulkan renderer with a shadow map and a depth prepass. A game thread moves objects and culls, while the render
 * thread records an earlier frame. It plays the depot with each method, and fails unless the pictures are those of no
 * culling, less was drawn, and the validation layer had nothing to say. */
#include <cullis/vulkan.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hosts/depot.h"
#include "spirv/depth.frag.h"
#include "spirv/lit.frag.h"
#include "spirv/lit.vert.h"
#include "vulkan/program.h"
#include "vulkan/target.h"

enum { FRAMES_IN_FLIGHT = 2, SHADOW_SIZE = 256, MATRIX_COUNT = 2 + OBJECT_COUNT };
enum { EYE, SUN, VIEWER_COUNT };
enum { DEPTH_ONLY, LIT, GLASS, PIPELINE_COUNT };

/* All that the render thread learns of a frame. */
typedef struct packet {
    cullis_frame *frames[VIEWER_COUNT];
    float matrices[MATRIX_COUNT][16];
} packet;

/* Holds one packet. With one at each end, a view has three frames out, which is within CULLIS_MAX_FRAMES. */
typedef struct mailbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_full;
    packet letter;
} mailbox;

static void pass_packet(mailbox *box, packet *mine, bool sending)
{
    pthread_mutex_lock(&box->lock);
    while (box->is_full == sending)
        pthread_cond_wait(&box->changed, &box->lock);
    *(sending ? &box->letter : mine) = sending ? *mine : box->letter;
    box->is_full = sending;
    pthread_cond_signal(&box->changed);
    pthread_mutex_unlock(&box->lock);
}

/* The game thread */

typedef struct game {
    depot world;
    cullis_view *views[VIEWER_COUNT];
    mailbox outbox;
} game;

static void *run_game(void *user)
{
    game *self = user;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        cullis_camera cameras[VIEWER_COUNT] = {[EYE] = {.depth_range = CULLIS_DEPTH_ZERO_TO_ONE, .reversed_z = true},
                                               [SUN] = {.width = SHADOW_SIZE,
                                                        .height = SHADOW_SIZE,
                                                        .depth_range = CULLIS_DEPTH_ZERO_TO_ONE,
                                                        .reversed_z = true,
                                                        .margin = 1,
                                                        .shadow_for = &cameras[EYE]}};
        depot_advance(&self->world, frame, &cameras[EYE]);
        cullis_camera_look(&cameras[SUN], (float[]){20, 60, 10}, (float[]){-2, -6, -3}, (float[]){0, 1, 0});
        cullis_camera_orthographic(&cameras[SUN], 80, 1, 150);

        packet next;
        for (int viewer = 0; viewer < VIEWER_COUNT; viewer++) {
            check(cullis_view_cull(self->views[viewer], &cameras[viewer], &next.frames[viewer]));
            clip_from_world(&cameras[viewer], next.matrices[viewer]);
        }
        memcpy(next.matrices[VIEWER_COUNT], self->world.transforms, sizeof self->world.transforms);
        pass_packet(&self->outbox, &next, true);
    }
    return NULL;
}

/* The render thread */

typedef struct renderer {
    vulkan_device gpu;
    cullis_backend *backend;
    vulkan_target targets[VIEWER_COUNT];
    host_buffer vertices, indices, matrices, every_id;
    vulkan_bindings bindings;
    vulkan_texture shadow_map;
    VkPipelineLayout layout;
    VkPipeline pipelines[PIPELINE_COUNT];
    VkQueryPool triangle_counters; /* for each viewer's early and late phases */
    const uint32_t *buckets;       /* the depot's, which never change */
} renderer;

typedef struct pass {
    const renderer *owner;
    VkCommandBuffer commands;
    cullis_frame *frame;
    uint32_t viewer;
    bool has_colour;
} pass;

/* Sets all of its state, since cullis_frame_test and cullis_frame_resolve may have changed some. */
static cullis_binding bind_bucket(void *user, uint32_t bucket)
{
    const pass *now = user;
    const renderer *self = now->owner;
    const VkDescriptorSet sets[] = {self->bindings.set, self->shadow_map.bindings.set};
    const uint32_t constants[] = {self->gpu.frame_slot * MATRIX_COUNT, now->viewer};
    int pipeline = !now->has_colour ? DEPTH_ONLY : bucket == BUCKET_GLASS ? GLASS : LIT;
    vkCmdBindPipeline(now->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipelines[pipeline]);
    vkCmdBindDescriptorSets(now->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->layout, 0, 1 + now->has_colour, sets,
                            0, NULL);
    vkCmdPushConstants(now->commands, self->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof constants, constants);
    vkCmdBindVertexBuffers(now->commands, 0, 1, &self->vertices.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(now->commands, self->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
    vulkan_set_viewport(now->commands, &self->targets[now->viewer].desc.viewport);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void draw_phase(pass *now, cullis_phase phase)
{
    const cullis_drawer drawer = {.bind = bind_bucket, .user = now, .commands = now->commands};
    check(cullis_frame_draw(now->frame, phase, &drawer));
}

static void draw_and_count(pass *now, cullis_phase phase)
{
    uint32_t counter = 2 * now->viewer + phase;
    vkCmdBeginQuery(now->commands, now->owner->triangle_counters, counter, 0);
    draw_phase(now, phase);
    vkCmdEndQuery(now->commands, now->owner->triangle_counters, counter);
}

/* The shadow map, or the prepass. Cullis decides the late phase between its halves. Glass is in neither phase. */
static void draw_depth(pass now)
{
    const vulkan_target *target = &now.owner->targets[now.viewer];
    const cullis_depth_image depth = vulkan_target_depth(target);
    check(cullis_frame_prepare(now.frame, now.commands));
    vulkan_target_begin(target, now.commands, true);
    draw_and_count(&now, CULLIS_EARLY);
    check(cullis_frame_test(now.frame, &depth, now.commands));
    vulkan_target_end(target, now.commands); /* leaves the depth for compute shaders to read */
    check(cullis_frame_resolve(now.frame, now.commands));
    vulkan_target_begin(target, now.commands, false);
    draw_and_count(&now, CULLIS_LATE);
    vulkan_target_end(target, now.commands);
}

static void begin_colour(const renderer *self, VkCommandBuffer commands)
{
    vulkan_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                   VK_ACCESS_SHADER_READ_BIT);
    vulkan_target_begin(&self->targets[EYE], commands, false);
}

static void end_colour(const renderer *self, VkCommandBuffer commands)
{
    vulkan_target_end(&self->targets[EYE], commands);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0);
    vulkan_submit_frame(&self->gpu);
}

static VkCommandBuffer begin_frame(renderer *self, const packet *work)
{
    VkCommandBuffer commands = vulkan_begin_frame(&self->gpu);
    check(cullis_vulkan_begin_frame(self->backend));
    memcpy((char *)self->matrices.bytes + self->gpu.frame_slot * sizeof work->matrices, work->matrices,
           sizeof work->matrices);
    return commands;
}

/* The frame with Cullis, whatever the method. */
static void draw_culled(renderer *self, const packet *work)
{
    VkCommandBuffer commands = begin_frame(self, work);
    vkCmdResetQueryPool(commands, self->triangle_counters, 0, 2 * VIEWER_COUNT);
    draw_depth((pass){self, commands, work->frames[SUN], SUN, false});
    draw_depth((pass){self, commands, work->frames[EYE], EYE, false});

    pass colour = {self, commands, work->frames[EYE], EYE, true};
    begin_colour(self, commands);
    draw_phase(&colour, CULLIS_EARLY);
    draw_phase(&colour, CULLIS_LATE);
    draw_phase(&colour, CULLIS_BLENDED);
    end_colour(self, commands);
    cullis_frame_release(work->frames[SUN]);
    cullis_frame_release(work->frames[EYE]);
}

static void draw_bucket(pass now, uint32_t bucket)
{
    bind_bucket(&now, bucket);
    vkCmdBindVertexBuffers(now.commands, ID_BINDING, 1, &now.owner->every_id.buffer, &(VkDeviceSize){0});
    for (uint32_t object = 0; object < OBJECT_COUNT; object++)
        if (now.owner->buckets[object] == bucket)
            vkCmdDrawIndexed(now.commands, 36, 1, 0, 0, object);
}

/* The frame before Cullis. */
static void draw_everything(renderer *self, const packet *work)
{
    VkCommandBuffer commands = begin_frame(self, work);
    for (uint32_t viewer = 0; viewer < VIEWER_COUNT; viewer++) {
        vulkan_target_begin(&self->targets[viewer], commands, true);
        draw_bucket((pass){self, commands, NULL, viewer, false}, BUCKET_SOLID);
        vulkan_target_end(&self->targets[viewer], commands);
    }
    begin_colour(self, commands);
    draw_bucket((pass){self, commands, NULL, EYE, true}, BUCKET_SOLID);
    draw_bucket((pass){self, commands, NULL, EYE, true}, BUCKET_GLASS);
    end_colour(self, commands);
}

/* `frustum` must be played first: it also draws the pictures that all are compared with. */
static void play(renderer *self, game *player, cullis_method method, outcome sums[VIEWER_COUNT])
{
    static uint32_t expected[FRAME_COUNT][HEIGHT][WIDTH];
    const cullis_view_desc desc = {
        .settings = {.method = method}, .drawing = CULLIS_DRAWING_INDIRECT, .backend = self->backend};
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        check(cullis_view_create(player->world.scene, &desc, &player->views[viewer]));
    pthread_t game_thread;
    if (pthread_create(&game_thread, NULL, run_game, player))
        exit(EXIT_FAILURE);

    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        packet work;
        pass_packet(&player->outbox, &work, false);
        if (method == CULLIS_METHOD_FRUSTUM) {
            draw_everything(self, &work);
            memcpy(expected[frame], vulkan_target_read(&self->targets[EYE], VK_IMAGE_ASPECT_COLOR_BIT),
                   sizeof *expected);
        }
        draw_culled(self, &work);
        const void *picture = vulkan_target_read(&self->targets[EYE], VK_IMAGE_ASPECT_COLOR_BIT);
        bool is_wrong = memcmp(picture, expected[frame], sizeof *expected) != 0;
        uint32_t triangles[VIEWER_COUNT][2];
        MUST(vkGetQueryPoolResults(self->gpu.device, self->triangle_counters, 0, 2 * VIEWER_COUNT, sizeof triangles,
                                   triangles, sizeof **triangles, VK_QUERY_RESULT_WAIT_BIT));
        for (int viewer = 0; viewer < VIEWER_COUNT; viewer++) {
            sums[viewer].wrong_frames += is_wrong;
            sums[viewer].drawn += (triangles[viewer][CULLIS_EARLY] + triangles[viewer][CULLIS_LATE]) / 12;
        }
    }
    pthread_join(game_thread, NULL); /* destroying a view belongs to both sides */
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        cullis_view_destroy(player->views[viewer]);
}

/* Loading and unloading */

static void create_pipelines(renderer *self)
{
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
        .pSetLayouts = (VkDescriptorSetLayout[]){self->bindings.set_layout, self->shadow_map.bindings.set_layout},
        .pushConstantRangeCount = 1, .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, 8}};
    MUST(vkCreatePipelineLayout(self->gpu.device, &layout, NULL, &self->layout));
    const shader_code nothing = {DEPTH_FRAG_SPIRV, sizeof DEPTH_FRAG_SPIRV},
                      lit = {LIT_FRAG_SPIRV, sizeof LIT_FRAG_SPIRV};
    for (int kind = 0; kind < PIPELINE_COUNT; kind++) {
        const pipeline_recipe recipe = {.vertex = {LIT_VERT_SPIRV, sizeof LIT_VERT_SPIRV},
                                        .fragment = kind == DEPTH_ONLY ? nothing : lit,
                                        .layout = self->layout,
                                        .vertex_stride = sizeof *CUBE_CORNERS,
                                        .flipped = true,
                                        .depth_test = kind == LIT ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_GREATER,
                                        .writes_depth = kind == DEPTH_ONLY,
                                        .writes_colour = kind != DEPTH_ONLY,
                                        .adds = kind == GLASS};
        self->pipelines[kind] = vulkan_pipeline(self->gpu.device, &recipe, vulkan_target_pass(&self->targets[EYE]));
    }
}

static void *reserve(renderer *self, host_buffer *buffer, size_t size)
{
    host_buffer_reserve(buffer, &self->gpu, size);
    return buffer->bytes;
}

static bool load(renderer *self)
{
    cullis_vulkan_desc desc = vulkan_backend_desc(&self->gpu);
    desc.hooks = LOGGING;
    check(cullis_vulkan_create(&desc, &self->backend));
    const vulkan_target_desc targets[] = {
        [EYE] = {WIDTH, HEIGHT, .viewport.flipped = true, .reversed_z = true},
        [SUN] = {SHADOW_SIZE, SHADOW_SIZE, .viewport.flipped = true, .reversed_z = true}};
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        if (!vulkan_target_create(&self->targets[viewer], &self->gpu, self->backend, targets[viewer]))
            return false;
    memcpy(reserve(self, &self->vertices, sizeof CUBE_CORNERS), CUBE_CORNERS, sizeof CUBE_CORNERS);
    memcpy(reserve(self, &self->indices, sizeof CUBE_INDICES), CUBE_INDICES, sizeof CUBE_INDICES);
    reserve(self, &self->matrices, sizeof(float[FRAMES_IN_FLIGHT][MATRIX_COUNT][16]));
    uint32_t *ids = reserve(self, &self->every_id, sizeof(uint32_t[OBJECT_COUNT]));
    for (uint32_t i = 0; i < OBJECT_COUNT; i++)
        ids[i] = i;
    self->bindings = vulkan_bindings_create(self->gpu.device, VK_SHADER_STAGE_VERTEX_BIT, 8, self->matrices.buffer);
    self->shadow_map = vulkan_texture_create(self->gpu.device, self->targets[SUN].depth.view);
    create_pipelines(self);
    const VkQueryPoolCreateInfo counters = {
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
        .queryCount = 2 * VIEWER_COUNT,
        .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT};
    MUST(vkCreateQueryPool(self->gpu.device, &counters, NULL, &self->triangle_counters));
    return true;
}

static void unload(renderer *self)
{
    VkDevice device = self->gpu.device;
    vulkan_wait(&self->gpu);
    vkDestroyQueryPool(device, self->triangle_counters, NULL);
    for (int kind = 0; kind < PIPELINE_COUNT; kind++)
        vkDestroyPipeline(device, self->pipelines[kind], NULL);
    vkDestroyPipelineLayout(device, self->layout, NULL);
    vulkan_texture_destroy(device, &self->shadow_map);
    vulkan_bindings_destroy(device, &self->bindings);
    host_buffer_release(&self->vertices, &self->gpu);
    host_buffer_release(&self->indices, &self->gpu);
    host_buffer_release(&self->matrices, &self->gpu);
    host_buffer_release(&self->every_id, &self->gpu);
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        vulkan_target_destroy(&self->targets[viewer]);
    cullis_vulkan_destroy(self->backend);
    vulkan_close(&self->gpu);
}

int main(void)
{
    static game player = {.outbox = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER}};
    static renderer self = {.buckets = player.world.buckets};
    const char *reason =
        vulkan_open(&self.gpu, (vulkan_wishes){.frames_in_flight = FRAMES_IN_FLIGHT, .validate = true});
    if (reason || !self.gpu.has_statistics) {
        fprintf(stderr, "cannot use Vulkan: %s\n", reason ? reason : "the device cannot count triangles");
        vulkan_close(&self.gpu);
        return EXIT_NO_DEVICE;
    }
    if (!load(&self))
        return EXIT_FAILURE;
    depot_create(&player.world);

    const cullis_method methods[] = {CULLIS_METHOD_FRUSTUM, CULLIS_METHOD_AUTO, CULLIS_METHOD_SOFTWARE,
                                     CULLIS_METHOD_HZB, CULLIS_METHOD_QUERIES};
    outcome sums[5][VIEWER_COUNT] = {0};
    bool passed = true;
    for (int i = 0; i < (self.gpu.features.conditional_rendering ? 5 : 4); i++) {
        play(&self, &player, methods[i], sums[i]);
        passed &= judge("camera", methods[i], sums[i][EYE], sums[0][EYE]);
        passed &= judge("shadow", methods[i], sums[i][SUN], sums[0][SUN]);
    }
    depot_destroy(&player.world);
    unload(&self);
    return passed && !self.gpu.complaints ? EXIT_SUCCESS : EXIT_FAILURE;
}
