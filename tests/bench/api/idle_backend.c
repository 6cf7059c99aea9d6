#include "idle_backend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIGHT 40.0f /* metres along each axis */

/* NOLINTBEGIN(misc-unused-parameters, performance-no-int-to-ptr) */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

static void *memory_of(cullis_handle handle)
{
    return (void *)(uintptr_t)handle;
}

static cullis_result create_buffer(void *self, size_t size, cullis_handle *buffer)
{
    *buffer = (uintptr_t)malloc(size + 1);
    return *buffer ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

static void destroy(void *self, cullis_handle handle)
{
    free(memory_of(handle));
}

static cullis_result upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size)
{
    memcpy(memory_of(buffer), data, size);
    return CULLIS_OK;
}

static cullis_result create_fence(void *self, void *commands, cullis_handle *fence)
{
    return create_buffer(self, 0, fence);
}

static bool fence_passed(void *self, cullis_handle fence)
{
    return true;
}

static cullis_result create_queries(void *self, uint32_t capacity, cullis_handle *pool)
{
    return create_buffer(self, capacity * sizeof(uint32_t), pool);
}

static cullis_result run_queries(void *self, void *commands, const cullis_proxy_pass *pass)
{
    const cullis_proxy *proxies = memory_of(pass->buffer + pass->proxies_offset);
    uint32_t *samples = memory_of(pass->pool);
    for (uint32_t i = 0; i < pass->query_count; i++) {
        const float *corner = proxies[pass->first_proxy[i]].corner;
        samples[i] = fabsf(corner[0]) < SIGHT && fabsf(corner[2]) < SIGHT;
    }
    return CULLIS_OK;
}

static bool poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples)
{
    memcpy(samples, memory_of(pool), count * sizeof *samples);
    return true;
}

static void begin_condition(void *self, void *commands, cullis_handle pool, uint32_t query)
{
}

static void end_condition(void *self, void *commands)
{
}

static void draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size)
{
}

static cullis_result create_storage(void *self, size_t size, bool readable, cullis_handle *buffer)
{
    return create_buffer(self, 0, buffer);
}

static cullis_result load_shader(void *self, const char *name, cullis_handle *shader)
{
    *shader = 1;
    return CULLIS_OK;
}

static cullis_result compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count)
{
    return CULLIS_OK;
}

static void copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size)
{
}

static cullis_result read(void *self, cullis_handle buffer, void *data, size_t size)
{
    memset(data, 0, size);
    return CULLIS_OK;
}
/* NOLINTEND(misc-unused-parameters, performance-no-int-to-ptr) */

static const cullis_backend_calls CALLS = {.create_buffer = create_buffer,
                                           .destroy_buffer = destroy,
                                           .upload = upload,
                                           .create_fence = create_fence,
                                           .destroy_fence = destroy,
                                           .fence_passed = fence_passed,
                                           .create_queries = create_queries,
                                           .destroy_queries = destroy,
                                           .run_queries = run_queries,
                                           .poll_queries = poll_queries,
                                           .begin_condition = begin_condition,
                                           .end_condition = end_condition,
                                           .draw = draw,
                                           .create_storage = create_storage,
                                           .load_shader = load_shader,
                                           .compute = compute,
                                           .copy = copy,
                                           .read = read};

const cullis_backend IDLE_BACKEND = {
    &CALLS,
    .capabilities = {.queries = true, .conditions = true, .indirect = true, .direct = true, .max_storage = 1 << 27}};
