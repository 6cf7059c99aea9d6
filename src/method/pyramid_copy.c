#include "method/pyramid_copy.h"

#include <string.h>

/* A node holds four values of the level below its own, and the levels are stored from the top down. */
static size_t bytes_down_to(const pyramid_level *last)
{
    return cullis_pyramid_bytes(&last->camera, last->level + 1);
}

cullis_result cullis_pyramid_copy_poll(pyramid_copy *copy, const cullis_pyramid *pyramid)
{
    const cullis_backend *backend = pyramid->backend;
    if (!copy->fence || !backend->calls->fence_passed(backend->self, copy->fence))
        return CULLIS_OK;
    const size_t size = bytes_down_to(&copy->asked);
    if (!RESERVE(&pyramid->hooks, copy->bytes, size))
        return CULLIS_ERROR_MEMORY;
    backend->calls->destroy_fence(backend->self, copy->fence);
    copy->fence = 0;
    cullis_result result = backend->calls->read(backend->self, copy->storage.buffer, copy->bytes.items, size);
    copy->arrived = result == CULLIS_OK ? copy->asked : (pyramid_level){0};
    return result;
}

cullis_result cullis_pyramid_copy_ask(pyramid_copy *copy, const cullis_pyramid *pyramid, void *commands,
                                      const pyramid_level *wanted)
{
    const cullis_backend *backend = pyramid->backend;
    if (copy->fence)
        return CULLIS_OK;
    copy->storage.readable = true;
    cullis_result result = cullis_storage_reserve(&copy->storage, backend, bytes_down_to(wanted));
    if (result != CULLIS_OK)
        return result;
    backend->calls->copy(backend->self, commands, pyramid->nodes.buffer, copy->storage.buffer, bytes_down_to(wanted));
    copy->asked = *wanted;
    cullis_handle fence = 0;
    result = backend->calls->create_fence(backend->self, commands, &fence);
    copy->fence = result == CULLIS_OK ? fence : 0;
    return result;
}

static float nearness_at(const pyramid_copy *copy, uint32_t level, uint32_t x, uint32_t y)
{
    float quarters[4];
    x >>= level;
    y >>= level;
    memcpy(quarters, copy->bytes.items + cullis_pyramid_node_offset(&copy->arrived.camera, level + 1, x / 2, y / 2),
           sizeof quarters);
    return quarters[y % 2 * 2 + x % 2];
}

bool cullis_pyramid_copy_read(const pyramid_copy *copy, const pyramid_level *wanted, float *distances)
{
    const lens *camera = &copy->arrived.camera;
    if (camera->width != wanted->camera.width || camera->height != wanted->camera.height ||
        copy->arrived.level > wanted->level)
        return false;
    double eye_from_screen[4][4], along[4];
    cullis_eye_from_screen(camera, copy->arrived.flipped, eye_from_screen);
    for (int i = 0; i < 4; i++)
        along[i] =
            dot3(lens_forward(camera), (vec3){{eye_from_screen[0][i], eye_from_screen[1][i], eye_from_screen[2][i]}});
    const double *scale = eye_from_screen[3];
    for (uint32_t row = 0; row < camera->height; row++) {
        const uint32_t y = copy->arrived.flipped ? camera->height - 1 - row : row;
        for (uint32_t x = 0; x < camera->width; x++) {
            const vec3 point = {{x + 0.5, y + 0.5, nearness_at(copy, wanted->level, x, y)}};
            double distance = dot3((vec3){{along[0], along[1], along[2]}}, point) + along[3];
            double w = dot3((vec3){{scale[0], scale[1], scale[2]}}, point) + scale[3];
            *distances++ = point.v[2] > 0 && w > 0 ? (float)MIN(distance / w, FLT_MAX) : INFINITY;
        }
    }
    return true;
}

void cullis_pyramid_copy_release(pyramid_copy *copy, const cullis_pyramid *pyramid)
{
    if (copy->fence)
        pyramid->backend->calls->destroy_fence(pyramid->backend->self, copy->fence);
    cullis_storage_release(&copy->storage, pyramid->backend);
    RELEASE(&pyramid->hooks, copy->bytes);
}
