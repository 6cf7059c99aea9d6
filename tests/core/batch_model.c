#include "core/batch_model.h"

#include "core/batch.h"
#include "support/check.h"

enum { PREPARE, PREPARE_BADLY, GROW, FIXED_CHOICES, MOST_CANDIDATES = MODEL_CAPACITY + 1 };

void batch_model_begin(batch_model *model, cullis_batch *batch, uint64_t generation)
{
    batch->ring.newest = generation;
    *model = (batch_model){.batch = batch, .slot_count = 2, .newest = generation};
}

static bool is_free(const model_slot *slot)
{
    return !slot->uploading && !slot->drawn_from;
}

/* Each generation has ids of its own, and a count that differs from the last one's. */
static void prepare(batch_model *model)
{
    uint32_t name = (uint32_t)(model->newest + 1) * MOST_CANDIDATES;
    uint32_t count = (uint32_t)((model->newest + 1) * 3 % (MOST_CANDIDATES + 1)), free_count = 0;
    cullis_candidate candidates[MOST_CANDIDATES];
    for (uint32_t i = 0; i < count; i++)
        candidates[count - 1 - i] = (cullis_candidate){name + i, (float)i};
    for (uint32_t i = 0; i < model->slot_count; i++)
        free_count += is_free(&model->slots[i]);

    cullis_batch_ticket ticket;
    cullis_result result =
        cullis_batch_prepare(model->batch, (cullis_candidates){candidates, count, 0}, MODEL_CAPACITY, &ticket);
    assert_int_equal(result == CULLIS_ERROR_BUSY, !free_count);
    if (result != CULLIS_OK) {
        assert_true(!ticket.generation && !ticket.count);
        return;
    }
    uint32_t dropped = count > MODEL_CAPACITY ? count - MODEL_CAPACITY : 0;
    assert_true(ticket.generation == ++model->newest && ticket.count == count - dropped);
    assert_true(ticket.source_count == count && ticket.dropped_count == dropped);
    assert_true(ticket.slot < model->slot_count && is_free(&model->slots[ticket.slot]));
    model->slots[ticket.slot] = (model_slot){ticket, {name, name + 1, name + 2}, .uploading = true};
    model->counters.sources = count;
    model->counters.dropped = dropped;
    model->counters.frames_near_capacity = count < MODEL_CAPACITY ? 0 : model->counters.frames_near_capacity + 1;
}

static void complete(batch_model *model, model_slot *slot, bool succeeded)
{
    bool pending = slot->ticket.generation == model->newest;
    slot->uploading = false;
    slot->drawn_from = pending && succeeded;
    assert_int_equal(cullis_batch_complete_upload(model->batch, slot->ticket.generation, succeeded), slot->drawn_from);
    model->published = slot->drawn_from ? slot : model->published;
    model->counters.failed_uploads += pending && !succeeded;
    model->counters.stale_completions += !pending;
}

static void retire_through(batch_model *model, uint64_t generation)
{
    cullis_batch_retire_before(model->batch, generation + 1);
    for (model_slot *slot = model->slots; slot < model->slots + model->slot_count; slot++)
        slot->drawn_from &= slot == model->published || slot->ticket.generation > generation;
}

static uint32_t slot_choices(const model_slot *slot)
{
    return slot->uploading ? 2 : slot->drawn_from;
}

uint32_t batch_model_choices(const batch_model *model)
{
    uint32_t count = FIXED_CHOICES;
    for (uint32_t i = 0; i < model->slot_count; i++)
        count += slot_choices(&model->slots[i]);
    return count;
}

void batch_model_step(batch_model *model, uint32_t choice)
{
    cullis_batch_ticket ticket;
    if (choice == PREPARE) {
        prepare(model);
    } else if (choice == PREPARE_BADLY) {
        assert_true(cullis_batch_prepare(model->batch, (cullis_candidates){.count = 1}, 1, &ticket) != CULLIS_OK);
    } else if (choice == GROW) {
        uint32_t count = model->slot_count + (model->slot_count < MODEL_SLOTS);
        if (cullis_batch_grow_ring(model->batch, count) == CULLIS_OK)
            model->slot_count = count;
    } else {
        model_slot *slot = model->slots;
        for (choice -= FIXED_CHOICES; choice >= slot_choices(slot); slot++)
            choice -= slot_choices(slot);
        if (slot->uploading)
            complete(model, slot, choice);
        else
            retire_through(model, slot->ticket.generation);
    }
}

static void complete_in_vain(batch_model *model, uint64_t generation)
{
    assert_false(cullis_batch_complete_upload(model->batch, generation, true));
    assert_false(cullis_batch_complete_upload(model->batch, generation, false));
    model->counters.stale_completions += 2;
}

void batch_model_check(batch_model *model)
{
    complete_in_vain(model, model->newest + 1);
    complete_in_vain(model, model->newest ^ (uint64_t)1 << 32);
    for (const model_slot *slot = model->slots; slot < model->slots + model->slot_count; slot++) {
        if (!slot->uploading)
            complete_in_vain(model, slot->ticket.generation);
        for (uint32_t i = 0; !is_free(slot) && i < slot->ticket.count; i++)
            assert_int_equal(slot->ticket.ids[i], slot->ids[i]);
    }
    const cullis_batch_ticket list = cullis_batch_published(model->batch);
    const cullis_batch_ticket expected = model->published ? model->published->ticket : (cullis_batch_ticket){0};
    assert_true(list.generation == expected.generation && list.slot == expected.slot);
    assert_true(list.ids == expected.ids && list.count == expected.count);

    const cullis_batch_counters counters = cullis_batch_get_counters(model->batch), *tally = &model->counters;
    assert_true(counters.sources == tally->sources && counters.dropped == tally->dropped);
    assert_int_equal(counters.frames_near_capacity, tally->frames_near_capacity);
    assert_int_equal(counters.failed_uploads, tally->failed_uploads);
    assert_int_equal(counters.stale_completions, tally->stale_completions);
}
