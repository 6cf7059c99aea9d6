/* What the backend makes of the host's descriptors, and of devices that have less than this one. */
#include "saboteur.h"
#include "street.h"

static const cullis_view_settings queries = {.method = CULLIS_METHOD_QUERIES}, hzb = {.method = CULLIS_METHOD_HZB};

static cullis_vulkan_desc sound_desc(void)
{
    cullis_vulkan_desc desc = vulkan_backend_desc(&vulkan_host.gpu);
    desc.hooks = heap_hooks(&studio.heap);
    saboteur_step_in(&desc);
    return desc;
}

static void free_nothing(void *user UNUSED, const cullis_vulkan_block *block UNUSED)
{
}

#define assert_refused_with(change, result, words)                                                                     \
    do {                                                                                                               \
        cullis_vulkan_desc desc = sound_desc();                                                                        \
        cullis_backend *backend = NULL;                                                                                \
        (change);                                                                                                      \
        assert_fails_with(&studio.heap, cullis_vulkan_create(&desc, &backend), result, words);                         \
        assert_null(backend);                                                                                          \
    } while (0)

TEST(a_bad_descriptor_or_a_lacking_device_is_refused_by_name)
{
    VkPhysicalDeviceProperties old = vulkan_host.gpu.properties;
    old.apiVersion = VK_API_VERSION_1_1;
    assert_refused_with(desc.get_device_proc_addr = NULL, ARGUMENT, "get_device_proc_addr");
    assert_refused_with(desc.device = NULL, ARGUMENT, "device is");
    assert_refused_with(desc.properties = NULL, ARGUMENT, "properties");
    assert_refused_with(desc.memory_properties = NULL, ARGUMENT, "memory_properties");
    assert_refused_with(desc.frames_in_flight = 0, ARGUMENT, "frames_in_flight");
    assert_refused_with(desc.frames_in_flight = CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT + 1, ARGUMENT, "frames_in_flight");
    assert_refused_with(desc.timestamp_bits = 65, ARGUMENT, "timestamp_bits");
    assert_refused_with(desc.id_binding = old.limits.maxVertexInputBindings, ARGUMENT, "id_binding");
    assert_refused_with(desc.depth_layout = VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL, ARGUMENT, "depth_layout");
    assert_refused_with(desc.direct_objects = UINT32_MAX, ARGUMENT, "direct_objects");
    assert_refused_with(desc.memory.free = free_nothing, ARGUMENT, "memory.allocate");
    assert_refused_with(desc.hooks.free = NULL, ARGUMENT, "hooks.allocate");
    assert_refused_with(desc.properties = &old, UNSUPPORTED, "apiVersion");
    assert_refused_with(saboteur.missing = "vkCmdDraw", UNSUPPORTED, "get_device_proc_addr");
    assert_refused_with(saboteur.missing = "vkCmdDrawIndexedIndirectCount", UNSUPPORTED, "draw_indirect_count");
    assert_refused_with(saboteur.missing = "vkCmdEndConditionalRenderingEXT", UNSUPPORTED, "conditional_rendering");
    const cullis_vulkan_desc desc = sound_desc();
    assert_fails_with(&studio.heap, cullis_vulkan_create(&desc, NULL), ARGUMENT, "backend");
    assert_int_equal(cullis_vulkan_create(NULL, NULL), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_vulkan_begin_frame(NULL), CULLIS_ERROR_ARGUMENT);
    cullis_vulkan_destroy(NULL);
}

static void assert_pass_refused(cullis_vulkan_pass_desc desc, const char *words)
{
    cullis_handle pass = 0;
    assert_fails_with(&studio.heap, cullis_vulkan_create_pass(studio.real_backend, &desc, &pass), ARGUMENT, words);
    assert_int_equal(pass, 0);
}

TEST(a_bad_pass_is_refused_by_name)
{
    VkRenderPass real = vulkan_host.target.passes[0];
    VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
    assert_pass_refused((cullis_vulkan_pass_desc){0}, "render_pass");
    assert_pass_refused((cullis_vulkan_pass_desc){.render_pass = real, .rendering = &rendering}, "render_pass");
    assert_pass_refused((cullis_vulkan_pass_desc){.render_pass = real, .colour_count = 33}, "colour");
    assert_pass_refused((cullis_vulkan_pass_desc){.render_pass = real, .samples = 3}, "samples");
    assert_pass_refused((cullis_vulkan_pass_desc){.rendering = &rendering}, "depth attachment");
    rendering.depthAttachmentFormat = VK_FORMAT_D32_SFLOAT;
    rendering.viewMask = 3;
    assert_pass_refused((cullis_vulkan_pass_desc){.rendering = &rendering}, "viewMask");
    assert_fails_with(&studio.heap, cullis_vulkan_create_pass(studio.real_backend, NULL, NULL), ARGUMENT, "desc");
    cullis_vulkan_destroy_pass(studio.real_backend, 0);
}

static cullis_binding bind_nothing(void *user UNUSED, uint32_t bucket UNUSED)
{
    return CULLIS_SKIP_BUCKET;
}

TEST(a_call_without_its_command_buffer_or_its_pass_is_refused_and_can_be_made_again)
{
    test_heap *heap = &studio.heap;
    street_check(queries);
    cullis_depth_image depth = studio_depth_image();
    cullis_frame *frame = studio_cull();
    void *commands = host_begin_commands();
    assert_fails_with(heap, cullis_frame_prepare(frame, NULL), ARGUMENT, "commands");
    assert_ok(cullis_frame_prepare(frame, commands));
    studio_begin_pass(KEEP_NOTHING);
    assert_fails_with(heap, cullis_frame_draw(frame, CULLIS_EARLY, &(cullis_drawer){.bind = bind_nothing}), ARGUMENT,
                      "commands");
    assert_fails_with(heap, cullis_frame_test(frame, &depth, NULL), ARGUMENT, "commands");
    assert_fails_with(heap, cullis_frame_test(frame, NULL, commands), ARGUMENT, "depth.pass");
    assert_ok(cullis_frame_test(frame, &(cullis_depth_image){.pass = depth.pass}, commands));
    host_end_pass();
    assert_fails_with(heap, cullis_frame_resolve(frame, NULL), ARGUMENT, "commands");
    assert_ok(cullis_frame_resolve(frame, commands));
    assert_fails_with(heap, cullis_frame_begin_condition(frame, 1, NULL), ARGUMENT, "commands");
    host_submit();
    cullis_frame_release(frame);
}

static void drop_features(cullis_vulkan_desc *desc)
{
    saboteur_step_in(desc);
    desc->features = (cullis_vulkan_features){0};
    desc->timestamp_bits = 0;
}

TEST(with_no_feature_only_conditions_are_refused_and_auto_never_asks_for_them)
{
    street_renew_backend(drop_features);
    street_check(hzb);
    assert_int_equal(saboteur.most_draws, 1);
    street_check((cullis_view_settings){.method = CULLIS_METHOD_QUERIES, .queries.lagged = true, .statistics = true});
    assert_int_equal(studio.counters.stages.gpu_age, 0);
    assert_fails_with(&studio.heap, cullis_view_configure(studio.view, &queries), UNSUPPORTED, "conditional");

    /* With no occluder and no indirect drawing, `auto` takes `queries` if it can. */
    studio.drawing = CULLIS_DRAWING_INSTANCED;
    for (int conditions = 0; conditions < 2; conditions++) {
        street_renew_backend(conditions ? NULL : drop_features);
        assert_ok(cullis_view_configure(studio.view, &(cullis_view_settings){0}));
        for (int frame = 0; frame < 3; frame++)
            studio_draw(studio_cull());
        assert_int_equal(studio.counters.method, conditions ? CULLIS_METHOD_QUERIES : CULLIS_METHOD_FRUSTUM);
    }
}

/* The validation layer follows neither kind of read. */
TEST(copies_are_made_visible_to_conditions_and_to_the_cpu)
{
    const VkAccessFlags both = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_CONDITIONAL_RENDERING_READ_BIT_EXT;
    street_renew_backend(saboteur_step_in);
    street_check(queries);
    assert_int_equal(saboteur.reach & both, both);
    street_check((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true});
    assert_int_equal(saboteur.reach & both, VK_ACCESS_HOST_READ_BIT);
}

static void limit_draws(cullis_vulkan_desc *desc)
{
    static VkPhysicalDeviceProperties limited;
    saboteur_step_in(desc);
    limited = *desc->properties;
    limited.limits.maxDrawIndirectCount = 2;
    desc->properties = &limited;
}

TEST(a_list_longer_than_one_call_takes_is_split)
{
    street_renew_backend(limit_draws);
    street_check(hzb); /* a crate has three clusters */
    assert_int_equal(saboteur.most_draws, 2);
}

/* Each run of the conformance suite on lavapipe takes the other way. */
static void hide_driver(cullis_vulkan_desc *desc)
{
    static VkPhysicalDeviceProperties other;
    other = *desc->properties;
    other.vendorID = 0;
    desc->properties = &other;
    desc->features.draw_indirect_count = false;
}

TEST(the_shaders_are_right_as_other_drivers_get_them)
{
    street_renew_backend(hide_driver);
    street_check(hzb);
}

enum { PROTECTED, VIDEO, NOT_COHERENT, SYSTEM, CACHED, WINDOW, TYPE_COUNT };

static void use_discrete_memory(cullis_vulkan_desc *desc)
{
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    static VkPhysicalDeviceMemoryProperties card;
    card = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = TYPE_COUNT,
        .memoryTypes = {[PROTECTED] = {local | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0},
                        [VIDEO] = {local, 0},
                        [NOT_COHERENT] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                        [SYSTEM] = {mappable, 1},
                        [CACHED] = {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                        [WINDOW] = {local | mappable, 0}},
        .memoryHeapCount = 2,
        .memoryHeaps = {{1 << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {1 << 30, 0}}};
    saboteur_step_in(desc);
    desc->memory_properties = &card;
}

TEST(each_buffer_gets_the_memory_that_suits_it_or_else_any_that_will_do)
{
    street_renew_backend(use_discrete_memory);
    street_check(queries);
    assert_int_equal(saboteur.used_types, 1 << VIDEO | 1 << SYSTEM | 1 << CACHED);
    saboteur = (struct saboteur){.full_types = 1 << VIDEO | 1 << WINDOW | 1 << CACHED};
    street_check(queries);
    assert_int_equal(saboteur.used_types, 1 << NOT_COHERENT | 1 << SYSTEM); /* the first only for the GPU's own */
}

static struct {
    host_buffer whole; /* for its mapped memory */
    VkDeviceSize used;
    uint32_t blocks, misalignment;
} arena;

static bool allocate_block(void *user, const VkMemoryRequirements *requirements, VkMemoryPropertyFlags required,
                           VkMemoryPropertyFlags preferred UNUSED, cullis_vulkan_block *block)
{
    VkDeviceSize offset = (arena.used / requirements->alignment + 1) * requirements->alignment + arena.misalignment;
    assert_true(user == &arena && offset + requirements->size <= arena.whole.size);
    arena.used = offset + requirements->size;
    char *bytes = memset((char *)arena.whole.bytes + offset, 0xa5, requirements->size);
    *block = (cullis_vulkan_block){arena.whole.memory, offset,
                                   required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT ? bytes : NULL, &arena.blocks};
    arena.blocks++;
    return true;
}

static void free_block(void *user UNUSED, const cullis_vulkan_block *block)
{
    --*(uint32_t *)block->allocation;
}

static void use_arena(cullis_vulkan_desc *desc)
{
    saboteur_step_in(desc);
    desc->memory = (cullis_vulkan_memory){allocate_block, free_block, &arena};
}

TEST(the_hosts_memory_serves_whatever_it_held_before)
{
    host_buffer_reserve(&arena.whole, &vulkan_host.gpu, 8 << 20);
    street_renew_backend(use_arena);
    street_check(queries);
    street_check((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true, .batch_capacity = 100});
    assert_true(arena.blocks > 1 && !saboteur.used_types);
    street_renew_backend(NULL);
    arena.misalignment = 1;
    assert_refused_with(use_arena(&desc), ARGUMENT, "misaligned");
    assert_int_equal(arena.blocks, 0);
    host_buffer_release(&arena.whole, &vulkan_host.gpu);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(a_bad_descriptor_or_a_lacking_device_is_refused_by_name),
    WORLD_CASE(a_bad_pass_is_refused_by_name),
    WORLD_CASE(a_call_without_its_command_buffer_or_its_pass_is_refused_and_can_be_made_again),
    WORLD_CASE(with_no_feature_only_conditions_are_refused_and_auto_never_asks_for_them),
    WORLD_CASE(copies_are_made_visible_to_conditions_and_to_the_cpu),
    WORLD_CASE(a_list_longer_than_one_call_takes_is_split),
    WORLD_CASE(the_shaders_are_right_as_other_drivers_get_them),
    WORLD_CASE(each_buffer_gets_the_memory_that_suits_it_or_else_any_that_will_do),
    WORLD_CASE(the_hosts_memory_serves_whatever_it_held_before),
};
const suite device_suite = {"device", cases, COUNT_OF(cases), NULL};
