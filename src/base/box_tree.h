/* A 16-way tree of boxes, laid out so that a kernel tests a node's children at once. Scenes keep their objects in
 * one, and occluders their clusters. */
#ifndef CULLIS_BASE_BOX_TREE_H
#define CULLIS_BASE_BOX_TREE_H

#include "base/bits.h"
#include "base/compiler.h"
#include "base/host.h"
#include "base/maths.h"

enum { NODE_WIDTH = 16 };

/* A place is a child of a node: node * NODE_WIDTH + lane. */
#define NO_PLACE UINT32_MAX
#define NO_NODE UINT32_MAX

typedef struct box_node {
    float min[3][NODE_WIDTH], max[3][NODE_WIDTH];
    float quad_area[NODE_WIDTH]; /* how good the best occluder cluster below is: the mean area of its quads */
    uint32_t child[NODE_WIDTH];  /* a node, or what the tree's owner keeps in a leaf */
    uint32_t count;
    uint32_t leaves; /* a bit for each child that is not a node */
    uint32_t parent; /* this node's place */

    /* The rest is for the scene's tree: see scene/world.h. */
    uint32_t zone;
    uint32_t roots;  /* a bit for each child that is the root of a zone, or a cell */
    uint32_t layers; /* holds those of every object below */
    float reach;     /* no object below is drawn from farther away */
    uint32_t padding[9];
} box_node;

/* One lane of a node. */
typedef struct box_entry {
    cullis_box box;
    float quad_area;
    uint32_t child;
} box_entry;

typedef struct chosen_children {
    uint32_t node, lanes;
} chosen_children;

enum { NODE_PAGE_SHIFT = 5, PAGE_NODES = 1 << NODE_PAGE_SHIFT };

typedef struct node_page {
    box_node *nodes;
} node_page;

/* Holds the nodes of any number of trees. It grows by pages, so that nothing is copied. Empty when zeroed. */
typedef struct node_pool {
    ARRAY(node_page) pages;
    uint32_t capacity;
    uint32_t count; /* every node in use is below this. A free one has no children */
    uint32_t first_free, free_count;
} node_pool;

static inline box_node *pool_node(const node_pool *pool, uint32_t node)
{
    return &pool->pages.items[node >> NODE_PAGE_SHIFT].nodes[node % PAGE_NODES];
}

/* Makes sure that so many more can be taken. */
bool cullis_reserve_nodes(node_pool *pool, const cullis_hooks *hooks, uint32_t spare);

/* It has no children and no parent. There must be a spare one. */
uint32_t cullis_take_node(node_pool *pool);

void cullis_give_node(node_pool *pool, uint32_t node);

void cullis_release_nodes(node_pool *pool, const cullis_hooks *hooks);

static inline box_entry node_entry(const box_node *node, uint32_t lane)
{
    return (box_entry){{{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                        {node->max[0][lane], node->max[1][lane], node->max[2][lane]}},
                       node->quad_area[lane],
                       node->child[lane]};
}

static inline void prefetch_node(const void *node)
{
    REPEAT (line, (int)sizeof(box_node) / 64)
        PREFETCH((const char *)node + 64 * line);
}

static inline bool node_has_leaf(const box_node *node, uint32_t lane)
{
    return node->leaves >> lane & 1;
}

static inline void node_set_entry(box_node *node, uint32_t lane, const box_entry *entry, bool leaf)
{
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis][lane] = entry->box.min[axis];
        node->max[axis][lane] = entry->box.max[axis];
    }
    node->quad_area[lane] = entry->quad_area;
    node->child[lane] = entry->child;
    node->leaves = (node->leaves & ~(1u << lane)) | (uint32_t)leaf << lane;
}

/* The entry that stands for a whole node in its parent. */
box_entry cullis_summarise_node(const node_pool *pool, uint32_t node);

/* Reorders at least two entries into two compact, non-empty sides, and returns the size of the first. It favours
 * sides that fill whole groups of `group` entries. */
uint32_t cullis_split_entries(box_entry *entries, uint32_t count, uint32_t group);

/* Turns a run of entries into one leaf. */
typedef box_entry box_leaf_maker(void *context, const box_entry *entries, uint32_t count);

/* Returns the root, and reorders `entries`. With a `make_leaf`, each run of up to `leaf_size` entries becomes a leaf;
 * without, each entry does. NO_NODE, with no node taken, if memory ran out. */
uint32_t cullis_build_box_tree(node_pool *pool, const cullis_hooks *hooks, box_entry *entries, uint32_t count,
                               box_leaf_maker *make_leaf, uint32_t leaf_size, void *context);

#endif
