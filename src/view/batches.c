#include "view/batches.h"

#include "view/view.h"

static uint32_t batch_of(const drawn_object *object)
{
    return object->blended ? BLENDED_BATCH : FIRST_BUCKET_BATCH + (uint32_t)object->bucket;
}

/* Two slots are enough: the GPU reads the view's upload ring, never a batch's own ids. */
static bool reserve_batch(view_batch *one, const cullis_hooks *hooks, uint32_t count)
{
    if (!one->batch &&
        cullis_batch_create(&(cullis_batch_desc){.hooks = *hooks, .slot_count = 2}, &one->batch) != CULLIS_OK)
        return false;
    return cullis_batch_reserve(one->batch, count) == CULLIS_OK;
}

static bool reserve_for_scene(view_batches *batches, const scene_snapshot *snapshot, const cullis_hooks *hooks)
{
    const scene_sizes *sizes = &snapshot->sizes;
    if (batches->all.capacity && memcmp(sizes, &batches->reserved, sizeof *sizes) == 0)
        return true;
    uint32_t batch_count = FIRST_BUCKET_BATCH + sizes->buckets;
    if (!RESERVE(hooks, batches->in_use, bitset_words(batch_count)) || !RESERVE(hooks, batches->active, batch_count) ||
        !RESERVE(hooks, batches->all, batch_count) || !RESERVE_RAW(hooks, batches->candidates, sizes->objects, 0) ||
        !RESERVE_RAW(hooks, batches->entry_of, sizes->indices, 0))
        return false;
    for (uint32_t i = 0; i < batch_count; i++) {
        uint32_t size = i == BLENDED_BATCH ? sizes->blended : snapshot->bucket_sizes.items[i - FIRST_BUCKET_BATCH];
        if (size && !reserve_batch(&batches->all.items[i], hooks, size))
            return false;
    }
    batches->reserved = *sizes;
    return true;
}

static view_batch *active_batch(const view_batches *batches, uint32_t position)
{
    return &batches->all.items[batches->active.items[position]];
}

/* Lists the active batches and gives each its stretch of the candidates. */
static bool lay_out(view_batches *batches, const cullis_frame *frame)
{
    for (uint32_t entry = 0; entry < frame->counters.kept; entry++) {
        uint32_t index = batch_of(&frame->snapshot.objects.items[entry]);
        if (!batches->all.items[index].count++)
            bitset_set(batches->in_use.items, index);
    }
    batches->active_count = 0;
    for (uint32_t word = 0; word < batches->in_use.capacity; word++)
        FOR_EACH_BIT (bit, batches->in_use.items[word])
            batches->active.items[batches->active_count++] = 32 * word + bit;

    bool ready = true;
    for (uint32_t i = 0, start = 0; i < batches->active_count; i++) {
        view_batch *one = active_batch(batches, i);
        /* Objects may have changed bucket since the scene last changed size. */
        ready = ready && reserve_batch(one, &frame->view->hooks, one->count);
        one->end = start;
        start += one->count;
        one->count = 0;
    }
    return ready;
}

bool cullis_batches_prepare(view_batches *batches, const cullis_frame *frame)
{
    if (!reserve_for_scene(batches, &frame->snapshot, &frame->view->hooks) || !lay_out(batches, frame))
        return false;
    for (uint32_t entry = 0; entry < frame->counters.kept; entry++) {
        const drawn_object *object = &frame->snapshot.objects.items[entry];
        uint32_t id = frame->ids.items[entry];
        batches->candidates.items[batches->all.items[batch_of(object)].end++] =
            (cullis_candidate){id, object->distance};
        batches->entry_of.items[id] = entry;
    }
    uint32_t capacity = frame->settings.batch_capacity ? frame->settings.batch_capacity : UINT32_MAX;
    for (uint32_t i = 0, start = 0; i < batches->active_count; i++) {
        view_batch *one = active_batch(batches, i);
        cullis_candidates candidates = {batches->candidates.items + start, one->end - start, 0};
        /* Cannot fail: a slot is free, and its memory is reserved. */
        (void)cullis_batch_prepare(one->batch, candidates, capacity, &one->ticket);
        start = one->end;
    }
    return true;
}

void cullis_batches_complete(view_batches *batches, bool uploaded, cullis_frame_counters *counters)
{
    for (uint32_t i = 0; i < batches->active_count; i++) {
        const view_batch *one = active_batch(batches, i);
        cullis_batch_counters before = cullis_batch_get_counters(one->batch);
        cullis_batch_complete_upload(one->batch, one->ticket.generation, uploaded);
        cullis_batch_retire_before(one->batch, one->ticket.generation);
        cullis_batch_counters after = cullis_batch_get_counters(one->batch);
        batches->failed_uploads += after.failed_uploads - before.failed_uploads;
        batches->stale_completions += after.stale_completions - before.stale_completions;
        counters->sources += after.sources;
        counters->dropped += after.dropped;
        counters->frames_near_capacity = MAX(counters->frames_near_capacity, after.frames_near_capacity);
        if (!after.sources)
            bitset_clear(batches->in_use.items, batches->active.items[i]);
    }
    counters->failed_uploads = batches->failed_uploads;
    counters->stale_completions = batches->stale_completions;
}

void cullis_batches_release(view_batches *batches, const cullis_hooks *hooks)
{
    for (size_t i = 0; i < batches->all.capacity; i++)
        cullis_batch_destroy(batches->all.items[i].batch);
    RELEASE(hooks, batches->all);
    RELEASE(hooks, batches->in_use);
    RELEASE(hooks, batches->active);
    RELEASE(hooks, batches->candidates);
    RELEASE(hooks, batches->entry_of);
}
