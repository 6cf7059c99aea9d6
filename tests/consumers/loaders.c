/* A host that has a loader of its own, whose names must not meet any of a backend's. */
#if defined(WITH_VOLK)
#define VOLK_IMPLEMENTATION
#include <volk.h>

#include <cullis/vulkan.h>
#elif defined(WITH_GLEW)
#include <GL/glew.h>
#else
#include <glad/gl.h>
#endif

#include <cullis/gl.h>

#include "cull.h"

/* There is no context, so the loader has found nothing and the backend says so. */
int main(void)
{
    cullis_backend *backend = NULL;
#ifdef WITH_VOLK
    const cullis_vulkan_desc desc = {.get_device_proc_addr = vkGetDeviceProcAddr};
    return cullis_vulkan_create(&desc, &backend) != CULLIS_ERROR_ARGUMENT || !culls_a_scene();
#else
    const cullis_gl_desc desc = {0};
    return glGenQueries || cullis_gl_create(&desc, &backend) != CULLIS_ERROR_ARGUMENT || !culls_a_scene();
#endif
}
