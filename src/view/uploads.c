#include "view/uploads.h"

#include <string.h>

#include "base/maths.h"

bool cullis_uploads_reserve(upload_ring *uploads, const cullis_hooks *hooks)
{
    return RESERVE(hooks, uploads->ring.slots, MAX_UPLOAD_SLOTS) &&
           cullis_ring_grow(&uploads->ring, hooks, FIRST_UPLOAD_SLOTS);
}

void cullis_uploads_fence(upload_ring *uploads, const cullis_backend *backend, void *commands, uint64_t recorded)
{
    const cullis_backend_calls *calls = backend->calls;
    cullis_handle fence;
    if (recorded > uploads->fenced && uploads->fence_count < MAX_UPLOAD_SLOTS &&
        calls->create_fence(backend->self, commands, &fence) == CULLIS_OK) {
        uploads->fences[uploads->fence_count++] = (upload_fence){fence, recorded};
        uploads->fenced = recorded;
    }
    while (uploads->fence_count && calls->fence_passed(backend->self, uploads->fences[0].handle)) {
        calls->destroy_fence(backend->self, uploads->fences[0].handle);
        uploads->passed = uploads->fences[0].generation;
        memmove(uploads->fences, uploads->fences + 1, --uploads->fence_count * sizeof *uploads->fences);
    }
}

void cullis_uploads_retire(upload_ring *uploads)
{
    uint64_t oldest_needed = uploads->passed;
    for (uint32_t i = 0; i < uploads->ring.count; i++)
        if (uploads->slots[i].asked_in)
            oldest_needed = MIN(oldest_needed, uploads->ring.slots.items[i].generation);
    cullis_ring_retire_before(&uploads->ring, oldest_needed);
}

static void destroy_buffer(upload_slot *slot, const cullis_backend *backend)
{
    if (slot->buffer_size)
        backend->calls->destroy_buffer(backend->self, slot->buffer);
    slot->buffer = slot->buffer_size = 0;
}

static void destroy_pool(upload_slot *slot, const cullis_backend *backend)
{
    if (slot->pool_capacity)
        backend->calls->destroy_queries(backend->self, slot->pool);
    slot->pool = slot->pool_capacity = 0;
}

/* Grows by half at least, so that a scene that keeps growing does not make new ones every frame. */
static bool equip(upload_slot *slot, const cullis_backend *backend, size_t size, uint32_t query_count)
{
    if (slot->buffer_size < size) {
        size = MAX(size, slot->buffer_size + slot->buffer_size / 2);
        destroy_buffer(slot, backend);
        if (backend->calls->create_buffer(backend->self, size, &slot->buffer) != CULLIS_OK)
            return false;
        slot->buffer_size = size;
    }
    if (slot->pool_capacity < query_count) {
        query_count = MAX(query_count, slot->pool_capacity + slot->pool_capacity / 2);
        destroy_pool(slot, backend);
        if (backend->calls->create_queries(backend->self, query_count, &slot->pool) != CULLIS_OK)
            return false;
        slot->pool_capacity = query_count;
    }
    return true;
}

uint32_t cullis_uploads_acquire(upload_ring *uploads, const cullis_backend *backend, const cullis_hooks *hooks,
                                size_t size, uint32_t query_count)
{
    slot_ring *ring = &uploads->ring;
    if (cullis_ring_free_slot(ring) == RING_NO_SLOT && ring->count < MAX_UPLOAD_SLOTS)
        (void)cullis_ring_grow(ring, hooks, ring->count + 1);
    /* All free slots, so that it is the first frame that pays for them. */
    for (uint32_t i = 0; i < ring->count; i++)
        if (ring->slots.items[i].use == SLOT_FREE && !equip(&uploads->slots[i], backend, size, query_count))
            break;
    uint32_t slot = cullis_ring_free_slot(ring);
    return slot != RING_NO_SLOT && uploads->slots[slot].buffer_size >= size ? slot : RING_NO_SLOT;
}

uint64_t cullis_uploads_write(upload_ring *uploads, const cullis_backend *backend, void *commands, uint32_t slot,
                              const void *data, size_t size)
{
    uint64_t generation = cullis_ring_begin(&uploads->ring, slot);
    bool written =
        !size || backend->calls->upload(backend->self, commands, uploads->slots[slot].buffer, data, size) == CULLIS_OK;
    return cullis_ring_complete(&uploads->ring, generation, written) == RING_PUBLISHED ? generation : 0;
}

void cullis_uploads_release(upload_ring *uploads, const cullis_backend *backend, const cullis_hooks *hooks)
{
    for (uint32_t i = 0; i < uploads->fence_count; i++)
        backend->calls->destroy_fence(backend->self, uploads->fences[i].handle);
    for (uint32_t i = 0; i < uploads->ring.count; i++) {
        destroy_buffer(&uploads->slots[i], backend);
        destroy_pool(&uploads->slots[i], backend);
    }
    RELEASE(hooks, uploads->ring.slots);
}
