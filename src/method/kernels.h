/* The parts of the CPU methods that are compiled once per instruction set. */
#ifndef CULLIS_METHOD_KERNELS_H
#define CULLIS_METHOD_KERNELS_H

#include "base/isa.h"
#include "method/sieve.h"

/* A list of ids needs this much room after its end, since kernels store whole nodes. */
enum { ID_SLACK = NODE_WIDTH };

/* Leaves of the scene's tree. */
typedef struct leaf_list {
    ARRAY(chosen_children) nodes; /* with room for every node */
    uint32_t count;
} leaf_list;

typedef struct method_kernels {
    /* These two return bits for the children that pass. `eye_parts` is in the node's coordinates. */
    uint32_t (*children_in_frustum)(const lens *camera, const box_node *node, const float eye_parts[2][3]);
    uint32_t (*sift_children)(const sieve *filter, const box_node *node, const float eye_parts[2][3], uint32_t wanted,
                              bool occluding);
    /* Counts the leaves that pass and touch the frustum, but may stop at `enough`. Lists them if `found` is not null.
     */
    uint32_t (*walk_frustum)(const sieve *filter, uint32_t enough, leaf_list *found);
    /* The same count, but the lowest nodes count whole. The world must have a tree. */
    uint32_t (*estimate_frustum)(const sieve *filter, uint32_t enough);
    /* Writes their objects, and returns how many. */
    uint32_t (*list_objects)(const scene_world *world, const leaf_list *leaves, uint32_t *ids);
} method_kernels;

KERNEL_TABLES(method_kernels)

#endif
