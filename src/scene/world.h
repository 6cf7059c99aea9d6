/* The scene as last committed: all that a cull may read. */
#ifndef CULLIS_SCENE_WORLD_H
#define CULLIS_SCENE_WORLD_H

#include "scene/block_grid.h"
#include "scene/cell_map.h"
#include "scene/changes.h"
#include "scene/pages.h"

/* Each region has two trees, or zones, in its own coordinates. Objects that have moved are kept apart, where they share
 * nodes with each other and spoil no boxes of the rest. A top tree, in the scene's coordinates, joins the zones' roots
 * as ordinary children, so that a walk need only mind each node's origin. Chunks have a zone that is not joined, since
 * most culls find them through the grid. So do cells, whose tree has no leaves: it ends as the top tree does. */
enum { TOP_ZONE, CHUNK_ZONE, CELL_ZONE, FIRST_ZONE };

static inline uint32_t zone_of(uint32_t region, bool moving)
{
    return FIRST_ZONE + 2 * region + moving;
}

static inline uint32_t node_region(const box_node *node)
{
    return (MAX(node->zone, FIRST_ZONE) - FIRST_ZONE) / 2;
}

typedef struct scene_zone {
    uint32_t count;                                      /* of its leaves */
    uint32_t root;                                       /* if it has any */
    uint32_t place;                                      /* 1 + that of its root in the top tree, or 0 */
    uint32_t next_dirty;                                 /* this and the rest are used within a commit */
    uint32_t arrival_count, first_arrival, last_arrival; /* a list that runs through their places */
    bool dirty;
} scene_zone;

/* Region 0 is the scene's own, and a host's has the number after its index. */
typedef struct scene_region {
    vec3 origin; /* in the scene's coordinates */
    cullis_box bounds;
    bool has_bounds;
    uint32_t generation; /* 0 if it does not exist */
} scene_region;

typedef struct scene_world {
    double origin[3];
    ARRAY(object_page) pages;
    uint32_t page_count;
    uint32_t index_count;  /* every object's index is below this */
    uint32_t object_count; /* those that exist, disabled or not */
    uint32_t ruled_count;  /* those with OBJECT_RULED */
    uint32_t mesh_count;   /* every mesh's index is below this */
    bool has_lods;         /* some mesh has ever had them */

    uint32_t occluder_count, unmeasured_count; /* objects that can hide others, and those with no triangle count */
    uint64_t triangle_count;

    node_pool nodes; /* leaves are object indices */
    ARRAY(scene_zone) zones;
    ARRAY(scene_region) regions;
    uint32_t region_count;
    ARRAY(uint32_t) loose;
    uint32_t loose_count;

    cell_map cells;
    block_grid blocks;

    ARRAY(uint32_t) bucket_sizes; /* objects in each bucket, not counting blended ones */
    uint32_t bucket_count, blended_count;
    uint32_t group_count; /* the highest group ever named */

    uint32_t commit; /* the number of the last; 0 only before the first */
    change_log object_changes, node_changes;
} scene_world;

static inline bool has_tree(const scene_world *world, uint32_t zone)
{
    return world->region_count && world->zones.items[zone].count;
}

static inline uint32_t world_root(const scene_world *world)
{
    return world->zones.items[TOP_ZONE].root;
}

static inline uint32_t cell_root(const scene_world *world)
{
    return world->zones.items[CELL_ZONE].root;
}

/* For a node of their tree. */
static inline bool node_has_cell(const box_node *node, uint32_t lane)
{
    return node->roots >> lane & 1;
}

static inline box_node *node_at(const scene_world *world, uint32_t node)
{
    return pool_node(&world->nodes, node);
}

static inline scene_object *object_at(const scene_world *world, uint32_t index)
{
    return &world->pages.items[index >> PAGE_SHIFT].objects[index % PAGE_OBJECTS];
}

static inline uint32_t object_trait(const scene_world *world, uint32_t index, object_trait_kind trait)
{
    return page_trait(&world->pages.items[index >> PAGE_SHIFT], index, trait);
}

/* In the mesh's space. */
static inline const cullis_box *object_bounds(const scene_world *world, uint32_t index)
{
    return page_bounds(&world->pages.items[index >> PAGE_SHIFT], index);
}

/* Changes with each commit that changes the object at this index, and is never 0. */
static inline uint32_t object_version(const scene_world *world, uint32_t index)
{
    return *paged_word(&world->object_changes.levels[0], index);
}

static inline uint32_t object_layers(const scene_world *world, uint32_t index)
{
    return MAX(object_trait(world, index, TRAIT_LAYERS), 1);
}

static inline float object_reach(const scene_world *world, uint32_t index)
{
    uint32_t bits = object_trait(world, index, TRAIT_MAX_DISTANCE);
    return bits ? bits_float(bits) : INFINITY;
}

/* For a loop over listed objects, which lie anywhere in memory. GCC drops a call that only prefetches, unless it is
 * inlined first. */
ALWAYS_INLINE void prefetch_listed(const scene_world *world, const uint32_t *ids, uint32_t position, uint32_t count)
{
    enum { AHEAD = 16 };
    const uint32_t coming = ids[MIN(position + AHEAD, count - 1)];
    PREFETCH(object_at(world, coming));
    PREFETCH(paged_word(&world->object_changes.levels[0], coming));
}

/* A point of the scene, in the coordinates of a region. */
static inline vec3 in_region(const scene_world *world, uint32_t region, vec3 point)
{
    return sub3(point, world->regions.items[region].origin);
}

/* The box, in its region's coordinates, of an object that is in the tree. */
static inline cullis_box object_region_box(const scene_world *world, const scene_object *object)
{
    return node_entry(node_at(world, object->place / NODE_WIDTH), object->place % NODE_WIDTH).box;
}

#endif
