/* The ring of GPU buffers and query pools that a view's frames take turns in. */
#ifndef CULLIS_VIEW_UPLOADS_H
#define CULLIS_VIEW_UPLOADS_H

#include "core/ring.h"
#include "cullis/backend.h"

enum {
    FIRST_UPLOAD_SLOTS = 6, /* for a GPU that is three frames behind */
    MAX_UPLOAD_SLOTS = 16,
    RESULT_PATIENCE = 12 /* frames, after which a query's result counts as lost */
};

typedef struct upload_slot {
    cullis_handle buffer, pool;
    size_t buffer_size;
    uint32_t pool_capacity;
    /* While tickets wait for the pool's results, the slot stays out of use. */
    uint64_t asked_in; /* the frame; 0 if none waits */
    uint32_t query_count;
    bool resolved; /* so it may be polled */
} upload_slot;

/* Once passed, the GPU is done with all generations before this one. */
typedef struct upload_fence {
    cullis_handle handle;
    uint64_t generation;
} upload_fence;

/* Ready for cullis_uploads_reserve when zeroed. */
typedef struct upload_ring {
    slot_ring ring;
    upload_slot slots[MAX_UPLOAD_SLOTS];
    upload_fence fences[MAX_UPLOAD_SLOTS]; /* oldest first */
    uint32_t fence_count;
    uint64_t fenced, passed; /* the generations of the last fence made, and of the last passed */
} upload_ring;

bool cullis_uploads_reserve(upload_ring *uploads, const cullis_hooks *hooks);

/* Finds how far the GPU has got. Every draw of the generations before `recorded` has been recorded. */
void cullis_uploads_fence(upload_ring *uploads, const cullis_backend *backend, void *commands, uint64_t recorded);

/* Frees the slots that the GPU is done with, and whose results nothing waits for. */
void cullis_uploads_retire(upload_ring *uploads);

/* A free slot with a buffer of `size`, growing the ring if need be; RING_NO_SLOT if there is none to be had. Its pool
 * holds `query_count` unless the backend failed. */
uint32_t cullis_uploads_acquire(upload_ring *uploads, const cullis_backend *backend, const cullis_hooks *hooks,
                                size_t size, uint32_t query_count);

/* Writes a slot that was just acquired, and publishes it. Returns its generation, or 0 if the backend failed. */
uint64_t cullis_uploads_write(upload_ring *uploads, const cullis_backend *backend, void *commands, uint32_t slot,
                              const void *data, size_t size);

void cullis_uploads_release(upload_ring *uploads, const cullis_backend *backend, const cullis_hooks *hooks);

#endif
