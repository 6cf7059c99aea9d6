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

typedef struct box_node {
    float min[3][NODE_WIDTH], max[3][NODE_WIDTH];
    float quad_area[NODE_WIDTH]; /* how good the best occluder cluster below is: the mean area of its quads */
    uint32_t child[NODE_WIDTH];  /* a node, or what the tree's owner keeps in a leaf */
    uint32_t count;
    uint32_t leaves; /* a bit for each child that is not a node */
    uint32_t parent; /* this node's place */
    uint32_t padding[13];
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

typedef struct box_tree {
    ARRAY(box_node) nodes;
    uint32_t node_count;
} box_tree;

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
box_entry cullis_summarise_node(const box_tree *tree, uint32_t node);

/* Reorders at least two entries into two compact, non-empty sides, and returns the size of the first. It favours
 * sides that fill whole groups of `group` entries. */
uint32_t cullis_split_entries(box_entry *entries, uint32_t count, uint32_t group);

/* Turns a run of entries into one leaf. */
typedef box_entry box_leaf_maker(void *context, const box_entry *entries, uint32_t count);

/* Builds into an empty tree, with node 0 as the root, and reorders `entries`. With a `make_leaf`, each run of up to
 * `leaf_size` entries becomes a leaf; without, each entry does. False if memory ran out. */
bool cullis_build_box_tree(box_tree *tree, const cullis_hooks *hooks, box_entry *entries, uint32_t count,
                           box_leaf_maker *make_leaf, uint32_t leaf_size, void *context);

#endif
