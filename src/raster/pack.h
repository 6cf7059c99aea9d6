/* Puts triangles that were not baked into clusters, in the order given. */
#ifndef CULLIS_RASTER_PACK_H
#define CULLIS_RASTER_PACK_H

#include "raster/occluder.h"
#include "raster/triangles.h"

typedef struct packed_cluster {
    quad_cluster header;
    float corners[4][3][CLUSTER_QUADS];
    cullis_box bounds; /* before the pivot was taken off */
} packed_cluster;

/* A triangle list that is partly packed. */
typedef struct cluster_packer {
    _Alignas(64) uint32_t vertices[4][CLUSTER_QUADS + 32]; /* of the quads that wait for a cluster */
    uint32_t quad_count;
    const cullis_triangles *triangles;
    uint32_t next;
    uint32_t next_is_taken; /* by the triangle before it */
    float last_position[4]; /* a copy, since four floats are read at a time */
} cluster_packer;

/* `triangles` must have been checked, and is kept. */
static inline void begin_packing(cluster_packer *packer, const cullis_triangles *triangles)
{
    packer->triangles = triangles;
    packer->quad_count = packer->next = packer->next_is_taken = 0;
    packer->last_position[3] = 0;
    if (triangles->triangle_count)
        triangles_position(triangles, triangles->vertex_count - 1, packer->last_position);
}

static inline bool has_more_to_pack(const cluster_packer *packer)
{
    return packer->quad_count || packer->next + packer->next_is_taken < packer->triangles->triangle_count;
}

#endif
