/* A world of unit cubes, in chunks. Block (x, y, z) spans from that point of the world to (x + 1, y + 1, z + 1).
 *
 * Each chunk is an object of the scene, and frames list the chunks that may be seen from near to far.
 *
 * Threads: every call here is an edit like any other of the scene's (see scene.h), and waits for its commit. */
#ifndef CULLIS_BLOCKS_H
#define CULLIS_BLOCKS_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_MATERIALS (1u << 20)
#define CULLIS_MAX_CHUNK_SIDE 4096
#define CULLIS_MAX_CHUNK_BLOCKS (1u << 24)
#define CULLIS_MAX_BLOCK_COORDINATE (1 << 30) /* either way */

/* All-zero is something that is drawn and hides nothing, such as glass, water, a slab or a plant. */
typedef struct cullis_material {
    bool empty;      /* air: nothing is drawn */
    float occlusion; /* for a full cube, from 0 to 1: how much of it is opaque. 0 for any other shape */
    float margin;    /* how far its model sticks out of its block; at most 16 */
} cullis_material;

typedef struct cullis_blocks_desc {
    const cullis_material *materials; /* required: by block id. It is copied */
    uint32_t material_count;
    uint32_t chunk_size[3]; /* blocks along x, y and z: multiples of 16. Default 16 */
    /* A material hides what is behind it from this much occlusion on. Below the default, 1, that can lose pixels. */
    float threshold;
} cullis_blocks_desc;

/* The chunk whose first block is this times the chunk size. */
typedef struct cullis_chunk_position {
    int32_t x, y, z;
} cullis_chunk_position;

/* The borrowed block ids of one chunk. */
typedef struct cullis_chunk_blocks {
    const void *ids;   /* null if all are `fill` */
    uint32_t id_size;  /* 1, 2 or 4 bytes; default 1 */
    size_t strides[3]; /* ids from one block to the next along x, y and z. Default: x is fastest, then z, then y */
    uint32_t fill;
} cullis_chunk_blocks;

/* Once for a scene, before the other calls here. */
cullis_result cullis_scene_use_blocks(cullis_scene *scene, const cullis_blocks_desc *desc);

/* Loads a chunk, or replaces its blocks. Load those of air too: one that is not loaded is taken to be open, with no
 * faces toward it. `object` may be null. The chunk keeps it until it is removed, and only these calls may edit it. */
cullis_result cullis_scene_set_chunk(cullis_scene *scene, cullis_chunk_position position,
                                     const cullis_chunk_blocks *blocks, cullis_object_id *object);

cullis_result cullis_scene_remove_chunk(cullis_scene *scene, cullis_chunk_position position);

/* Its chunk must be loaded. What it opens is open at the commit; what it closes, only once that is meshed. */
cullis_result cullis_scene_set_block(cullis_scene *scene, int32_t x, int32_t y, int32_t z, uint32_t id);

/* Counts the edits above. Note it when a mesher takes its copy of a chunk and of the blocks around it. */
uint64_t cullis_scene_blocks_version(const cullis_scene *scene);

/* Says that the chunk is drawn, from the next commit on, with a mesh made at that version. Until then it hides nothing
 * new. Mesh a chunk again when a block next to it changes or is loaded. A mesh that is older than the last one, or
 * than the chunk's loading, is refused with CULLIS_ERROR_ORDER: do not draw it.
 *
 * `drawn_as` may be null, which changes nothing. Otherwise it gives the object's `mesh`, which is needed only for its
 * `range` and LODs, and its `bucket`, `group`, `layers` and limits. Its other fields must be zero. */
cullis_result cullis_scene_set_chunk_meshed(cullis_scene *scene, cullis_chunk_position position, uint64_t version,
                                            const cullis_object_desc *drawn_as);

#ifdef __cplusplus
}
#endif

#endif
