/* The layouts that shaders are bound with, and the compute pipelines by name. */
#include <string.h>

#include "backend/vulkan/backend.h"

typedef struct spirv_code {
    const char *name;
    const uint32_t *words;
    size_t size;
} spirv_code;

#include "spirv/compute_shaders.h"
#include "spirv/proxy.vert.h"

enum { SHADER_COUNT = sizeof COMPUTE_SHADERS / sizeof *COMPUTE_SHADERS };

_Static_assert((int)SHADER_COUNT <= (int)MAX_SHADERS, "the backend has a place for each pipeline");

static VkResult create_sampler(vulkan_backend *backend)
{
    const cullis_vulkan_desc *host = &backend->host;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    VkSampler sampler;
    VkResult outcome = backend->vk.CreateSampler(host->device, &info, host->allocation_callbacks, &sampler);
    if (outcome == VK_SUCCESS)
        backend->depth_sampler = sampler;
    return outcome;
}

static VkResult create_set_layout(vulkan_backend *backend, int set)
{
    const cullis_vulkan_desc *host = &backend->host;
    VkDescriptorSetLayoutBinding bindings[BUFFER_BINDINGS];
    uint32_t count = set == DEPTH_SET ? 1 : BUFFER_BINDINGS;
    for (uint32_t i = 0; i < count; i++) {
        VkDescriptorType type = set == DEPTH_SET ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : buffer_type(i);
        bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
    VkDescriptorSetLayout layout;
    VkResult outcome = backend->vk.CreateDescriptorSetLayout(host->device, &info, host->allocation_callbacks, &layout);
    if (outcome == VK_SUCCESS)
        backend->set_layouts[set] = layout;
    return outcome;
}

static VkResult create_layout(const vulkan_backend *backend, VkPushConstantRange constants, uint32_t set_count,
                              VkPipelineLayout *layout)
{
    const cullis_vulkan_desc *host = &backend->host;
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = set_count,
                                             .pSetLayouts = backend->set_layouts,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &constants};
    VkPipelineLayout made;
    VkResult outcome = backend->vk.CreatePipelineLayout(host->device, &info, host->allocation_callbacks, &made);
    if (outcome == VK_SUCCESS)
        *layout = made;
    return outcome;
}

cullis_result cullis_vulkan_create_layouts(vulkan_backend *backend)
{
    const VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(uint32_t[CULLIS_DISPATCH_CONSTANTS])};
    const VkPushConstantRange matrix = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(float[16])};
    VkResult outcome = create_sampler(backend);
    for (int set = 0; set < SET_COUNT && outcome == VK_SUCCESS; set++)
        outcome = create_set_layout(backend, set);
    if (outcome == VK_SUCCESS)
        outcome = create_layout(backend, constants, SET_COUNT, &backend->compute_layout);
    if (outcome == VK_SUCCESS)
        outcome = create_layout(backend, matrix, 0, &backend->proxy_layout);
    return check(backend, outcome, "Vulkan could not create the shaders' layouts");
}

void cullis_vulkan_destroy_layouts(const vulkan_backend *backend)
{
    const vulkan_calls *vk = &backend->vk;
    VkDevice device = backend->host.device;
    const VkAllocationCallbacks *callbacks = backend->host.allocation_callbacks;
    for (size_t i = 0; i < SHADER_COUNT; i++)
        vk->DestroyPipeline(device, backend->shaders[i], callbacks);
    vk->DestroyPipelineLayout(device, backend->proxy_layout, callbacks);
    vk->DestroyPipelineLayout(device, backend->compute_layout, callbacks);
    for (int set = 0; set < SET_COUNT; set++)
        vk->DestroyDescriptorSetLayout(device, backend->set_layouts[set], callbacks);
    vk->DestroySampler(device, backend->depth_sampler, callbacks);
}

/* The caller destroys the stage's module. */
static cullis_result load_stage(const vulkan_backend *backend, const spirv_code *code, VkShaderStageFlagBits kind,
                                VkPipelineShaderStageCreateInfo *stage)
{
    const cullis_vulkan_desc *host = &backend->host;
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code->size, .pCode = code->words};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    return check(backend,
                 backend->vk.CreateShaderModule(host->device, &info, host->allocation_callbacks, &stage->module),
                 "Vulkan could not create a shader module");
}

cullis_result cullis_vulkan_load_proxy_stage(const vulkan_backend *backend, VkPipelineShaderStageCreateInfo *stage)
{
    const spirv_code code = {"proxy", PROXY_VERT_SPIRV, sizeof PROXY_VERT_SPIRV};
    return load_stage(backend, &code, VK_SHADER_STAGE_VERTEX_BIT, stage);
}

/* A failure leaves the pipeline null. */
static cullis_result build(const vulkan_backend *backend, const spirv_code *code, VkPipeline *pipeline)
{
    const cullis_vulkan_desc *host = &backend->host;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = backend->compute_layout};
    cullis_result result = load_stage(backend, code, VK_SHADER_STAGE_COMPUTE_BIT, &info.stage);
    if (result != CULLIS_OK)
        return result;
    const VkBool32 hide_uniforms = backend->is_lavapipe; /* see platform.glsl */
    const VkSpecializationMapEntry entry = {0, 0, sizeof hide_uniforms};
    info.stage.pSpecializationInfo = &(VkSpecializationInfo){1, &entry, sizeof hide_uniforms, &hide_uniforms};
    VkResult outcome = backend->vk.CreateComputePipelines(host->device, host->pipeline_cache, 1, &info,
                                                          host->allocation_callbacks, pipeline);
    backend->vk.DestroyShaderModule(host->device, info.stage.module, host->allocation_callbacks);
    return check(backend, outcome, "Vulkan could not build a compute pipeline");
}

cullis_result cullis_vulkan_load_shader(void *self, const char *name, cullis_handle *shader)
{
    vulkan_backend *backend = self;
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        if (strcmp(name, COMPUTE_SHADERS[i].name) != 0)
            continue;
        cullis_result result =
            backend->shaders[i] ? CULLIS_OK : build(backend, &COMPUTE_SHADERS[i], &backend->shaders[i]);
        if (result == CULLIS_OK)
            *shader = (cullis_handle)backend->shaders[i];
        return result;
    }
    return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "name is not that of a shader");
}
