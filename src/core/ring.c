#include "core/ring.h"

bool cullis_ring_grow(slot_ring *ring, const cullis_hooks *hooks, uint32_t count)
{
    if (!RESERVE(hooks, ring->slots, count))
        return false;
    if (ring->count < count)
        ring->count = count;
    return true;
}

uint32_t cullis_ring_free_slot(const slot_ring *ring)
{
    for (uint32_t slot = 0; slot < ring->count; slot++)
        if (ring->slots.items[slot].use == SLOT_FREE)
            return slot;
    return RING_NO_SLOT;
}

uint64_t cullis_ring_begin(slot_ring *ring, uint32_t slot)
{
    ring->slots.items[slot] = (ring_slot){++ring->newest, SLOT_WRITTEN};
    return ring->newest;
}

ring_outcome cullis_ring_complete(slot_ring *ring, uint64_t generation, bool succeeded)
{
    for (uint32_t index = 0; index < ring->count; index++) {
        ring_slot *slot = &ring->slots.items[index];
        if (slot->use != SLOT_WRITTEN || slot->generation != generation)
            continue;
        slot->use = SLOT_FREE;
        if (generation != ring->newest)
            return RING_STALE;
        if (!succeeded)
            return RING_FAILED;
        slot->use = SLOT_READ;
        ring->published = generation;
        ring->published_slot = index;
        return RING_PUBLISHED;
    }
    return RING_STALE;
}

void cullis_ring_retire_before(slot_ring *ring, uint64_t generation)
{
    for (uint32_t index = 0; index < ring->count; index++) {
        ring_slot *slot = &ring->slots.items[index];
        if (slot->use == SLOT_READ && slot->generation < generation && slot->generation != ring->published)
            slot->use = SLOT_FREE;
    }
}
