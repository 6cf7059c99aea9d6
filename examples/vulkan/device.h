/* A Vulkan device with no window, and its frames in flight: what an engine has before it adds Cullis. Once it is open,
 * a Vulkan call that fails ends the program. */
#ifndef EXAMPLES_VULKAN_DEVICE_H
#define EXAMPLES_VULKAN_DEVICE_H

#include <cullis/vulkan.h>

typedef struct vulkan_wishes {
    uint32_t frames_in_flight;      /* default 1 */
    bool validate;                  /* with Khronos's layer, synchronisation included */
    cullis_vulkan_features without; /* left off even if the device has them */
    bool dynamic_rendering;         /* needs Vulkan 1.3, where 1.2 is asked for otherwise */
} vulkan_wishes;

typedef struct vulkan_device {
    vulkan_wishes wishes;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    uint32_t complaints; /* the layer's warnings and errors, which are also printed */

    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    cullis_vulkan_features features;
    bool has_statistics; /* queries of them are enabled */
    uint32_t timestamp_bits;
    VkDevice device;
    uint32_t family;
    VkQueue queue;

    /* One for each frame in flight, and then one for errands. */
    VkCommandPool command_pool;
    VkCommandBuffer commands[CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT + 1];
    VkFence fences[CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT + 1];
    uint32_t frame_slot;
} vulkan_device;

void vulkan_must(VkResult outcome, const char *call);
#define MUST(call) vulkan_must(call, #call)

/* Takes the first device that will do. Returns null, or else why there is none. `gpu` must not move while it is open.
 */
const char *vulkan_open(vulkan_device *gpu, vulkan_wishes wishes);

/* A zeroed or failed `gpu` is allowed. Its `complaints` stay. */
void vulkan_close(vulkan_device *gpu);

cullis_vulkan_desc vulkan_backend_desc(const vulkan_device *gpu);

/* Waits for the frame that is `frames_in_flight` before this one. */
VkCommandBuffer vulkan_begin_frame(vulkan_device *gpu);
void vulkan_submit_frame(const vulkan_device *gpu);

/* For commands between frames. Running them waits until they and all that was submitted before are done, and their
 * writes can be read by the CPU. */
VkCommandBuffer vulkan_begin_errand(const vulkan_device *gpu);
void vulkan_run_errand(const vulkan_device *gpu);

void vulkan_wait(const vulkan_device *gpu);

void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                    VkAccessFlags access);

#endif
