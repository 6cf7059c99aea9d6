#include "backend/vulkan/calls.h"

#include "base/host.h"

static PFN_vkVoidFunction find(const cullis_vulkan_desc *desc, const char *name, bool *missing)
{
    PFN_vkVoidFunction function = desc->get_device_proc_addr(desc->device, name);
    *missing |= !function;
    return function;
}

#define LOAD(name) vk->name = (PFN_vk##name)find(desc, "vk" #name, &missing);

cullis_result cullis_vulkan_load(vulkan_calls *vk, const cullis_vulkan_desc *desc)
{
    const cullis_hooks *hooks = &desc->hooks;
    bool missing = false;
    VULKAN_CORE_CALLS(LOAD)
    if (missing)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "get_device_proc_addr lacks a function of Vulkan 1.0");
    if (desc->features.draw_indirect_count) {
        VULKAN_COUNT_CALLS(LOAD)
    }
    if (missing)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED,
                           "features.draw_indirect_count is set, but the instance's apiVersion is below 1.2");
    if (desc->features.conditional_rendering) {
        VULKAN_CONDITION_CALLS(LOAD)
    }
    if (missing)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED,
                           "features.conditional_rendering is set, but VK_EXT_conditional_rendering is not enabled");
    return CULLIS_OK;
}
