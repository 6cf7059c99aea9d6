/* cullis_frame_prepare: from a culled frame and the results that have arrived, to uploaded lists. */
#include "base/clock.h"
#include "base/float_mode.h"
#include "view/view.h"

static bool uses_queries(const cullis_frame *frame)
{
    return frame->settings.method == CULLIS_METHOD_QUERIES;
}

static bool uploads_lists(const cullis_view *view)
{
    return view->drawing >= CULLIS_DRAWING_INSTANCED;
}

static bool needs_last_whole(const cullis_frame *frame)
{
    return uploads_lists(frame->view) && !can_draw_directly(frame->view->backend, frame->snapshot.sizes.indices);
}

static size_t upload_size(const cullis_view *view, size_t proxies, size_t ids, size_t draws)
{
    return proxies * sizeof(cullis_proxy) + (uploads_lists(view) ? ids * sizeof(uint32_t) : 0) +
           (view->drawing == CULLIS_DRAWING_INDIRECT ? draws * sizeof(cullis_draw_command) : 0);
}

static bool reserve(cullis_frame *frame, const list_bounds *bounds, size_t buffer_size)
{
    const cullis_hooks *hooks = &frame->view->hooks;
    drawing_side *side = &frame->view->side;
    frame_lists *lists = &frame->drawing.lists;
    if (uses_queries(frame) && !(cullis_queries_reserve(&side->queries, hooks, &frame->snapshot.queries) &&
                                 RESERVE(hooks, frame->drawing.first_proxy, bounds->queries + 1) &&
                                 RESERVE(hooks, side->samples, bounds->queries)))
        return false;
    if (needs_last_whole(frame)) {
        const frame_lists *last = &side->last_whole; /* may be of a larger scene */
        const list_bounds stale = {.ids = last->id_count, .spans = last->span_count, .draws = last->draw_count};
        if (!cullis_lists_reserve(lists, hooks, &stale))
            return false;
    }
    return cullis_lists_reserve(lists, hooks, bounds) && cullis_list_scratch_reserve(&side->scratch, frame, bounds) &&
           RESERVE_RAW(hooks, side->conditions, bounds->ids, 0) && RESERVE_RAW(hooks, side->staging, buffer_size, 0) &&
           cullis_uploads_reserve(&side->uploads, hooks) &&
           (!needs_last_whole(frame) || cullis_lists_reserve(&side->last_whole, hooks, bounds));
}

void cullis_take_results(drawing_side *side, upload_slot *slot, const uint32_t *samples)
{
    cullis_queries_answer(&side->queries, slot->asked_in, samples);
    slot->asked_in = 0;
}

static void poll_results(drawing_side *side, const cullis_backend *backend)
{
    for (uint32_t i = 0; i < side->uploads.ring.count; i++) {
        upload_slot *slot = &side->uploads.slots[i];
        if (!slot->asked_in)
            continue;
        if (slot->resolved &&
            backend->calls->poll_queries(backend->self, slot->pool, slot->query_count, side->samples.items))
            cullis_take_results(side, slot, side->samples.items);
        else if (side->prepared_count - slot->asked_in >= RESULT_PATIENCE)
            cullis_take_results(side, slot, NULL);
    }
}

/* The oldest upload that a draw may yet be recorded from. */
static uint64_t oldest_drawable(const cullis_view *view)
{
    uint64_t oldest = view->side.uploads.ring.published;
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++) {
        const cullis_frame *frame = &view->frames[i];
        if (load_acquire(&frame->held) >= FRAME_PREPARED && frame->drawing.generation)
            oldest = MIN(oldest, frame->drawing.generation);
    }
    return oldest;
}

/* A plan with no queries, in which what the batches kept is drawn for certain. */
static query_plan empty_plan(const cullis_frame *frame)
{
    const drawing_side *side = &frame->view->side;
    const view_batches *batches = &side->batches;
    uint32_t *conditions = side->conditions.items;
    bool limited = frame->settings.batch_capacity;
    for (uint32_t entry = 0; entry < frame->counters.kept; entry++)
        conditions[entry] = limited ? NOT_DRAWN : 0;
    for (uint32_t i = 0; limited && i < batches->active_count; i++) {
        const cullis_batch_ticket *ticket = &batches->all.items[batches->active.items[i]].ticket;
        for (uint32_t at = 0; at < ticket->count; at++)
            conditions[batches->entry_of.items[ticket->ids[at]]] = 0;
    }
    return (query_plan){
        .conditions = conditions, .proxies = staged_proxies(side), .first_proxy = frame->drawing.first_proxy.items};
}

/* The plan's proxies are already at the start of the staging memory. */
static bool upload(cullis_frame *frame, void *commands, uint32_t slot, const query_plan *plan)
{
    const cullis_view *view = frame->view;
    drawing_side *side = &frame->view->side;
    frame_lists *lists = &frame->drawing.lists;
    size_t ids_offset = upload_size(view, plan->proxy_count, 0, 0);
    size_t draws_offset = upload_size(view, plan->proxy_count, lists->id_count, 0);
    size_t size = upload_size(view, plan->proxy_count, lists->id_count, lists->draw_count);
    if (draws_offset > ids_offset)
        memcpy(side->staging.items + ids_offset, lists->ids.items, draws_offset - ids_offset);
    if (size > draws_offset)
        memcpy(side->staging.items + draws_offset, lists->draws.items, size - draws_offset);

    frame->drawing.generation =
        cullis_uploads_write(&side->uploads, view->backend, commands, slot, side->staging.items, size);
    if (!frame->drawing.generation)
        return false;
    if (uploads_lists(view))
        cullis_lists_place(lists, side->uploads.slots[slot].buffer, ids_offset,
                           view->drawing == CULLIS_DRAWING_INDIRECT);
    cullis_lists_copy(&side->last_whole, needs_last_whole(frame) ? lists : &(frame_lists){0});
    return true;
}

static void start_queries(cullis_frame *frame, void *commands, upload_slot *slot)
{
    const cullis_backend *backend = frame->view->backend;
    frame->drawing.slot = slot;
    slot->query_count = frame->counters.queries;
    slot->resolved = false;
    slot->asked_in = cullis_queries_issue(&frame->view->side.queries) ? frame->drawing.number : 0;
    if (backend->calls->reset_queries)
        backend->calls->reset_queries(backend->self, commands, slot->pool, slot->query_count);
}

void cullis_abandon_queries(cullis_frame *frame)
{
    cullis_lists_drop_conditions(&frame->drawing.lists);
    frame->counters.unconditional = frame->drawing.lists.id_count;
    frame->counters.conditional = frame->counters.queries = frame->counters.proxies = 0;
    frame->counters.stages.proxy_pixels = frame->counters.stages.proxy_vertices = 0;
}

static void draw_without_upload(cullis_frame *frame)
{
    const cullis_view *view = frame->view;
    frame->counters.degraded = needs_last_whole(frame);
    frame->counters.direct = !frame->counters.degraded;
    if (frame->counters.degraded) {
        cullis_lists_copy(&frame->drawing.lists, &view->side.last_whole);
        frame->drawing.generation = view->side.uploads.ring.published;
    }
    cullis_abandon_queries(frame);
}

/* Brings the gate and the ring up to date. Changes come first, so that they void the results that follow. */
static void catch_up(cullis_frame *frame, void *commands)
{
    cullis_view *view = frame->view;
    drawing_side *side = &view->side;
    side->last_culled = frame->number;
    frame->drawing.number = ++side->prepared_count;
    frame->drawing.generation = 0;
    if (uses_queries(frame)) {
        bool cut = frame->cut_count != side->cut_count;
        cullis_queries_begin(&side->queries, &frame->snapshot.queries, side->prepared_count, cut);
        side->cut_count = frame->cut_count;
    }
    if (view->backend) {
        /* Fences come first: polling flushes, and Zink 22 can pass a fence too early if a flush just preceded it. */
        cullis_uploads_fence(&side->uploads, view->backend, commands, oldest_drawable(view));
        poll_results(side, view->backend);
        cullis_uploads_retire(&side->uploads);
        cullis_timer_begin(frame, commands);
    }
}

/* False if memory ran out. */
static bool list_on_cpu(cullis_frame *frame, void *commands)
{
    cullis_view *view = frame->view;
    drawing_side *side = &view->side;
    const list_bounds bounds = cullis_list_bounds(frame);
    size_t buffer_size = upload_size(view, bounds.proxies, bounds.ids, bounds.draws);
    if (!reserve(frame, &bounds, buffer_size) || !cullis_batches_prepare(&side->batches, frame))
        return false;

    catch_up(frame, commands);

    bool needs_upload = uploads_lists(view) || uses_queries(frame);
    uint32_t slot = RING_NO_SLOT;
    if (needs_upload)
        slot = cullis_uploads_acquire(&side->uploads, view->backend, &view->hooks, buffer_size, bounds.queries);
    query_plan plan = empty_plan(frame);
    if (uses_queries(frame) && slot != RING_NO_SLOT && side->uploads.slots[slot].pool_capacity >= bounds.queries)
        cullis_queries_plan(&side->queries, &frame->snapshot.queries, &plan);
    cullis_lists_build(&frame->drawing.lists, frame, &side->batches, &plan, &side->scratch);
    frame->counters.queries = plan.query_count;
    frame->counters.proxies = plan.proxy_count;
    frame->counters.withheld = plan.withheld_count;
    frame->counters.conditional = plan.conditional_count;
    frame->counters.unconditional = frame->drawing.lists.id_count - plan.conditional_count;

    bool whole = !needs_upload || (slot != RING_NO_SLOT && upload(frame, commands, slot, &plan));
    cullis_batches_complete(&side->batches, whole, &frame->counters);
    if (!whole)
        draw_without_upload(frame);
    else if (plan.query_count)
        start_queries(frame, commands, &side->uploads.slots[slot]);
    if (whole && uses_queries(frame) && frame->settings.statistics)
        cullis_count_queries(frame, &plan);
    if (side->queries.gate)
        frame->counters.gate = cullis_gate_get_counters(side->queries.gate);
    return true;
}

cullis_result cullis_frame_prepare(cullis_frame *frame, void *commands)
{
    IN_DEFAULT_MODE(cullis_result, cullis_frame_prepare(frame, commands));
    cullis_result result = cullis_check_recording(frame, FRAME_CULLED, commands, "frame has been prepared already");
    if (result != CULLIS_OK)
        return result;
    cullis_view *view = frame->view;
    if (frame->number < view->side.last_culled)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ORDER, "frame was culled before the one last prepared");
    stopwatch watch = start_stopwatch(frame->settings.statistics);
    frame->drawing.gpu.in_use = false;
    if (frame->settings.method == CULLIS_METHOD_HZB) {
        if (!cullis_gpu_reserve(frame, commands))
            return CULLIS_ERROR_MEMORY;
        catch_up(frame, commands);
        cullis_gpu_prepare(frame, commands);
    }
    if (!frame->drawing.gpu.in_use && !list_on_cpu(frame, commands))
        return CULLIS_ERROR_MEMORY;
    cullis_timer_mark(frame, MARK_PREPARED, commands);
    frame->counters.stages.prepare_ms = lap(&watch);
    store_release(&frame->held, FRAME_PREPARED);
    return CULLIS_OK;
}

void cullis_release_drawing(cullis_view *view)
{
    const cullis_hooks *hooks = &view->hooks;
    drawing_side *side = &view->side;
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++) {
        cullis_release_snapshot(&view->frames[i].snapshot, hooks);
        cullis_lists_release(&view->frames[i].drawing.lists, hooks);
        RELEASE(hooks, view->frames[i].drawing.first_proxy);
    }
    cullis_queries_release(&side->queries, hooks);
    cullis_gpu_release(view);
    cullis_timer_release(&side->timer, view->backend);
    cullis_batches_release(&side->batches, hooks);
    cullis_uploads_release(&side->uploads, view->backend, hooks);
    cullis_lists_release(&side->last_whole, hooks);
    RELEASE(hooks, side->scratch.entries);
    RELEASE(hooks, side->scratch.groups);
    RELEASE(hooks, side->conditions);
    RELEASE(hooks, side->samples);
    RELEASE(hooks, side->staging);
}
