#include "engine.h"

#include <pthread.h>

enum { EARLY_PASS, LATE_PASS, PASSES, SLOTS = CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT };

static struct {
    VkRenderPass passes[PASSES];
    VkFramebuffer framebuffers[PASSES];
    VkPipeline prepasses[PASSES], g_buffer;
    cullis_handle test_pass;
    VkCommandPool pools[1 + ENGINE_VIEWS]; /* the render thread's, and then each helper's */
    VkCommandBuffer commands[1 + ENGINE_VIEWS][SLOTS];
} engine;

/* One view, as one thread draws it. */
typedef struct view_job {
    cullis_frame *frame;
    host_state state;
    cullis_viewport viewport;
    VkCommandBuffer commands;
    VkPipeline pipeline;
    cullis_result result;
} view_job;

static VkRenderPass create_pass(int pass, VkSampleCountFlagBits samples)
{
    const VkImageLayout read = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
    const VkImageLayout painted = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentLoadOp clear = VK_ATTACHMENT_LOAD_OP_CLEAR, no_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    const VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE, no_store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    const VkAttachmentDescription attachments[] = {
        {0, VK_FORMAT_D32_SFLOAT, samples, pass == EARLY_PASS ? clear : VK_ATTACHMENT_LOAD_OP_LOAD, store, no_load,
         no_store, pass == EARLY_PASS ? VK_IMAGE_LAYOUT_UNDEFINED : read, read},
        {0, VK_FORMAT_R8G8B8A8_UNORM, samples, clear, store, no_load, no_store, VK_IMAGE_LAYOUT_UNDEFINED, painted}};
    const VkSubpassDescription subpasses[] = {
        {.pDepthStencilAttachment = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}},
        {.colorAttachmentCount = pass == LATE_PASS,
         .pColorAttachments = &(VkAttachmentReference){1, painted},
         .pDepthStencilAttachment = &(VkAttachmentReference){0, read}}};

    const VkPipelineStageFlags tests =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags written = VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags tested = written | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    const VkAccessFlags colour = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const VkSubpassDependency dependencies[] = {{VK_SUBPASS_EXTERNAL, 0, compute | tests, tests, written, tested, 0},
                                                {VK_SUBPASS_EXTERNAL, 1, output, output, colour, colour, 0},
                                                {0, 1, tests, tests, written, tested, 0},
                                                {1, VK_SUBPASS_EXTERNAL, tests | output, compute | output,
                                                 written | colour, VK_ACCESS_SHADER_READ_BIT | colour, 0}};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = pass == LATE_PASS ? 2 : 1,
                                         .pAttachments = attachments,
                                         .subpassCount = COUNT_OF(subpasses),
                                         .pSubpasses = subpasses,
                                         .dependencyCount = COUNT_OF(dependencies),
                                         .pDependencies = dependencies};
    VkRenderPass made;
    MUST(vkCreateRenderPass(vulkan_host.gpu.device, &info, NULL, &made));
    return made;
}

static void create_commands(void)
{
    VkDevice device = vulkan_host.gpu.device;
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, vulkan_host.gpu.family};
    for (int i = 0; i <= ENGINE_VIEWS; i++) {
        MUST(vkCreateCommandPool(device, &pool, NULL, &engine.pools[i]));
        const VkCommandBufferAllocateInfo info = {
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, engine.pools[i],
            i ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY, SLOTS};
        MUST(vkAllocateCommandBuffers(device, &info, engine.commands[i]));
    }
}

void engine_create(void)
{
    VkDevice device = vulkan_host.gpu.device;
    const vulkan_target *target = &vulkan_host.target;
    const VkSampleCountFlagBits samples = (VkSampleCountFlagBits)target->desc.samples;
    vulkan_host.pass = (host_pass){.depth_range = studio.camera.depth_range, .flipped = studio.image.flipped};
    const host_state state = studio_state_for(TWO_SIDED);
    pipeline_recipe recipe = vulkan_host_recipe(&state);
    for (int pass = 0; pass < PASSES; pass++) {
        engine.passes[pass] = create_pass(pass, samples);
        const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              .renderPass = engine.passes[pass],
                                              .attachmentCount = pass == LATE_PASS ? 2 : 1,
                                              .pAttachments = (VkImageView[]){target->depth.view, target->colour.view},
                                              .width = WIDTH,
                                              .height = HEIGHT,
                                              .layers = 1};
        MUST(vkCreateFramebuffer(device, &info, NULL, &engine.framebuffers[pass]));
        engine.prepasses[pass] =
            vulkan_pipeline(device, &recipe, (cullis_vulkan_pass_desc){engine.passes[pass], .samples = samples});
    }
    recipe.writes_depth = false;
    recipe.depth_test = studio.camera.reversed_z ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    engine.g_buffer =
        vulkan_pipeline(device, &recipe, (cullis_vulkan_pass_desc){engine.passes[LATE_PASS], 1, 1, .samples = samples});
    const cullis_vulkan_pass_desc test = {engine.passes[EARLY_PASS], .subpass = 1, .samples = samples};
    assert_ok(cullis_vulkan_create_pass(studio.real_backend, &test, &engine.test_pass));
    create_commands();
}

void engine_destroy(void)
{
    VkDevice device = vulkan_host.gpu.device;
    for (int i = 0; i <= ENGINE_VIEWS; i++)
        vkDestroyCommandPool(device, engine.pools[i], NULL);
    cullis_vulkan_destroy_pass(studio.real_backend, engine.test_pass);
    vkDestroyPipeline(device, engine.g_buffer, NULL);
    for (int pass = 0; pass < PASSES; pass++) {
        vkDestroyPipeline(device, engine.prepasses[pass], NULL);
        vkDestroyFramebuffer(device, engine.framebuffers[pass], NULL);
        vkDestroyRenderPass(device, engine.passes[pass], NULL);
    }
}

static cullis_binding bind_bucket(void *user, uint32_t bucket UNUSED)
{
    const view_job *job = user;
    vulkan_host_bind(job->commands, job->pipeline, &job->state, &job->viewport);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void draw_phase(view_job *job, cullis_phase phase)
{
    const cullis_drawer drawer = {.bind = bind_bucket, .user = job, .commands = job->commands};
    if (job->result == CULLIS_OK)
        job->result = cullis_frame_draw(job->frame, phase, &drawer);
}

static void *record_g_buffer(void *job)
{
    VkCommandBuffer commands = ((view_job *)job)->commands;
    const VkCommandBufferInheritanceInfo inherited = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                      .renderPass = engine.passes[LATE_PASS], .subpass = 1};
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &inherited};
    MUST(vkBeginCommandBuffer(commands, &info));
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
        draw_phase(job, phase);
    MUST(vkEndCommandBuffer(commands));
    return NULL;
}

static void record_prepass(VkCommandBuffer commands, int pass, view_job jobs[ENGINE_VIEWS])
{
    const VkClearValue values[] = {{.depthStencil = {studio.camera.reversed_z ? 0 : 1, 0}}, {.color = {{0}}}};
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        NULL,
                                        engine.passes[pass],
                                        engine.framebuffers[pass],
                                        {{0, 0}, {WIDTH, HEIGHT}},
                                        2,
                                        values};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    for (view_job *job = jobs; job < jobs + ENGINE_VIEWS; job++) {
        job->pipeline = engine.prepasses[pass];
        draw_phase(job, pass == EARLY_PASS ? CULLIS_EARLY : CULLIS_LATE);
    }
    vkCmdNextSubpass(commands,
                     pass == EARLY_PASS ? VK_SUBPASS_CONTENTS_INLINE : VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
}

static void record_on_threads(VkCommandBuffer commands, uint32_t slot, view_job jobs[ENGINE_VIEWS])
{
    pthread_t threads[ENGINE_VIEWS];
    for (int i = 0; i < ENGINE_VIEWS; i++) {
        jobs[i].commands = engine.commands[1 + i][slot];
        jobs[i].pipeline = engine.g_buffer;
        assert_ok(pthread_create(&threads[i], NULL, record_g_buffer, &jobs[i]));
    }
    for (int i = 0; i < ENGINE_VIEWS; i++)
        assert_ok(pthread_join(threads[i], NULL));
    for (int i = 0; i < ENGINE_VIEWS; i++) {
        assert_ok(jobs[i].result);
        vkCmdExecuteCommands(commands, 1, &jobs[i].commands);
    }
}

void engine_record(uint32_t number, cullis_frame *const frames[ENGINE_VIEWS], const cullis_camera cameras[ENGINE_VIEWS])
{
    uint32_t slot = number % vulkan_host.gpu.wishes.frames_in_flight;
    VkCommandBuffer commands = engine.commands[0][slot];
    MUST(vkBeginCommandBuffer(commands,
                              &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    assert_ok(cullis_vulkan_begin_frame(studio.real_backend));
    view_job jobs[ENGINE_VIEWS];
    for (uint32_t i = 0; i < ENGINE_VIEWS; i++) {
        studio.camera = cameras[i];
        jobs[i] = (view_job){.frame = frames[i],
                             .state = studio_state_for(TWO_SIDED),
                             .viewport = {i * ENGINE_WIDTH, 0, ENGINE_WIDTH, HEIGHT, studio.image.flipped, 0, 1},
                             .commands = commands};
        assert_ok(cullis_frame_prepare(frames[i], commands));
    }

    /* The viewport that is left is the second view's, so the first one's proxies must not use it. */
    record_prepass(commands, EARLY_PASS, jobs);
    for (uint32_t i = 0; i < ENGINE_VIEWS; i++) {
        cullis_depth_image depth = studio_depth_image();
        depth.x = i * ENGINE_WIDTH;
        depth.pass = engine.test_pass;
        assert_ok(cullis_frame_test(frames[i], &depth, commands));
    }
    vkCmdEndRenderPass(commands);
    for (int i = 0; i < ENGINE_VIEWS; i++)
        assert_ok(cullis_frame_resolve(frames[i], commands));

    record_prepass(commands, LATE_PASS, jobs);
    record_on_threads(commands, slot, jobs);
    vkCmdEndRenderPass(commands);
    MUST(vkEndCommandBuffer(commands));
}

void engine_run(uint32_t number)
{
    const vulkan_device *gpu = &vulkan_host.gpu;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &engine.commands[0][number % gpu->wishes.frames_in_flight]};
    MUST(vkQueueSubmit(gpu->queue, 1, &info, VK_NULL_HANDLE));
    vulkan_wait(gpu);
}
