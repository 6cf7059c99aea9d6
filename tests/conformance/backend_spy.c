#include "backend_spy.h"

#include "support/check.h"

enum { MOST_GROUPS_AN_AXIS = 65535, MOST_UNIFORM_BYTES = 16384 };

backend_spy spy;
static const cullis_backend_calls *real_calls;
static cullis_backend_calls calls;

static bool fails(void)
{
    if (spy.fail_in > 1)
        spy.fail_in--;
    else if (spy.fail_count)
        return spy.fail_count--;
    return false;
}

static cullis_result create_buffer(void *self, size_t size, cullis_handle *buffer)
{
    cullis_result result = fails() ? CULLIS_ERROR_MEMORY : real_calls->create_buffer(self, size, buffer);
    spy.buffers += result == CULLIS_OK;
    return result;
}

static cullis_result create_storage(void *self, size_t size, bool readable, cullis_handle *buffer)
{
    cullis_result result = fails() ? CULLIS_ERROR_MEMORY : real_calls->create_storage(self, size, readable, buffer);
    spy.buffers += result == CULLIS_OK;
    return result;
}

static void destroy_buffer(void *self, cullis_handle buffer)
{
    spy.buffers--;
    real_calls->destroy_buffer(self, buffer);
}

static cullis_result upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size)
{
    spy.uploaded_bytes += size;
    return spy.fails_uploads || fails() ? CULLIS_ERROR_BACKEND : real_calls->upload(self, commands, buffer, data, size);
}

static cullis_result create_fence(void *self, void *commands, cullis_handle *fence)
{
    cullis_result result = fails() ? CULLIS_ERROR_BACKEND : real_calls->create_fence(self, commands, fence);
    spy.fences += result == CULLIS_OK;
    return result;
}

static void destroy_fence(void *self, cullis_handle fence)
{
    spy.fences--;
    real_calls->destroy_fence(self, fence);
}

static bool fence_passed(void *self, cullis_handle fence)
{
    return !spy.holds_fences && real_calls->fence_passed(self, fence);
}

static cullis_result compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count)
{
    for (const cullis_dispatch *one = dispatches; one < dispatches + count; one++) {
        assert_true(one->groups[0] <= MOST_GROUPS_AN_AXIS && one->groups[1] <= MOST_GROUPS_AN_AXIS);
        assert_true(one->uniforms_size <= MOST_UNIFORM_BYTES);
        if (one->groups[0] * one->groups[1] > spy.most_groups)
            spy.most_groups = one->groups[0] * one->groups[1];
    }
    spy.dispatches += count;
    return fails() ? CULLIS_ERROR_BACKEND : real_calls->compute(self, commands, dispatches, count);
}

static cullis_result read_buffer(void *self, cullis_handle buffer, void *data, size_t size)
{
    return fails() ? CULLIS_ERROR_BACKEND : real_calls->read(self, buffer, data, size);
}

void spy_follow(const cullis_backend *real)
{
    real_calls = real->calls;
    calls = *real_calls;
    calls.create_buffer = create_buffer;
    calls.create_storage = create_storage;
    calls.destroy_buffer = destroy_buffer;
    calls.upload = upload;
    calls.create_fence = create_fence;
    calls.destroy_fence = destroy_fence;
    calls.fence_passed = fence_passed;
    calls.compute = compute;
    calls.read = read_buffer;
}

cullis_backend *spy_on(const cullis_backend *real)
{
    static cullis_backend backend;
    spy = (backend_spy){0};
    spy_follow(real);
    backend = *real;
    backend.calls = &calls;
    return &backend;
}
