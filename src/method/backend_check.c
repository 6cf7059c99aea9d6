#include "method/backend_check.h"

#include "base/host.h"

#define NEED(entry, wanted)                                                                                            \
    if ((wanted) && !backend->calls->entry)                                                                            \
    return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "backend.calls." #entry " is null")

cullis_result cullis_check_backend(const cullis_backend *backend, const cullis_hooks *hooks)
{
    if (!backend->calls)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "backend.calls is null");
    const cullis_capabilities *has = &backend->capabilities;
    NEED(create_buffer, true);
    NEED(destroy_buffer, true);
    NEED(upload, true);
    NEED(create_fence, true);
    NEED(destroy_fence, true);
    NEED(fence_passed, true);
    NEED(create_queries, has->queries);
    NEED(destroy_queries, has->queries);
    NEED(run_queries, has->queries);
    NEED(poll_queries, has->queries);
    NEED(begin_condition, has->conditions);
    NEED(end_condition, has->conditions);
    NEED(draw, true);
    NEED(create_storage, has->max_storage);
    NEED(load_shader, has->max_storage);
    NEED(compute, has->max_storage);
    NEED(copy, has->max_storage);
    NEED(read, has->max_storage);
    NEED(create_timers, has->timers);
    NEED(destroy_timers, has->timers);
    NEED(write_timer, has->timers);
    NEED(poll_timers, has->timers);
    return CULLIS_OK;
}
