/* The backend's life, and its count of the host's frames. */
#include "backend/vulkan/backend.h"

#include "base/maths.h"

enum {
    DEFAULT_ID_BINDING = 15, /* the last that every device has */
    DEFAULT_DIRECT_OBJECTS = 1 << 18,
    MAX_DIRECT_OBJECTS = 1 << 26, /* as many as a scene can have */
    /* Room for a few views, so that the tables do not grow while the first frames are in flight. */
    FIRST_BUFFERS = 64,
    FIRST_PAGES = 2 * CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT
};

/* The backend does not submit, so a fence is the number of the frame that it was made in. */
static cullis_result create_fence(void *self, void *commands, cullis_handle *fence)
{
    (void)commands;
    *fence = ((const vulkan_backend *)self)->frame;
    return CULLIS_OK;
}

static void destroy_fence(void *self, cullis_handle fence)
{
    (void)self;
    (void)fence;
}

static bool fence_passed(void *self, cullis_handle fence)
{
    return frame_is_over(self, fence);
}

static const cullis_backend_calls entries = {
    .create_buffer = cullis_vulkan_create_buffer,
    .destroy_buffer = cullis_vulkan_destroy_buffer,
    .upload = cullis_vulkan_upload,
    .create_fence = create_fence,
    .destroy_fence = destroy_fence,
    .fence_passed = fence_passed,
    .create_queries = cullis_vulkan_create_queries,
    .destroy_queries = cullis_vulkan_destroy_pool,
    .reset_queries = cullis_vulkan_reset_queries,
    .run_queries = cullis_vulkan_run_queries,
    .resolve_queries = cullis_vulkan_resolve_queries,
    .poll_queries = cullis_vulkan_poll_queries,
    .begin_condition = cullis_vulkan_begin_condition,
    .end_condition = cullis_vulkan_end_condition,
    .draw = cullis_vulkan_draw,
    .create_storage = cullis_vulkan_create_storage,
    .load_shader = cullis_vulkan_load_shader,
    .compute = cullis_vulkan_compute,
    .copy = cullis_vulkan_copy,
    .read = cullis_vulkan_read,
    .create_timers = cullis_vulkan_create_timers,
    .destroy_timers = cullis_vulkan_destroy_pool,
    .reset_timers = cullis_vulkan_reset_timers,
    .write_timer = cullis_vulkan_write_timer,
    .poll_timers = cullis_vulkan_poll_timers,
};

static bool can_be_sampled(VkImageLayout layout)
{
    switch (layout) {
    case VK_IMAGE_LAYOUT_GENERAL:
    case VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL:
    case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL:
    case VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL:
    case VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL:
    case VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL:
        return true;
    default:
        return false;
    }
}

static const char *desc_fault(const cullis_vulkan_desc *desc)
{
    if (!desc->get_device_proc_addr || !desc->device)
        return desc->device ? "get_device_proc_addr is null" : "device is null";
    if (!desc->properties || !desc->memory_properties)
        return desc->properties ? "memory_properties is null" : "properties is null";
    if (!desc->frames_in_flight || desc->frames_in_flight > CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT)
        return "frames_in_flight must be from 1 to CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT";
    if (desc->timestamp_bits > 64)
        return "timestamp_bits is over 64";
    if (desc->id_binding >= desc->properties->limits.maxVertexInputBindings)
        return "id_binding must be below maxVertexInputBindings";
    if (desc->depth_layout && !can_be_sampled(desc->depth_layout))
        return "depth_layout is not one in which a shader can read depth";
    if (desc->direct_objects > MAX_DIRECT_OBJECTS)
        return "direct_objects is over 2^26";
    if (!desc->memory.allocate != !desc->memory.free)
        return "memory.allocate and memory.free must be given together";
    return NULL;
}

static cullis_result set_up(vulkan_backend *self, const cullis_vulkan_desc *desc)
{
    const VkPhysicalDeviceLimits *limits = &desc->properties->limits;
    cullis_vulkan_desc *host = &self->host;
    host->properties = NULL;
    host->memory_properties = NULL;
    host->id_binding = host->id_binding ? host->id_binding : DEFAULT_ID_BINDING;
    host->direct_objects = host->direct_objects ? host->direct_objects : DEFAULT_DIRECT_OBJECTS;
    host->depth_layout = host->depth_layout ? host->depth_layout : VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
    self->memory_types = *desc->memory_properties;
    self->is_lavapipe = desc->properties->vendorID == VK_VENDOR_ID_MESA;
    self->max_draw_count = host->features.multi_draw_indirect ? MAX(limits->maxDrawIndirectCount, 1) : 1;
    self->timestamp_period = limits->timestampPeriod;

    const cullis_capabilities capabilities = {
        .queries = true,
        .conditions = host->features.conditional_rendering,
        .indirect = true,
        .direct = true,
        .max_storage = MIN(limits->maxStorageBufferRange, 1u << 30), /* the least maxMemoryAllocationSize */
        .timers = host->timestamp_bits > 0,
        .needs_commands = true,
        .needs_pass = true,
        .direct_limit = host->direct_objects,
        .zero_first_instance = !host->features.draw_indirect_first_instance};
    self->table = (cullis_backend){&entries, self, capabilities};

    if (!RESERVE(&host->hooks, self->buffers, FIRST_BUFFERS) || !RESERVE(&host->hooks, self->pages, FIRST_PAGES))
        return CULLIS_ERROR_MEMORY;
    cullis_result result = cullis_vulkan_create_layouts(self);
    return result != CULLIS_OK ? result : cullis_vulkan_create_numbers(self);
}

static void pass_frames(vulkan_backend *self, uint32_t count)
{
    self->frame += count;
    cullis_vulkan_sweep_buffers(self);
    cullis_vulkan_sweep_pools(self);
}

static void tear_down(vulkan_backend *self)
{
    const cullis_hooks hooks = self->host.hooks;
    pass_frames(self, self->host.frames_in_flight);
    cullis_vulkan_free(self, &self->numbers);
    cullis_vulkan_destroy_sets(self);
    cullis_vulkan_destroy_layouts(self);
    RELEASE(&hooks, self->buffers);
    RELEASE(&hooks, self->pages);
    cullis_free(&hooks, self, 1, sizeof *self);
}

cullis_result cullis_vulkan_create(const cullis_vulkan_desc *desc, cullis_backend **backend)
{
    if (!desc)
        return CULLIS_ERROR_ARGUMENT;
    const char *fault = backend ? desc_fault(desc) : "backend is null";
    if (fault)
        return cullis_fail(&desc->hooks, CULLIS_ERROR_ARGUMENT, fault);
    if (desc->properties->apiVersion < VK_API_VERSION_1_2)
        return cullis_fail(&desc->hooks, CULLIS_ERROR_UNSUPPORTED, "properties.apiVersion is below 1.2");
    vulkan_calls vk = {0};
    cullis_result result = cullis_check_hooks(&desc->hooks);
    if (result == CULLIS_OK)
        result = cullis_vulkan_load(&vk, desc);
    if (result != CULLIS_OK)
        return result;

    vulkan_backend *self = cullis_allocate(&desc->hooks, 1, sizeof *self);
    if (!self)
        return CULLIS_ERROR_MEMORY;
    *self = (vulkan_backend){.vk = vk, .host = *desc, .frame = 1};
    result = set_up(self, desc);
    if (result == CULLIS_OK)
        *backend = &self->table;
    else
        tear_down(self);
    return result;
}

void cullis_vulkan_destroy(cullis_backend *backend)
{
    if (backend)
        tear_down(backend->self);
}

cullis_result cullis_vulkan_begin_frame(cullis_backend *backend)
{
    if (!backend)
        return CULLIS_ERROR_ARGUMENT;
    pass_frames(backend->self, 1);
    return CULLIS_OK;
}
