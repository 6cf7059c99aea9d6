/* The union of what several walks found: those of each strip, sample and eye. */
#ifndef CULLIS_METHOD_LEAF_SET_H
#define CULLIS_METHOD_LEAF_SET_H

#include "method/kernels.h"

/* Empty when zeroed. */
typedef struct leaf_set {
    ARRAY(uint16_t) lanes; /* by node; all 0 while the set is empty */
    leaf_list list;
} leaf_set;

static inline bool leaf_list_reserve(leaf_list *list, const scene_world *world, const cullis_hooks *hooks)
{
    return RESERVE_RAW(hooks, list->nodes, (size_t)world->nodes.capacity + 1, 0);
}

static inline bool leaf_set_reserve(leaf_set *set, const scene_world *world, const cullis_hooks *hooks)
{
    return RESERVE(hooks, set->lanes, world->nodes.capacity) && leaf_list_reserve(&set->list, world, hooks);
}

static inline void leaf_set_add(leaf_set *set, const leaf_list *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        const chosen_children chosen = more->nodes.items[i];
        uint16_t *lanes = &set->lanes.items[chosen.node];
        set->list.nodes.items[set->list.count].node = chosen.node;
        set->list.count += (*lanes == 0) & (chosen.lanes != 0);
        *lanes |= (uint16_t)chosen.lanes;
    }
}

/* Empties the set. The list lasts until more is added. */
static inline leaf_list leaf_set_take(leaf_set *set)
{
    const leaf_list taken = set->list;
    for (chosen_children *chosen = taken.nodes.items; set->list.count; set->list.count--, chosen++) {
        chosen->lanes = set->lanes.items[chosen->node];
        set->lanes.items[chosen->node] = 0;
    }
    return taken;
}

static inline void leaf_set_release(leaf_set *set, const cullis_hooks *hooks)
{
    RELEASE(hooks, set->lanes);
    RELEASE(hooks, set->list.nodes);
}

#endif
