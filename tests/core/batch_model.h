/* A batch beside the host's GPU buffers, and a plain record of who may still write or read each. */
#ifndef CULLIS_TESTS_BATCH_MODEL_H
#define CULLIS_TESTS_BATCH_MODEL_H

#include "cullis/batch.h"

enum { MODEL_SLOTS = 4, MODEL_CAPACITY = 3 };

typedef struct model_slot {
    cullis_batch_ticket ticket; /* the last that was given this slot */
    uint32_t ids[MODEL_CAPACITY];
    bool uploading, drawn_from;
} model_slot;

typedef struct batch_model {
    cullis_batch *batch;
    model_slot slots[MODEL_SLOTS];
    uint32_t slot_count;
    uint64_t newest;
    const model_slot *published;
    cullis_batch_counters counters;
} batch_model;

/* Takes a new batch of two slots, and winds its counter forward. */
void batch_model_begin(batch_model *model, cullis_batch *batch, uint64_t generation);

/* How many things can happen next: a prepare, one that is refused, or a larger ring; for each upload under way, its
 * success or failure; and for each list that was drawn from, the end of those draws. */
uint32_t batch_model_choices(const batch_model *model);

void batch_model_step(batch_model *model, uint32_t choice);

/* Completes uploads that are over or have not begun, and then compares all that the batch tells. */
void batch_model_check(batch_model *model);

#endif
