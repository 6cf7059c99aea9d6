#include "vulkan/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/problem.h"

enum { MOST_DEVICES = 16, MOST_FAMILIES = 16 };

void vulkan_must(VkResult outcome, const char *call)
{
    if (outcome == VK_SUCCESS)
        return;
    fprintf(stderr, "Vulkan error %d from %s\n", outcome, call);
    exit(EXIT_UNUSABLE);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL complain(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                               VkDebugUtilsMessageTypeFlagsEXT type,
                                               const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)type;
    fprintf(stderr, "%s\n", data->pMessage);
    ((vulkan_device *)user)->complaints++;
    return VK_FALSE;
}

static uint32_t wanted_version(const vulkan_device *gpu)
{
    return gpu->wishes.dynamic_rendering ? VK_API_VERSION_1_3 : VK_API_VERSION_1_2;
}

static const char *create_instance(vulkan_device *gpu)
{
    static const char *const layer = "VK_LAYER_KHRONOS_validation";
    static const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                             VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = wanted_version(gpu)};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (gpu->wishes.validate) {
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        info.enabledExtensionCount = COUNT_OF(extensions);
        info.ppEnabledExtensionNames = extensions;
    }
    VkInstance instance;
    VkResult outcome = vkCreateInstance(&info, NULL, &instance);
    if (outcome != VK_SUCCESS)
        return outcome == VK_ERROR_LAYER_NOT_PRESENT ? "the validation layer is not installed" : "there is no driver";
    gpu->instance = instance;
    if (!gpu->wishes.validate)
        return NULL;
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = complain,
        .pUserData = gpu};
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
    MUST(create_messenger(instance, &messenger, NULL, &gpu->messenger));
    return NULL;
}

static bool choose_device(vulkan_device *gpu)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t device_count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(gpu->instance, &device_count, devices) < VK_SUCCESS)
        return false;
    for (uint32_t i = 0; i < device_count; i++) {
        VkQueueFamilyProperties families[MOST_FAMILIES];
        uint32_t family_count = MOST_FAMILIES;
        gpu->physical = devices[i];
        vkGetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
        vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
        vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &family_count, families);
        for (uint32_t family = 0; family < family_count && gpu->properties.apiVersion >= wanted_version(gpu);
             family++) {
            gpu->family = family;
            gpu->timestamp_bits = families[family].timestampValidBits;
            if ((families[family].queueFlags & needed) == needed)
                return true;
        }
    }
    return false;
}

static bool has_extension(VkPhysicalDevice physical, const char *name)
{
    uint32_t count = 0;
    MUST(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL));
    VkExtensionProperties *extensions = allocate_array(count, sizeof *extensions);
    MUST(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions));
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found |= strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return found;
}

static void choose_features(vulkan_device *gpu)
{
    const cullis_vulkan_features *without = &gpu->wishes.without;
    VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &newer};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &all);
    gpu->has_statistics = all.features.pipelineStatisticsQuery;
    gpu->features = (cullis_vulkan_features){
        .multi_draw_indirect = all.features.multiDrawIndirect && !without->multi_draw_indirect,
        .draw_indirect_first_instance =
            all.features.drawIndirectFirstInstance && !without->draw_indirect_first_instance,
        .draw_indirect_count = newer.drawIndirectCount && !without->draw_indirect_count,
        .conditional_rendering = has_extension(gpu->physical, VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME) &&
                                 !without->conditional_rendering,
        .depth_clamp = all.features.depthClamp && !without->depth_clamp};
}

static bool create_device(vulkan_device *gpu)
{
    static const char *const extension = VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME;
    const cullis_vulkan_features *has = &gpu->features;
    const VkPhysicalDeviceFeatures features = {.multiDrawIndirect = has->multi_draw_indirect,
                                               .drawIndirectFirstInstance = has->draw_indirect_first_instance,
                                               .depthClamp = has->depth_clamp,
                                               .pipelineStatisticsQuery = gpu->has_statistics};
    VkPhysicalDeviceVulkan13Features dynamic = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceVulkan12Features count = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = gpu->wishes.dynamic_rendering ? &dynamic : NULL,
                                              .drawIndirectCount = has->draw_indirect_count};
    const VkPhysicalDeviceConditionalRenderingFeaturesEXT conditions = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT, &count, VK_TRUE, VK_FALSE};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = has->conditional_rendering ? (const void *)&conditions : &count,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = has->conditional_rendering,
                                     .ppEnabledExtensionNames = &extension,
                                     .pEnabledFeatures = &features};
    VkDevice device;
    if (vkCreateDevice(gpu->physical, &info, NULL, &device) != VK_SUCCESS)
        return false;
    gpu->device = device;
    vkGetDeviceQueue(device, gpu->family, 0, &gpu->queue);
    return true;
}

static void create_frames(vulkan_device *gpu)
{
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, gpu->family};
    MUST(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->command_pool));
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                                  gpu->command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                                  gpu->wishes.frames_in_flight + 1};
    MUST(vkAllocateCommandBuffers(gpu->device, &commands, gpu->commands));
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    for (uint32_t i = 0; i < commands.commandBufferCount; i++)
        MUST(vkCreateFence(gpu->device, &fence, NULL, &gpu->fences[i]));
}

const char *vulkan_open(vulkan_device *gpu, vulkan_wishes wishes)
{
    *gpu = (vulkan_device){.wishes = wishes};
    gpu->wishes.frames_in_flight = wishes.frames_in_flight ? wishes.frames_in_flight : 1;
    const char *reason = create_instance(gpu);
    if (reason)
        return reason;
    if (!choose_device(gpu))
        return wishes.dynamic_rendering ? "no device has version 1.3" : "no device has version 1.2";
    choose_features(gpu);
    if (!create_device(gpu))
        return "the device could not be created";
    create_frames(gpu);
    return NULL;
}

void vulkan_close(vulkan_device *gpu)
{
    if (gpu->device) {
        vulkan_wait(gpu);
        for (uint32_t i = 0; i <= gpu->wishes.frames_in_flight; i++)
            vkDestroyFence(gpu->device, gpu->fences[i], NULL);
        vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
        vkDestroyDevice(gpu->device, NULL);
    }
    if (gpu->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance, "vkDestroyDebugUtilsMessengerEXT"))(
            gpu->instance, gpu->messenger, NULL);
    vkDestroyInstance(gpu->instance, NULL);
    *gpu = (vulkan_device){.complaints = gpu->complaints};
}

cullis_vulkan_desc vulkan_backend_desc(const vulkan_device *gpu)
{
    return (cullis_vulkan_desc){.get_device_proc_addr = vkGetDeviceProcAddr,
                                .device = gpu->device,
                                .properties = &gpu->properties,
                                .memory_properties = &gpu->memory,
                                .frames_in_flight = gpu->wishes.frames_in_flight,
                                .features = gpu->features,
                                .timestamp_bits = gpu->timestamp_bits};
}

static VkCommandBuffer begin(const vulkan_device *gpu, uint32_t slot)
{
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    MUST(vkWaitForFences(gpu->device, 1, &gpu->fences[slot], VK_TRUE, UINT64_MAX));
    MUST(vkBeginCommandBuffer(gpu->commands[slot], &info));
    return gpu->commands[slot];
}

static void submit(const vulkan_device *gpu, uint32_t slot)
{
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &gpu->commands[slot]};
    MUST(vkEndCommandBuffer(gpu->commands[slot]));
    MUST(vkResetFences(gpu->device, 1, &gpu->fences[slot]));
    MUST(vkQueueSubmit(gpu->queue, 1, &info, gpu->fences[slot]));
}

VkCommandBuffer vulkan_begin_frame(vulkan_device *gpu)
{
    gpu->frame_slot = (gpu->frame_slot + 1) % gpu->wishes.frames_in_flight;
    return begin(gpu, gpu->frame_slot);
}

void vulkan_submit_frame(const vulkan_device *gpu)
{
    submit(gpu, gpu->frame_slot);
}

VkCommandBuffer vulkan_begin_errand(const vulkan_device *gpu)
{
    return begin(gpu, gpu->wishes.frames_in_flight);
}

void vulkan_run_errand(const vulkan_device *gpu)
{
    uint32_t slot = gpu->wishes.frames_in_flight;
    vulkan_barrier(gpu->commands[slot], VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                   VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
    submit(gpu, slot);
    vulkan_wait(gpu);
}

void vulkan_wait(const vulkan_device *gpu)
{
    MUST(vkQueueWaitIdle(gpu->queue));
}

void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                    VkAccessFlags access)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, written, access};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}
