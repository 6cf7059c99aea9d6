/* Counts, from outside, the Vulkan calls of a backend that could make the CPU wait for the GPU:
 *
 *     desc.get_device_proc_addr = vulkan_spy_get_proc_addr;
 *
 * A function that can only wait or submit counts as soon as it is asked for. There is one spy a process. */
#ifndef EXAMPLES_VULKAN_WAIT_SPY_H
#define EXAMPLES_VULKAN_WAIT_SPY_H

#include <vulkan/vulkan_core.h>

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vulkan_spy_get_proc_addr(VkDevice device, const char *name);

/* Those since the last call. */
uint64_t vulkan_spy_take_count(void);

#endif
