/* What the scene keeps of a mesh. Once added it never changes, but for `user_count`. */
#ifndef CULLIS_SCENE_MESH_H
#define CULLIS_SCENE_MESH_H

#include "cullis/scene.h"
#include "raster/occluder.h"

typedef struct scene_mesh {
    cullis_box bounds; /* of this LOD and the coarser ones */
    float quad_area;   /* the best of their occluders', or 0 if they have none */
    float coarser_distance;
    const struct scene_mesh *coarser; /* may be null */
    baked_occluder occluder;
    cullis_index_range range;
    ARRAY(cullis_cluster) clusters; /* each has its box, and a cone that is sound */
    uint32_t cluster_count;
    uint32_t index, generation;
    uint32_t triangle_count; /* that the host draws; 0 if it did not say */
    bool only_triangles;     /* the host gave all of it as triangles, and the coarser LODs too */
    uint32_t user_count;     /* belongs to the editing thread */
} scene_mesh;

/* The mesh must have that LOD. */
static inline const scene_mesh *mesh_at_lod(const scene_mesh *mesh, uint32_t lod)
{
    for (; lod; lod--)
        mesh = mesh->coarser;
    return mesh;
}

#endif
