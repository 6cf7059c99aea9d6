/* The scene as last committed: all that a cull may read. */
#ifndef CULLIS_SCENE_WORLD_H
#define CULLIS_SCENE_WORLD_H

#include "base/box_tree.h"
#include "cullis/scene.h"
#include "raster/occluder.h"
#include "scene/changes.h"

typedef struct scene_mesh {
    baked_occluder occluder;
    cullis_box bounds;
    cullis_index_range range;
    ARRAY(cullis_cluster) clusters; /* each has its box, and a cone that is sound */
    uint32_t cluster_count;
    uint32_t index, generation;
    uint32_t triangle_count; /* that the host draws; 0 if it did not say */
    bool only_triangles;     /* the host gave all of it as triangles */
    uint32_t user_count;     /* belongs to the editing thread */
} scene_mesh;

/* These follow on from cullis_object_flags. */
enum {
    OBJECT_EXISTS = 1 << 8,
    OBJECT_RIGID = 1 << 9,           /* it has a mesh, and the mesh's own bounds */
    OBJECT_MIRRORED = 1 << 10,       /* its transform's determinant is negative */
    OBJECT_ONLY_TRIANGLES = 1 << 11, /* it is known to draw no lines or points */
    OBJECT_LOOSE = 1 << 12           /* it is not in the tree, and always visible. Its box may not be finite */
};

typedef struct scene_object {
    affine transform;
    cullis_box bounds;      /* in the mesh's space */
    const scene_mesh *mesh; /* may be null */
    uint32_t place;         /* in the tree, or its index in `loose`; NO_PLACE if disabled */
    uint32_t version;       /* changes with each commit that changes the object at this index, and is never 0 */
    uint16_t bucket, flags;
    float area_scale; /* about how much the transform grows areas; 0 if the object must not occlude */
} scene_object;

typedef struct scene_world {
    double origin[3];
    ARRAY(scene_object) objects;
    uint32_t index_count;  /* every object's index is below this */
    uint32_t object_count; /* those that exist, disabled or not */
    uint32_t mesh_count;   /* every mesh's index is below this */

    box_tree tree; /* leaves are object indices */
    uint32_t root; /* meaningless while the tree has no nodes */
    uint32_t free_node, free_node_count;
    ARRAY(uint32_t) loose;
    uint32_t loose_count;

    ARRAY(uint32_t) bucket_sizes; /* objects in each bucket, not counting blended ones */
    uint32_t bucket_count, blended_count;

    ARRAY(uint32_t) groups; /* by object; empty until the host names a group */
    uint32_t group_count;   /* the highest group ever named */

    uint32_t commit; /* the number of the last; 0 only before the first */
    change_log object_changes, node_changes;
    uint32_t rebuilt_at; /* the last commit that changed every node, which `node_changes` does not tell */
} scene_world;

static inline bool object_is_shown(const scene_object *object)
{
    return (object->flags & (OBJECT_EXISTS | CULLIS_OBJECT_DISABLED)) == OBJECT_EXISTS;
}

static inline uint32_t object_group(const scene_world *world, uint32_t index)
{
    return world->group_count ? world->groups.items[index] : 0;
}

/* The box in scene coordinates of an object that is not loose. */
static inline cullis_box object_scene_box(const scene_world *world, const scene_object *object)
{
    return node_entry(&world->tree.nodes.items[object->place / NODE_WIDTH], object->place % NODE_WIDTH).box;
}

#endif
