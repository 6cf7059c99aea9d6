/* Who may touch each slot of a ring of GPU buffers. The owner keeps what is in the slots. */
#ifndef CULLIS_CORE_RING_H
#define CULLIS_CORE_RING_H

#include "base/host.h"

#define RING_NO_SLOT UINT32_MAX

typedef enum slot_use {
    SLOT_FREE,
    SLOT_WRITTEN, /* its upload has not completed */
    SLOT_READ     /* it is published, or was and has not been retired */
} slot_use;

typedef struct ring_slot {
    uint64_t generation;
    slot_use use;
} ring_slot;

/* Has no slots when zeroed. */
typedef struct slot_ring {
    ARRAY(ring_slot) slots;
    uint32_t count;
    uint32_t published_slot;
    uint64_t newest, published; /* generations; 0 is none */
} slot_ring;

typedef enum ring_outcome { RING_PUBLISHED, RING_FAILED, RING_STALE } ring_outcome;

/* False, with nothing changed, if there is no memory. */
bool cullis_ring_grow(slot_ring *ring, const cullis_hooks *hooks, uint32_t count);

/* The lowest, so that a ring that is larger than it need be stays warm. RING_NO_SLOT if it is full. */
uint32_t cullis_ring_free_slot(const slot_ring *ring);

/* Starts a generation in a free slot, superseding the pending one. */
uint64_t cullis_ring_begin(slot_ring *ring, uint32_t slot);

ring_outcome cullis_ring_complete(slot_ring *ring, uint64_t generation, bool succeeded);

void cullis_ring_retire_before(slot_ring *ring, uint64_t generation);

#endif
