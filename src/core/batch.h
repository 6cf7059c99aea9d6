/* Inside the batch. Generations have 64 bits, and so never wrap. */
#ifndef CULLIS_CORE_BATCH_H
#define CULLIS_CORE_BATCH_H

#include "core/ring.h"
#include "cullis/batch.h"

typedef struct batch_list {
    ARRAY(uint32_t) ids;
    cullis_batch_ticket ticket;
} batch_list;

struct cullis_batch {
    cullis_hooks hooks;
    slot_ring ring;
    ARRAY(batch_list) lists; /* one a slot */
    ARRAY(uint64_t) scratch;
    uint32_t reserved;
    cullis_batch_counters counters;
};

#endif
