#include "vulkan/target.h"

static const VkFormat COLOUR_FORMAT = VK_FORMAT_R8G8B8A8_UNORM, DEPTH_FORMAT = VK_FORMAT_D32_SFLOAT;

typedef struct image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} image_use;

static const image_use COLOUR_DRAWN = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                       VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                       VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
static const image_use DEPTH_DRAWN = {
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
static const image_use DEPTH_READ_BY_CULLIS = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL,
                                               VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
static const image_use COPIED_FROM = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                      VK_ACCESS_TRANSFER_READ_BIT};
static const image_use COPIED_TO = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_ACCESS_TRANSFER_WRITE_BIT};

/* Unless `kept`, what the image held is lost. */
static void hand_over(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, image_use from, image_use to,
                      bool kept)
{
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = from.access,
                                          .dstAccessMask = to.access,
                                          .oldLayout = kept ? from.layout : VK_IMAGE_LAYOUT_UNDEFINED,
                                          .newLayout = to.layout,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = {aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, from.stages, to.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static vulkan_image create_image(const vulkan_target *self, VkImageAspectFlags aspect, uint32_t samples)
{
    VkDevice device = self->gpu->device;
    bool is_depth = aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = is_depth ? DEPTH_FORMAT : COLOUR_FORMAT,
        .extent = {self->desc.width, self->desc.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = (VkSampleCountFlagBits)samples,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 (is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
                           : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)};
    vulkan_image made;
    VkMemoryRequirements requirements;
    MUST(vkCreateImage(device, &info, NULL, &made.image));
    vkGetImageMemoryRequirements(device, made.image, &requirements);
    made.memory = vulkan_allocate(self->gpu, &requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    MUST(vkBindImageMemory(device, made.image, made.memory, 0));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = made.image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = info.format,
                                        .subresourceRange = {aspect, 0, 1, 0, 1}};
    MUST(vkCreateImageView(device, &view, NULL, &made.view));
    return made;
}

static void destroy_image(VkDevice device, const vulkan_image *image)
{
    vkDestroyImageView(device, image->view, NULL);
    vkDestroyImage(device, image->image, NULL);
    vkFreeMemory(device, image->memory, NULL);
}

static VkAttachmentLoadOp load_op(bool clear)
{
    return clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
}

static VkAttachmentDescription attachment(const vulkan_target *self, VkFormat format, VkImageLayout layout, bool clear)
{
    return (VkAttachmentDescription){.format = format,
                                     .samples = (VkSampleCountFlagBits)self->desc.samples,
                                     .loadOp = load_op(clear),
                                     .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                     .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                     .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                     .initialLayout = layout,
                                     .finalLayout = layout};
}

static void create_passes(vulkan_target *self)
{
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &(VkAttachmentReference){0, COLOUR_DRAWN.layout},
                                          .pDepthStencilAttachment = &(VkAttachmentReference){1, DEPTH_DRAWN.layout}};
    for (int clear = 0; clear < 2; clear++) {
        const VkAttachmentDescription attachments[] = {attachment(self, COLOUR_FORMAT, COLOUR_DRAWN.layout, clear),
                                                       attachment(self, DEPTH_FORMAT, DEPTH_DRAWN.layout, clear)};
        const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                             .attachmentCount = 2,
                                             .pAttachments = attachments,
                                             .subpassCount = 1,
                                             .pSubpasses = &subpass};
        MUST(vkCreateRenderPass(self->gpu->device, &info, NULL, &self->passes[clear]));
    }
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = self->passes[0],
                                          .attachmentCount = 2,
                                          .pAttachments = (VkImageView[]){self->colour.view, self->depth.view},
                                          .width = self->desc.width,
                                          .height = self->desc.height,
                                          .layers = 1};
    MUST(vkCreateFramebuffer(self->gpu->device, &info, NULL, &self->framebuffer));
}

bool vulkan_target_create(vulkan_target *self, const vulkan_device *gpu, cullis_backend *backend,
                          vulkan_target_desc desc)
{
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    desc.samples = desc.samples ? desc.samples : 1;
    if (!desc.viewport.width)
        desc.viewport = (cullis_viewport){0, 0, desc.width, desc.height, desc.viewport.flipped, 0, 1};
    if (desc.width > limits->maxFramebufferWidth || desc.height > limits->maxFramebufferHeight ||
        !(desc.samples & limits->framebufferColorSampleCounts & limits->sampledImageDepthSampleCounts))
        return false;
    *self = (vulkan_target){.gpu = gpu, .backend = backend, .desc = desc};
    self->colour = create_image(self, VK_IMAGE_ASPECT_COLOR_BIT, desc.samples);
    self->depth = create_image(self, VK_IMAGE_ASPECT_DEPTH_BIT, desc.samples);
    if (desc.samples > 1)
        self->resolved = create_image(self, VK_IMAGE_ASPECT_COLOR_BIT, 1);
    if (!gpu->wishes.dynamic_rendering)
        create_passes(self);
    const cullis_vulkan_pass_desc pass = vulkan_target_pass(self);
    if (cullis_vulkan_create_pass(backend, &pass, &self->cullis_pass) == CULLIS_OK)
        return true;
    vulkan_target_destroy(self);
    return false;
}

void vulkan_target_destroy(vulkan_target *self)
{
    if (!self->gpu)
        return;
    VkDevice device = self->gpu->device;
    vulkan_wait(self->gpu);
    cullis_vulkan_destroy_pass(self->backend, self->cullis_pass);
    host_buffer_release(&self->read_back, self->gpu);
    vkDestroyFramebuffer(device, self->framebuffer, NULL);
    for (int i = 0; i < 2; i++)
        vkDestroyRenderPass(device, self->passes[i], NULL);
    destroy_image(device, &self->colour);
    destroy_image(device, &self->depth);
    destroy_image(device, &self->resolved);
    *self = (vulkan_target){0};
}

cullis_vulkan_pass_desc vulkan_target_pass(const vulkan_target *self)
{
    static const VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                            .colorAttachmentCount = 1,
                                                            .pColorAttachmentFormats = &COLOUR_FORMAT,
                                                            .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    return (cullis_vulkan_pass_desc){.render_pass = self->passes[0],
                                     .colour_count = 1,
                                     .rendering = self->passes[0] ? NULL : &rendering,
                                     .samples = (VkSampleCountFlagBits)self->desc.samples};
}

cullis_depth_image vulkan_target_depth(const vulkan_target *self)
{
    const cullis_viewport *viewport = &self->desc.viewport;
    return (cullis_depth_image){.image = (cullis_handle)self->depth.view,
                                .sample_count = self->desc.samples,
                                .x = viewport->x,
                                .y = viewport->y,
                                .flipped = viewport->flipped,
                                .min_depth = viewport->min_depth,
                                .max_depth = viewport->max_depth,
                                .pass = self->cullis_pass};
}

static VkRenderingAttachmentInfo rendered(VkImageView view, VkImageLayout layout, bool clear, VkClearValue value)
{
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = view,
                                       .imageLayout = layout,
                                       .loadOp = load_op(clear),
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = value};
}

void vulkan_target_begin(const vulkan_target *self, VkCommandBuffer commands, bool clear)
{
    const VkRect2D area = {.extent = {self->desc.width, self->desc.height}};
    const VkClearValue values[] = {{.color = {{0}}}, {.depthStencil = {self->desc.reversed_z ? 0 : 1, 0}}};
    hand_over(commands, self->colour.image, VK_IMAGE_ASPECT_COLOR_BIT, COLOUR_DRAWN, COLOUR_DRAWN, !clear);
    hand_over(commands, self->depth.image, VK_IMAGE_ASPECT_DEPTH_BIT, DEPTH_READ_BY_CULLIS, DEPTH_DRAWN, !clear);
    if (self->framebuffer) {
        const VkRenderPassBeginInfo info = {
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, self->passes[clear], self->framebuffer, area, 2, values};
        vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
        return;
    }
    const VkRenderingAttachmentInfo colour = rendered(self->colour.view, COLOUR_DRAWN.layout, clear, values[0]);
    const VkRenderingAttachmentInfo depth = rendered(self->depth.view, DEPTH_DRAWN.layout, clear, values[1]);
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = area,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &colour,
                                  .pDepthAttachment = &depth};
    /* Looked up, so that the programs also start with a loader older than 1.3. */
    ((PFN_vkCmdBeginRendering)vkGetDeviceProcAddr(self->gpu->device, "vkCmdBeginRendering"))(commands, &info);
}

void vulkan_target_clear_colour(const vulkan_target *self, VkCommandBuffer commands)
{
    const VkClearRect whole = {{{0, 0}, {self->desc.width, self->desc.height}}, 0, 1};
    vkCmdClearAttachments(commands, 1, &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, 1, &whole);
}

void vulkan_target_end(const vulkan_target *self, VkCommandBuffer commands)
{
    if (self->framebuffer)
        vkCmdEndRenderPass(commands);
    else
        ((PFN_vkCmdEndRendering)vkGetDeviceProcAddr(self->gpu->device, "vkCmdEndRendering"))(commands);
    hand_over(commands, self->depth.image, VK_IMAGE_ASPECT_DEPTH_BIT, DEPTH_DRAWN, DEPTH_READ_BY_CULLIS, true);
}

static VkImage resolve(const vulkan_target *self, VkCommandBuffer commands)
{
    const VkImageSubresourceLayers layers = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageResolve whole = {
        .srcSubresource = layers, .dstSubresource = layers, .extent = {self->desc.width, self->desc.height, 1}};
    hand_over(commands, self->resolved.image, VK_IMAGE_ASPECT_COLOR_BIT, COPIED_FROM, COPIED_TO, false);
    vkCmdResolveImage(commands, self->colour.image, COPIED_FROM.layout, self->resolved.image, COPIED_TO.layout, 1,
                      &whole);
    hand_over(commands, self->resolved.image, VK_IMAGE_ASPECT_COLOR_BIT, COPIED_TO, COPIED_FROM, true);
    return self->resolved.image;
}

const void *vulkan_target_read(vulkan_target *self, VkImageAspectFlagBits aspect)
{
    bool is_depth = aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    VkImage image = is_depth ? self->depth.image : self->colour.image;
    const image_use resting = is_depth ? DEPTH_READ_BY_CULLIS : COLOUR_DRAWN;
    const VkBufferImageCopy whole = {.imageSubresource = {aspect, 0, 0, 1},
                                     .imageExtent = {self->desc.width, self->desc.height, 1}};
    host_buffer_reserve(&self->read_back, self->gpu, sizeof(uint32_t) * self->desc.width * self->desc.height);

    VkCommandBuffer commands = vulkan_begin_errand(self->gpu);
    hand_over(commands, image, aspect, resting, COPIED_FROM, true);
    VkImage source = self->resolved.image ? resolve(self, commands) : image;
    vkCmdCopyImageToBuffer(commands, source, COPIED_FROM.layout, self->read_back.buffer, 1, &whole);
    hand_over(commands, image, aspect, COPIED_FROM, resting, true);
    vulkan_run_errand(self->gpu);
    return self->read_back.bytes;
}
