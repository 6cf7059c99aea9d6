#include "view/view.h"

static void take_times(gpu_timer *timer, const cullis_backend *backend, uint64_t now)
{
    uint64_t times[MARK_COUNT];
    if (timer->written == MARK_COUNT && backend->calls->poll_timers(backend->self, timer->pool, MARK_COUNT, times)) {
        memcpy(timer->times, times, sizeof times);
        timer->heard_frame = timer->timed_frame;
        timer->timed_frame = 0;
    } else if (now - timer->timed_frame >= RESULT_PATIENCE) {
        /* It may still be in use, so it is not written again. */
        cullis_timer_release(timer, backend);
    }
}

/* A clock that has wrapped gives 0. */
static float between(const gpu_timer *timer, timer_mark from, timer_mark to)
{
    return (float)(MAX(timer->times[to], timer->times[from]) - timer->times[from]) * 1e-6f;
}

void cullis_timer_begin(cullis_frame *frame, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    gpu_timer *timer = &frame->view->side.timer;
    if (!frame->settings.statistics || !backend->capabilities.timers)
        return;
    if (timer->timed_frame)
        take_times(timer, backend, frame->drawing.number);
    if (timer->heard_frame) {
        cullis_stage_counters *stages = &frame->counters.stages;
        stages->gpu_age = (uint32_t)(frame->drawing.number - timer->heard_frame);
        stages->gpu_prepare_ms = between(timer, MARK_PREPARING, MARK_PREPARED);
        stages->gpu_early_ms = between(timer, MARK_PREPARED, MARK_TESTING);
        stages->gpu_test_ms =
            between(timer, MARK_TESTING, MARK_TESTED) + between(timer, MARK_RESOLVING, MARK_PYRAMID_BUILT);
        stages->gpu_resolve_ms = between(timer, MARK_PYRAMID_BUILT, MARK_RESOLVED);
    }
    if (timer->timed_frame)
        return;
    if (!timer->pool && backend->calls->create_timers(backend->self, MARK_COUNT, &timer->pool) != CULLIS_OK) {
        timer->pool = 0;
        return;
    }
    if (backend->calls->reset_timers)
        backend->calls->reset_timers(backend->self, commands, timer->pool, MARK_COUNT);
    timer->timed_frame = frame->drawing.number;
    timer->written = 0;
    cullis_timer_mark(frame, MARK_PREPARING, commands);
}

void cullis_timer_mark(const cullis_frame *frame, timer_mark mark, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    gpu_timer *timer = &frame->view->side.timer;
    while (timer->timed_frame == frame->drawing.number && timer->written <= (uint32_t)mark)
        backend->calls->write_timer(backend->self, commands, timer->pool, timer->written++);
}

void cullis_timer_release(gpu_timer *timer, const cullis_backend *backend)
{
    if (timer->pool)
        backend->calls->destroy_timers(backend->self, timer->pool);
    timer->pool = timer->timed_frame = 0;
}
