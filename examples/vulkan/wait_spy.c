#include "vulkan/wait_spy.h"

#include <string.h>

static uint64_t waits;

static VKAPI_ATTR VkResult VKAPI_CALL get_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                                  size_t size, void *data, VkDeviceSize stride,
                                                  VkQueryResultFlags flags)
{
    waits += (flags & VK_QUERY_RESULT_WAIT_BIT) != 0;
    return vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vulkan_spy_get_proc_addr(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetQueryPoolResults") == 0)
        return (PFN_vkVoidFunction)get_results;
    waits += strstr(name, "Queue") || (strstr(name, "Wait") && !strstr(name, "vkCmd"));
    return vkGetDeviceProcAddr(device, name);
}

uint64_t vulkan_spy_take_count(void)
{
    uint64_t count = waits;
    waits = 0;
    return count;
}
