/* A mesh baked for the rasteriser: quads, in small clusters, under a tree. */
#ifndef CULLIS_RASTER_OCCLUDER_H
#define CULLIS_RASTER_OCCLUDER_H

#include "base/box_tree.h"

enum { CLUSTER_QUADS = 32 };

/* It is followed by 12 rows of `row_length` floats: x, y and z of each corner in turn, relative to `pivot`. A pivot
 * close by keeps the rounding of the transform small, however far the mesh is from its own origin. */
typedef struct quad_cluster {
    float pivot[3];
    float radius; /* no coordinate is larger */
    uint16_t quad_count, row_length;
} quad_cluster;

/* Subtracting floats within a factor of two is exact. Any other range is so close to 0 that 0 serves as well. */
static inline float exact_pivot(float min, float max)
{
    return (min > 0 && max <= 2 * min) || (max < 0 && min >= 2 * max) ? min + (max - min) / 2 : 0;
}

static inline const float *cluster_coordinates(const quad_cluster *cluster)
{
    return (const float *)(const void *)(cluster + 1);
}

/* Empty when zeroed. */
typedef struct baked_occluder {
    box_entry root;  /* all of it: the only cluster if there are no nodes, else node 0 */
    box_node *nodes; /* the start of its one allocation */
    char *clusters;  /* a leaf's child counts floats from here. A vector may be read past the last one */
    size_t size;
    uint32_t node_count;
    bool two_sided, reversed_winding;
} baked_occluder;

static inline const quad_cluster *occluder_cluster(const baked_occluder *occluder, uint32_t child)
{
    return (const quad_cluster *)(const void *)(occluder->clusters + child * sizeof(float));
}

/* `triangles` must have been checked. Areas are multiplied by `priority`. False if memory ran out. */
bool cullis_bake_occluder(baked_occluder *occluder, const cullis_triangles *triangles, float priority,
                          const cullis_hooks *hooks);

void cullis_free_baked_occluder(baked_occluder *occluder, const cullis_hooks *hooks);

#endif
