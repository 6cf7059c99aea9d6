/* Puts triangles that were not baked into clusters, in the order given. */
#ifndef CULLIS_RASTER_PACK_H
#define CULLIS_RASTER_PACK_H

#include "raster/occluder.h"

typedef struct packed_cluster {
    quad_cluster header;
    float corners[4][3][CLUSTER_QUADS];
} packed_cluster;

/* Fills the corners from triangle `first` on, and returns the first triangle that it left. `triangles` must have been
 * checked. */
uint32_t cullis_pack_cluster(packed_cluster *cluster, const cullis_triangles *triangles, uint32_t first);

#endif
