/* The instance batch: a published list of instances and its draw count, which change together or not at all.
 *
 *     cullis_batch_prepare(batch, candidates, capacity, &ticket);
 *     ok = upload(buffers[ticket.slot], ticket.ids, ticket.count);      and all else that is per instance
 *     cullis_batch_complete_upload(batch, ticket.generation, ok);
 *     list = cullis_batch_published(batch);
 *     draw(buffers[list.slot], list.count);
 *     cullis_batch_retire_before(batch, list.generation);               frames later, when that draw has run
 *
 * The host keeps one GPU buffer a slot, and the batch never hands out a slot that may still be written or read. Every
 * view has batches of its own inside it; this header is for an engine that keeps its own scene.
 *
 * Threads: one at a time for each batch, or any number that only make the calls that take it as const. */
#ifndef CULLIS_BATCH_H
#define CULLIS_BATCH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_BATCH_MAX_CANDIDATES (1u << 26)
#define CULLIS_BATCH_MAX_SLOTS 64

typedef struct cullis_batch cullis_batch;

typedef struct cullis_batch_desc {
    cullis_hooks hooks;
    uint32_t slot_count; /* at least 2; default 4, for a GPU that is two frames behind */
} cullis_batch_desc;

/* Candidates are ordered by distance, then by id. NaN comes first, so that what is unknown is the last to be dropped;
 * then -infinity up to +infinity, with -0 equal to 0. */
typedef struct cullis_candidate {
    uint32_t id;
    float distance;
} cullis_candidate;

typedef struct cullis_candidates {
    const void *items; /* each starts with a cullis_candidate; need not be aligned */
    uint32_t count;
    uint32_t stride; /* bytes from one to the next; default 8 */
} cullis_candidates;

/* One generation of the list. */
typedef struct cullis_batch_ticket {
    uint64_t generation; /* counts up from 1 */
    const uint32_t *ids; /* nearest first. They last for as long as the generation holds its slot */
    uint32_t count;
    uint32_t source_count, dropped_count;
    uint32_t slot;
} cullis_batch_ticket;

typedef struct cullis_batch_counters {
    uint32_t sources, dropped;     /* of the last prepare */
    uint32_t frames_near_capacity; /* prepares in a row, up to the last, with sources for 90% of the capacity */
    uint64_t failed_uploads;       /* of the pending generation */
    uint64_t stale_completions;    /* of any other, successful or not */
} cullis_batch_counters;

/* A null `desc` takes the defaults. */
cullis_result cullis_batch_create(const cullis_batch_desc *desc, cullis_batch **batch);

/* Null is allowed. */
void cullis_batch_destroy(cullis_batch *batch);

/* After this, preparing up to `candidate_count` candidates does not allocate, except once for each slot that is now
 * in use or is added later. */
cullis_result cullis_batch_reserve(cullis_batch *batch, uint32_t candidate_count);

/* Gives the ring at least `slot_count` slots. Those in use keep their numbers. */
cullis_result cullis_batch_grow_ring(cullis_batch *batch, uint32_t slot_count);

/* Orders the candidates and keeps the first `capacity`, which must not be 0. Their order on input never matters, and
 * repeated ids are kept. The ticket becomes the pending generation, superseding any other; the published list is
 * untouched. CULLIS_ERROR_BUSY if no slot is free: retire, complete or grow, and try again. */
cullis_result cullis_batch_prepare(cullis_batch *batch, cullis_candidates candidates, uint32_t capacity,
                                   cullis_batch_ticket *ticket);

/* Call it once for every ticket, superseded ones too, when nothing more will be written to its slot. `succeeded`
 * covers all that was uploaded for it. Publishes the generation, and returns true, only if it is the pending one and
 * succeeded. Otherwise the generation is over for good, its slot is free and the published list stands. */
bool cullis_batch_complete_upload(cullis_batch *batch, uint64_t generation, bool succeeded);

/* What to draw. All-zero until something is published. */
cullis_batch_ticket cullis_batch_published(const cullis_batch *batch);

/* Says that the GPU has run every draw of the generations before this one, which frees their slots. The list that is
 * published keeps its own. */
void cullis_batch_retire_before(cullis_batch *batch, uint64_t generation);

cullis_batch_counters cullis_batch_get_counters(const cullis_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
