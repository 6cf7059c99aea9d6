/* A view's instance batches: one for all blended objects, then one for each bucket. */
#ifndef CULLIS_VIEW_BATCHES_H
#define CULLIS_VIEW_BATCHES_H

#include "cullis/batch.h"
#include "view/snapshot.h"

enum { BLENDED_BATCH, FIRST_BUCKET_BATCH };

typedef struct view_batch {
    cullis_batch *batch;        /* null until the bucket has an object */
    cullis_batch_ticket ticket; /* this frame's, if the batch is active */
    uint32_t count, end;        /* of its candidates; the count is 0 between frames */
} view_batch;

/* Ready when zeroed. */
typedef struct view_batches {
    ARRAY(view_batch) all;
    ARRAY(uint32_t) in_use; /* a bit for each that has candidates, or had in the last frame */
    ARRAY(uint32_t) active; /* the same, listed in ascending order */
    uint32_t active_count;
    ARRAY(cullis_candidate) candidates;
    ARRAY(uint32_t) entry_of; /* by object, for those in this frame */
    scene_sizes reserved;
    uint64_t failed_uploads, stale_completions;
} view_batches;

/* Starts a generation in each active batch. False, with none started, if memory ran out. */
bool cullis_batches_prepare(view_batches *batches, const cullis_frame *frame);

/* Ends those generations, and reports the batches' counters. */
void cullis_batches_complete(view_batches *batches, bool uploaded, cullis_frame_counters *counters);

void cullis_batches_release(view_batches *batches, const cullis_hooks *hooks);

#endif
