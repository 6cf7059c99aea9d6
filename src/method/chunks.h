/* Gathers the chunks that any eye may see, and lists them from near to far. */
#ifndef CULLIS_METHOD_CHUNKS_H
#define CULLIS_METHOD_CHUNKS_H

#include "cullis/batch.h"
#include "method/kernels.h"
#include "method/propagate.h"

/* Empty when zeroed. */
typedef struct chunk_set {
    ARRAY(uint32_t) members; /* a bit for each object */
    ARRAY(cullis_candidate) chunks;
    uint32_t count;
} chunk_set;

bool cullis_chunks_reserve(chunk_set *set, const scene_world *world, const cullis_hooks *hooks);

void cullis_chunks_add_sighted(chunk_set *set, const scene_world *world, const block_sight *sight);

/* `leaves` are of the chunks' zone. */
void cullis_chunks_add_leaves(chunk_set *set, const scene_world *world, const leaf_list *leaves, const lens *camera);

/* Empties the set, and returns how many it held. `scratch` is a block sight's. */
uint32_t cullis_chunks_take(chunk_set *set, uint64_t *scratch, uint32_t *ids);

void cullis_chunks_release(chunk_set *set, const cullis_hooks *hooks);

#endif
