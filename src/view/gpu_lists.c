#include "view/view.h"

enum { MOST_PATIENCE = 64 }; /* frames */

/* The next cull will send the whole scene again, and list it for the CPU as well. */
static void give_up(gpu_side *gpu, uint64_t number)
{
    store_release(&gpu->commit, 0);
    gpu->retry_at = number + gpu->patience;
    gpu->patience = MIN(2 * gpu->patience + 1, MOST_PATIENCE);
}

/* Keeps the early spans, and puts the blended ones right after them. */
static void drop_late_spans(frame_lists *lists)
{
    uint32_t *ends = lists->phase_ends, blended = ends[CULLIS_BLENDED] - ends[CULLIS_LATE];
    memmove(lists->spans.items + ends[CULLIS_EARLY], lists->spans.items + ends[CULLIS_LATE],
            blended * sizeof(cullis_span));
    ends[CULLIS_LATE] = ends[CULLIS_EARLY];
    ends[CULLIS_BLENDED] = ends[CULLIS_LATE] + blended;
}

static void make_late_lists(cullis_frame *frame, void *commands, bool has_pyramid)
{
    gpu_side *gpu = &frame->view->side.gpu;
    gpu_frame *own = &frame->drawing.gpu;
    own->late_to_do = false;
    frame->counters.untested = !has_pyramid;
    if (cullis_hzb_late(&gpu->method, commands, &own->pass, has_pyramid) == CULLIS_OK) {
        gpu->patience = 0;
        return;
    }
    drop_late_spans(&own->lists);
    frame->counters.degraded = true;
    give_up(gpu, frame->drawing.number);
}

static void destroy_load(gpu_frame *own, const cullis_backend *backend)
{
    if (own->load)
        backend->calls->destroy_buffer(backend->self, own->load);
    own->load = 0;
}

bool cullis_gpu_reserve(cullis_frame *frame, void *commands)
{
    cullis_view *view = frame->view;
    const hzb_plan *plan = &frame->plan;
    frame_lists *lists = &frame->drawing.gpu.lists;
    if (!cullis_uploads_reserve(&view->side.uploads, &view->hooks))
        return false;
    if (plan->fits) {
        uint32_t opaque = MAX(2 * plan->uniforms.span_count, lists->phase_ends[CULLIS_LATE]);
        if (!RESERVE(&view->hooks, lists->spans, opaque + plan->most_blended + 1) ||
            !cullis_hzb_report_reserve(&view->side.gpu.reporter, plan, &view->hooks))
            return false;
    }
    /* The GPU holds one frame's scene at a time, so one that has not been tested by now never can be. */
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++) {
        cullis_frame *other = &view->frames[i];
        gpu_frame *own = &other->drawing.gpu;
        if (load_acquire(&other->held) < FRAME_PREPARED) {
            destroy_load(own, view->backend);
            if (own->late_to_do)
                drop_late_spans(&own->lists);
            own->late_to_do = false;
        } else if (own->in_use && own->late_to_do) {
            make_late_lists(other, commands, false);
        }
    }
    return true;
}

static bool upload_to_ring(cullis_frame *frame, void *commands, size_t size)
{
    const cullis_backend *backend = frame->view->backend;
    const hzb_plan *plan = &frame->plan;
    drawing_side *side = &frame->view->side;
    uint32_t slot =
        cullis_uploads_acquire(&side->uploads, backend, &frame->view->hooks, plan->most_words * sizeof(uint32_t), 0);
    if (slot == RING_NO_SLOT)
        return false;
    frame->drawing.gpu.pass.upload = side->uploads.slots[slot].buffer;
    frame->drawing.generation = cullis_uploads_write(&side->uploads, backend, commands, slot, plan->words.items, size);
    if (frame->drawing.generation) /* the buffer of the last whole lists can now be written again */
        cullis_lists_copy(&side->last_whole, &(frame_lists){0});
    return frame->drawing.generation;
}

/* The whole scene would bloat the ring, so it gets a buffer of its own. So does a frame that the ring cannot take,
 * since there is no list on the CPU to draw in its place. */
static bool upload(cullis_frame *frame, void *commands)
{
    const cullis_backend *backend = frame->view->backend;
    const hzb_plan *plan = &frame->plan;
    gpu_frame *own = &frame->drawing.gpu;
    size_t size = plan->word_count * sizeof(uint32_t);
    if (!plan->whole && upload_to_ring(frame, commands, size))
        return true;
    if (backend->calls->create_buffer(backend->self, size, &own->pass.upload) != CULLIS_OK)
        return false;
    own->load = own->pass.upload;
    return backend->calls->upload(backend->self, commands, own->load, plan->words.items, size) == CULLIS_OK;
}

static void list_buckets(frame_lists *lists, const hzb_plan *plan, cullis_handle buffer)
{
    const struct hzb_frame *layout = &plan->uniforms;
    bool packed = !plan->first_ids.items;
    uint32_t count = 0;
    for (size_t phase = CULLIS_EARLY; phase <= CULLIS_LATE; phase++) {
        size_t start = phase * layout->phase_words;
        for (uint32_t i = 0; i < layout->span_count; i++) {
            const bucket_rows *rows = &plan->spans.items[i];
            lists->spans.items[count++] = (cullis_span){
                .bucket = rows->bucket,
                .list = {.draw_count = rows->row_count,
                         .indirect = true,
                         .buffer = buffer,
                         .ids_offset = (start + layout->ids_at) * sizeof(uint32_t),
                         .draws_offset = (start + layout->draws_at + DRAW_WORDS * rows->first_row) * sizeof(uint32_t),
                         .count_offset = packed ? (start + layout->counts_at + rows->first_row) * sizeof(uint32_t) : 0,
                         .first_ids = packed ? NULL : plan->first_ids.items + rows->first_row}};
        }
        lists->phase_ends[phase] = count;
    }
}

/* Without a buffer they are drawn from the CPU, untested. */
static void list_blended(frame_lists *lists, const hzb_plan *plan, cullis_handle buffer)
{
    const struct hzb_frame *layout = &plan->uniforms;
    const uint32_t *buckets = plan->blended_buckets.items;
    uint32_t count = lists->phase_ends[CULLIS_LATE];
    for (uint32_t first = 0, end = 0; first < layout->blended_count; first = end) {
        while (end < layout->blended_count && buckets[end] == buckets[first])
            end++;
        size_t ids_at = layout->blended_ids_at + first, draws_at = layout->blended_draws_at + DRAW_WORDS * first;
        lists->spans.items[count++] =
            (cullis_span){.bucket = buckets[first],
                          .objects = {plan->words.items + ids_at, end - first},
                          .list = {.draws = buffer ? NULL : (const cullis_draw_command *)(plan->words.items + draws_at),
                                   .draw_count = end - first,
                                   .indirect = buffer != 0,
                                   .buffer = buffer,
                                   .ids_offset = ids_at * sizeof(uint32_t),
                                   .draws_offset = draws_at * sizeof(uint32_t),
                                   .first_ids = plan->blended_first_ids.items}};
    }
    lists->phase_ends[CULLIS_BLENDED] = count;
}

static bool make_early_lists(cullis_frame *frame, void *commands)
{
    gpu_side *gpu = &frame->view->side.gpu;
    gpu_frame *own = &frame->drawing.gpu;
    hzb_plan *plan = &frame->plan;
    /* A cut skips a stamp, which makes all history old. No stamp follows the 0 that new history holds. */
    uint32_t stamp = (uint32_t)frame->drawing.number + frame->cut_count + 1;
    if (cullis_hzb_begin(&gpu->method, plan, stamp, &own->pass) != CULLIS_OK || !upload(frame, commands))
        return false;
    size_t old_size = own->storage.size;
    if (cullis_storage_reserve(&own->storage, frame->view->backend, plan->lists_size) != CULLIS_OK)
        return false;
    if (own->storage.size != old_size)
        memset(own->lists.phase_ends, 0, sizeof own->lists.phase_ends);
    own->pass.lists = own->storage.buffer;
    return cullis_hzb_early(&gpu->method, commands, plan, &own->pass) == CULLIS_OK;
}

static void report(cullis_frame *frame)
{
    const hzb_reporter *reporter = &frame->view->side.gpu.reporter;
    const hzb_plan *plan = &frame->plan;
    cullis_frame_counters *counters = &frame->counters;
    counters->sources = plan->blended_sources;
    counters->dropped = plan->blended_sources - plan->uniforms.blended_count;
    const hzb_occasion *heard = &reporter->heard;
    if (heard->when.frame && plan_wants_report(plan)) {
        counters->report = (cullis_gpu_report){.age = (uint32_t)(frame->drawing.number - heard->when.frame),
                                               .early = reporter->counters[HZB_DRAWN + CULLIS_EARLY],
                                               .late = reporter->counters[HZB_DRAWN + CULLIS_LATE]};
        counters->sources += reporter->counters[HZB_SOURCES];
        counters->dropped += reporter->counters[HZB_DROPPED];
    }
    if (heard->counting && plan->uniforms.counting) {
        const uint32_t *drawn = reporter->counters;
        counters->stages.draws_saved = heard->in_range - MIN(drawn[HZB_DRAWN_OBJECTS], heard->in_range);
        counters->stages.triangles_saved =
            heard->triangles_in_range - MIN(drawn[HZB_DRAWN_TRIANGLES], heard->triangles_in_range);
    }
    if (reporter->gate)
        counters->gate = cullis_gate_get_counters(reporter->gate);
}

void cullis_gpu_prepare(cullis_frame *frame, void *commands)
{
    const cullis_view *view = frame->view;
    gpu_side *gpu = &frame->view->side.gpu;
    gpu_frame *own = &frame->drawing.gpu;
    const hzb_plan *plan = &frame->plan;
    gpu->method.pyramid.backend = view->backend;
    gpu->method.pyramid.hooks = view->hooks;

    bool tried = plan->fits && (plan->whole ? frame->drawing.number >= gpu->retry_at : load_acquire(&gpu->commit));
    /* Polling flushes, so it comes before the dispatches: another view may make a fence next. See catch_up. */
    if (tried)
        cullis_hzb_report_poll(&gpu->reporter, view->backend, plan, frame->cut_count);
    own->late_to_do = tried && make_early_lists(frame, commands);
    own->in_use = own->late_to_do || !plan_needs_fallback(plan);
    if (own->late_to_do) {
        store_release(&gpu->commit, (long)plan->commit);
        own->arranged_at = plan->arranged_at;
        list_buckets(&own->lists, plan, own->storage.buffer);
        list_blended(&own->lists, plan, own->pass.upload);
        report(frame);
        return;
    }
    if (tried)
        give_up(gpu, frame->drawing.number);
    frame->counters.untested = true;
    if (!own->in_use)
        return;
    /* All that there is to draw are the lists that this frame's buffer was last left with. */
    frame->counters.degraded = true;
    if (plan->first_ids.items && own->arranged_at != plan->arranged_at) /* where their ids start is no longer known */
        memset(own->lists.phase_ends, 0, sizeof own->lists.phase_ends);
    own->lists.phase_ends[CULLIS_BLENDED] = own->lists.phase_ends[CULLIS_LATE];
    if (can_draw_directly(view->backend, plan->index_count))
        list_blended(&own->lists, plan, 0);
}

void cullis_gpu_resolve(cullis_frame *frame, void *commands)
{
    gpu_side *gpu = &frame->view->side.gpu;
    gpu_frame *own = &frame->drawing.gpu;
    if (!own->in_use || !own->late_to_do)
        return;
    bool built = cullis_pyramid_build_for_lens(&gpu->method.pyramid, commands, frame->rig.eyes, frame->drawn_eye,
                                               &own->depth) == CULLIS_OK;
    cullis_timer_mark(frame, MARK_PYRAMID_BUILT, commands);
    make_late_lists(frame, commands, built);
    const cullis_stage_counters *stages = &frame->counters.stages;
    const hzb_occasion occasion = {frame_moment(frame), frame->settings.statistics && built, stages->in_range,
                                   stages->triangles_in_range};
    if (!frame->counters.degraded)
        cullis_hzb_report_ask(&gpu->reporter, &gpu->method, commands, &frame->plan, &own->pass, built, &occasion);
}

const cullis_gate *cullis_frame_gate(const cullis_frame *frame)
{
    return frame ? frame->view->side.gpu.reporter.gate : NULL;
}

void cullis_gpu_release(cullis_view *view)
{
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++) {
        gpu_frame *own = &view->frames[i].drawing.gpu;
        destroy_load(own, view->backend);
        cullis_storage_release(&own->storage, view->backend);
        cullis_lists_release(&own->lists, &view->hooks);
    }
    cullis_hzb_report_release(&view->side.gpu.reporter, view->backend, &view->hooks);
    cullis_pyramid_copy_release(&view->side.gpu.pyramid_copy, &view->side.gpu.method.pyramid);
    cullis_hzb_release(&view->side.gpu.method);
}
