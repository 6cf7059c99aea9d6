/* The Vulkan functions that the backend calls. None of them submits or waits. */
#ifndef CULLIS_BACKEND_VULKAN_CALLS_H
#define CULLIS_BACKEND_VULKAN_CALLS_H

#include "cullis/vulkan.h"

/* clang-format off */
#define VULKAN_CORE_CALLS(X) \
    X(AllocateDescriptorSets) \
    X(AllocateMemory) \
    X(BindBufferMemory) \
    X(CmdBeginQuery) \
    X(CmdBindDescriptorSets) \
    X(CmdBindPipeline) \
    X(CmdBindVertexBuffers) \
    X(CmdCopyBuffer) \
    X(CmdCopyQueryPoolResults) \
    X(CmdDispatch) \
    X(CmdDispatchIndirect) \
    X(CmdDraw) \
    X(CmdDrawIndexed) \
    X(CmdDrawIndexedIndirect) \
    X(CmdEndQuery) \
    X(CmdPipelineBarrier) \
    X(CmdPushConstants) \
    X(CmdResetQueryPool) \
    X(CmdSetScissor) \
    X(CmdSetViewport) \
    X(CmdWriteTimestamp) \
    X(CreateBuffer) \
    X(CreateComputePipelines) \
    X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) \
    X(CreateGraphicsPipelines) \
    X(CreatePipelineLayout) \
    X(CreateQueryPool) \
    X(CreateSampler) \
    X(CreateShaderModule) \
    X(DestroyBuffer) \
    X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) \
    X(DestroyPipeline) \
    X(DestroyPipelineLayout) \
    X(DestroyQueryPool) \
    X(DestroySampler) \
    X(DestroyShaderModule) \
    X(FreeMemory) \
    X(GetBufferMemoryRequirements) \
    X(GetQueryPoolResults) \
    X(MapMemory) \
    X(UpdateDescriptorSets)
#define VULKAN_COUNT_CALLS(X) X(CmdDrawIndexedIndirectCount)
#define VULKAN_CONDITION_CALLS(X) X(CmdBeginConditionalRenderingEXT) X(CmdEndConditionalRenderingEXT)

#define VULKAN_MEMBER(name) PFN_vk##name name;
typedef struct vulkan_calls {
    VULKAN_CORE_CALLS(VULKAN_MEMBER)
    /* Null without their features. */
    VULKAN_COUNT_CALLS(VULKAN_MEMBER)
    VULKAN_CONDITION_CALLS(VULKAN_MEMBER)
} vulkan_calls;
/* clang-format on */

cullis_result cullis_vulkan_load(vulkan_calls *vk, const cullis_vulkan_desc *desc);

#endif
