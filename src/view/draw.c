/* The frame loop after cullis_frame_prepare: drawing the phases and running the queries. */
#include "base/float_mode.h"
#include "method/backend_check.h"
#include "view/view.h"

cullis_result cullis_check_stage(const cullis_frame *frame, frame_stage first, frame_stage last, const char *message)
{
    if (!frame)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &frame->view->hooks;
    if (frame->view->drawing == CULLIS_DRAWING_NONE)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "the view's drawing is CULLIS_DRAWING_NONE");
    long stage = load_acquire(&frame->held);
    if (stage == FRAME_FREE)
        return cullis_fail(hooks, CULLIS_ERROR_ORDER, "frame has been released");
    return stage < (long)first || stage > (long)last ? cullis_fail(hooks, CULLIS_ERROR_ORDER, message) : CULLIS_OK;
}

cullis_result cullis_check_recording(const cullis_frame *frame, frame_stage stage, const void *commands,
                                     const char *message)
{
    cullis_result result = cullis_check_stage(frame, stage, stage, message);
    return result != CULLIS_OK ? result : check_commands(frame->view->backend, commands, &frame->view->hooks);
}

cullis_result cullis_frame_spans(const cullis_frame *frame, cullis_phase phase, cullis_spans *spans)
{
    if (!frame)
        return CULLIS_ERROR_ARGUMENT;
    if (!spans)
        return cullis_fail(&frame->view->hooks, CULLIS_ERROR_ARGUMENT, "spans is null");
    *spans = (cullis_spans){0};
    if ((unsigned)phase >= PHASE_COUNT)
        return cullis_fail(&frame->view->hooks, CULLIS_ERROR_ARGUMENT, "phase is not a cullis_phase");
    bool early = phase == CULLIS_EARLY;
    cullis_result result = cullis_check_stage(frame, early ? FRAME_PREPARED : FRAME_RESOLVED, FRAME_RESOLVED,
                                              early ? "the early phase needs cullis_frame_prepare first"
                                                    : "the late and blended phases need cullis_frame_resolve first");
    if (result != CULLIS_OK)
        return result;
    const frame_lists *lists = drawn_lists(&frame->drawing);
    uint32_t first = early ? 0 : lists->phase_ends[phase - 1];
    if (first < lists->phase_ends[phase])
        *spans = (cullis_spans){lists->spans.items + first, lists->phase_ends[phase] - first};
    return CULLIS_OK;
}

static void begin_condition(const cullis_frame *frame, uint32_t condition, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    if (condition)
        backend->calls->begin_condition(backend->self, commands, frame->drawing.slot->pool, condition - 1);
}

static void end_condition(const cullis_frame *frame, uint32_t condition, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    if (condition)
        backend->calls->end_condition(backend->self, commands);
}

static cullis_result check_condition(const cullis_frame *frame, uint32_t condition, const void *commands)
{
    cullis_result result = cullis_check_stage(frame, condition ? FRAME_RESOLVED : FRAME_CULLED, FRAME_RESOLVED,
                                              "a condition needs cullis_frame_resolve first");
    /* Lagged queries drive no conditions, and their backend may have none. */
    if (result == CULLIS_OK && condition && (condition > frame->counters.queries || frame->settings.queries.lagged))
        return cullis_fail(&frame->view->hooks, CULLIS_ERROR_ARGUMENT, "condition is not one of this frame's");
    return result != CULLIS_OK ? result : check_commands(frame->view->backend, commands, &frame->view->hooks);
}

cullis_result cullis_frame_begin_condition(const cullis_frame *frame, uint32_t condition, void *commands)
{
    cullis_result result = check_condition(frame, condition, commands);
    if (result == CULLIS_OK)
        begin_condition(frame, condition, commands);
    return result;
}

cullis_result cullis_frame_end_condition(const cullis_frame *frame, uint32_t condition, void *commands)
{
    cullis_result result = check_condition(frame, condition, commands);
    if (result == CULLIS_OK)
        end_condition(frame, condition, commands);
    return result;
}

cullis_result cullis_frame_draw(const cullis_frame *frame, cullis_phase phase, const cullis_drawer *drawer)
{
    cullis_spans spans;
    cullis_result result = cullis_frame_spans(frame, phase, &spans);
    if (result != CULLIS_OK)
        return result;
    const cullis_view *view = frame->view;
    if (view->drawing < CULLIS_DRAWING_INSTANCED)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "the view's drawing is per object: walk the spans");
    if (!drawer || !drawer->bind)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, drawer ? "drawer.bind is null" : "drawer is null");
    result = check_commands(view->backend, drawer->commands, &view->hooks);
    if (result != CULLIS_OK)
        return result;

    uint32_t bucket = UINT32_MAX;
    cullis_binding binding = CULLIS_SKIP_BUCKET;
    for (uint32_t i = 0; i < spans.count; i++) {
        const cullis_span *span = &spans.items[i];
        if (!span->list.draw_count)
            continue;
        /* Outside any condition, which would also drop a clear or a dispatch that the host makes. */
        if (span->bucket != bucket)
            binding = drawer->bind(drawer->user, bucket = span->bucket);
        if ((unsigned)binding > CULLIS_SKIP_BUCKET)
            return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "drawer.bind did not return a cullis_binding");
        if (binding == CULLIS_SKIP_BUCKET)
            continue;
        begin_condition(frame, span->condition, drawer->commands);
        view->backend->calls->draw(view->backend->self, drawer->commands, &span->list, span->objects.ids,
                                   binding == CULLIS_BOUND_16_BIT_INDICES ? 2 : 4);
        end_condition(frame, span->condition, drawer->commands);
    }
    return CULLIS_OK;
}

static void run_queries(cullis_frame *frame, const cullis_depth_image *depth, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    upload_slot *slot = frame->drawing.slot;
    cullis_proxy_pass pass = {.reversed_z = frame->rig.eyes->reversed_z,
                              .buffer = slot->buffer,
                              .pool = slot->pool,
                              .query_count = slot->query_count,
                              .first_proxy = frame->drawing.first_proxy.items};
    if (depth && backend->capabilities.needs_pass) {
        pass.host_pass = depth->pass;
        pass.viewport = depth_viewport(depth, frame->rig.eyes);
        pass.minus_one_to_one = frame->rig.eyes->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE;
    }
    cullis_clip_from_proxy(frame->rig.eyes, pass.clip_from_proxy);
    if (backend->calls->run_queries(backend->self, commands, &pass) == CULLIS_OK)
        return;
    cullis_abandon_queries(frame);
    frame->counters.untested = true;
    if (slot->asked_in)
        cullis_take_results(&frame->view->side, slot, NULL);
}

cullis_result cullis_frame_test(cullis_frame *frame, const cullis_depth_image *depth, void *commands)
{
    IN_DEFAULT_MODE(cullis_result, cullis_frame_test(frame, depth, commands));
    cullis_result result = cullis_check_recording(frame, FRAME_PREPARED, commands,
                                                  "cullis_frame_test comes once, after cullis_frame_prepare");
    if (result != CULLIS_OK)
        return result;
    if (frame->settings.method == CULLIS_METHOD_HZB) {
        result = cullis_check_depth_image(depth, &frame->view->hooks);
        if (result != CULLIS_OK)
            return result;
        frame->drawing.gpu.depth = *depth; /* shaders cannot run until the render pass is over */
    } else if (frame->settings.method == CULLIS_METHOD_QUERIES && frame->view->backend->capabilities.needs_pass) {
        result = cullis_check_depth_pass(depth, &frame->view->hooks);
        if (result != CULLIS_OK)
            return result;
    }
    store_release(&frame->view->side.gets_pass, depth && depth->pass);
    store_release(&frame->view->side.gets_depth_image, depth && depth->image);
    cullis_timer_mark(frame, MARK_TESTING, commands);
    if (frame->counters.queries)
        run_queries(frame, depth, commands);
    cullis_timer_mark(frame, MARK_TESTED, commands);
    store_release(&frame->held, FRAME_TESTED);
    return CULLIS_OK;
}

cullis_result cullis_frame_resolve(cullis_frame *frame, void *commands)
{
    IN_DEFAULT_MODE(cullis_result, cullis_frame_resolve(frame, commands));
    cullis_result result = cullis_check_recording(frame, FRAME_TESTED, commands,
                                                  "cullis_frame_resolve comes once, after cullis_frame_test");
    if (result != CULLIS_OK)
        return result;
    cullis_timer_mark(frame, frame->drawing.gpu.in_use ? MARK_RESOLVING : MARK_PYRAMID_BUILT, commands);
    if (frame->counters.queries) {
        const cullis_backend *backend = frame->view->backend;
        upload_slot *slot = frame->drawing.slot;
        if (backend->calls->resolve_queries)
            backend->calls->resolve_queries(backend->self, commands, slot->pool, slot->query_count);
        slot->resolved = true;
    }
    cullis_gpu_resolve(frame, commands);
    cullis_timer_mark(frame, MARK_RESOLVED, commands);
    store_release(&frame->held, FRAME_RESOLVED);
    return CULLIS_OK;
}
