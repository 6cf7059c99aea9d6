#include "core/batch.h"

#include "base/float_mode.h"
#include "base/maths.h"
#include "core/nearest.h"

enum { MIN_SLOTS = 2, DEFAULT_SLOTS = 4 };

cullis_result cullis_batch_create(const cullis_batch_desc *desc, cullis_batch **batch)
{
    const cullis_batch_desc given = desc ? *desc : (cullis_batch_desc){0};
    if (!batch)
        return cullis_fail(&given.hooks, CULLIS_ERROR_ARGUMENT, "batch is null");
    *batch = NULL;
    if (given.slot_count && given.slot_count < MIN_SLOTS)
        return cullis_fail(&given.hooks, CULLIS_ERROR_ARGUMENT, "slot_count must be at least 2");
    cullis_result result = cullis_check_hooks(&given.hooks);
    if (result != CULLIS_OK)
        return result;
    cullis_batch *made = cullis_allocate(&given.hooks, 1, sizeof *made);
    if (!made)
        return CULLIS_ERROR_MEMORY;
    *made = (cullis_batch){.hooks = given.hooks};
    result = cullis_batch_grow_ring(made, given.slot_count ? given.slot_count : DEFAULT_SLOTS);
    if (result == CULLIS_OK)
        *batch = made;
    else
        cullis_batch_destroy(made);
    return result;
}

void cullis_batch_destroy(cullis_batch *batch)
{
    if (!batch)
        return;
    const cullis_hooks hooks = batch->hooks;
    for (size_t slot = 0; slot < batch->lists.capacity; slot++)
        RELEASE(&hooks, batch->lists.items[slot].ids);
    RELEASE(&hooks, batch->lists);
    RELEASE(&hooks, batch->ring.slots);
    RELEASE(&hooks, batch->scratch);
    cullis_free(&hooks, batch, 1, sizeof *batch);
}

cullis_result cullis_batch_reserve(cullis_batch *batch, uint32_t candidate_count)
{
    if (!batch)
        return CULLIS_ERROR_ARGUMENT;
    if (candidate_count > CULLIS_BATCH_MAX_CANDIDATES)
        return cullis_fail(&batch->hooks, CULLIS_ERROR_LIMIT, "candidate_count is above CULLIS_BATCH_MAX_CANDIDATES");
    candidate_count = MAX(candidate_count, batch->reserved);
    if (!RESERVE_RAW(&batch->hooks, batch->scratch, cullis_nearest_scratch(candidate_count), 0))
        return CULLIS_ERROR_MEMORY;
    /* The ids of a slot in use may not move. */
    for (uint32_t slot = 0; slot < batch->ring.count; slot++)
        if (batch->ring.slots.items[slot].use == SLOT_FREE &&
            !RESERVE_RAW(&batch->hooks, batch->lists.items[slot].ids, candidate_count, 0))
            return CULLIS_ERROR_MEMORY;
    batch->reserved = candidate_count;
    return CULLIS_OK;
}

cullis_result cullis_batch_grow_ring(cullis_batch *batch, uint32_t slot_count)
{
    if (!batch)
        return CULLIS_ERROR_ARGUMENT;
    if (slot_count > CULLIS_BATCH_MAX_SLOTS)
        return cullis_fail(&batch->hooks, CULLIS_ERROR_LIMIT, "slot_count is above CULLIS_BATCH_MAX_SLOTS");
    if (!RESERVE(&batch->hooks, batch->lists, slot_count) || !cullis_ring_grow(&batch->ring, &batch->hooks, slot_count))
        return CULLIS_ERROR_MEMORY;
    return CULLIS_OK;
}

static cullis_result check_request(const cullis_hooks *hooks, const cullis_candidates *candidates, uint32_t capacity)
{
    if (!capacity)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "capacity is 0");
    if (candidates->count > CULLIS_BATCH_MAX_CANDIDATES)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "candidates.count is above CULLIS_BATCH_MAX_CANDIDATES");
    if (candidates->count && !candidates->items)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "candidates.items is null");
    if (candidates->stride < sizeof(cullis_candidate))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "candidates.stride is less than a cullis_candidate");
    return CULLIS_OK;
}

cullis_result cullis_batch_prepare(cullis_batch *batch, cullis_candidates candidates, uint32_t capacity,
                                   cullis_batch_ticket *ticket)
{
    IN_DEFAULT_MODE(cullis_result, cullis_batch_prepare(batch, candidates, capacity, ticket));
    if (ticket)
        *ticket = (cullis_batch_ticket){0};
    if (!batch)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &batch->hooks;
    if (!ticket)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "ticket is null");
    if (!candidates.stride)
        candidates.stride = sizeof(cullis_candidate);
    cullis_result result = check_request(hooks, &candidates, capacity);
    if (result != CULLIS_OK)
        return result;
    uint32_t slot = cullis_ring_free_slot(&batch->ring), keep = MIN(candidates.count, capacity);
    if (slot == RING_NO_SLOT)
        return cullis_fail(hooks, CULLIS_ERROR_BUSY, "every slot of the batch is being written or read");
    batch_list *list = &batch->lists.items[slot];
    if (!RESERVE_RAW(hooks, batch->scratch, cullis_nearest_scratch(candidates.count), 0) ||
        !RESERVE_RAW(hooks, list->ids, MAX(keep, batch->reserved), 0))
        return CULLIS_ERROR_MEMORY;

    cullis_nearest(candidates, keep, batch->scratch.items, list->ids.items);
    *ticket = list->ticket = (cullis_batch_ticket){.generation = cullis_ring_begin(&batch->ring, slot),
                                                   .ids = list->ids.items,
                                                   .count = keep,
                                                   .source_count = candidates.count,
                                                   .dropped_count = candidates.count - keep,
                                                   .slot = slot};
    cullis_batch_counters *counters = &batch->counters;
    counters->sources = ticket->source_count;
    counters->dropped = ticket->dropped_count;
    if ((uint64_t)candidates.count * 10 < (uint64_t)capacity * 9)
        counters->frames_near_capacity = 0;
    else
        counters->frames_near_capacity += counters->frames_near_capacity < UINT32_MAX;
    return CULLIS_OK;
}

bool cullis_batch_complete_upload(cullis_batch *batch, uint64_t generation, bool succeeded)
{
    if (!batch)
        return false;
    ring_outcome outcome = cullis_ring_complete(&batch->ring, generation, succeeded);
    batch->counters.failed_uploads += outcome == RING_FAILED;
    batch->counters.stale_completions += outcome == RING_STALE;
    return outcome == RING_PUBLISHED;
}

cullis_batch_ticket cullis_batch_published(const cullis_batch *batch)
{
    if (!batch || !batch->ring.published)
        return (cullis_batch_ticket){0};
    return batch->lists.items[batch->ring.published_slot].ticket;
}

void cullis_batch_retire_before(cullis_batch *batch, uint64_t generation)
{
    if (batch)
        cullis_ring_retire_before(&batch->ring, generation);
}

cullis_batch_counters cullis_batch_get_counters(const cullis_batch *batch)
{
    return batch ? batch->counters : (cullis_batch_counters){0};
}
