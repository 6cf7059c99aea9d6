/* Small edits are made as in an R-tree (Guttman, 1984): descend by least growth, and split full nodes upward. */
#include "scene/tree.h"

static box_node *node_at(const scene_world *world, uint32_t node)
{
    return &world->tree.nodes.items[node];
}

/* For a node whose leaves are changing. */
static void touch(scene_world *world, uint32_t node)
{
    note_change(&world->node_changes, node, world->commit);
}

/* Sets a lane, and tells the child where it now is. */
static void put(scene_world *world, uint32_t node, uint32_t lane, const box_entry *entry, bool leaf)
{
    node_set_entry(node_at(world, node), lane, entry, leaf);
    touch(world, node);
    if (leaf)
        world->objects.items[entry->child].place = node * NODE_WIDTH + lane;
    else
        node_at(world, entry->child)->parent = node * NODE_WIDTH + lane;
}

static void append(scene_world *world, uint32_t node, const box_entry *entry, bool leaf)
{
    put(world, node, node_at(world, node)->count++, entry, leaf);
}

static uint32_t take_node(scene_world *world)
{
    uint32_t node = world->free_node_count ? world->free_node : world->tree.node_count++;
    if (world->free_node_count) {
        world->free_node = node_at(world, node)->parent;
        world->free_node_count--;
    }
    *node_at(world, node) = (box_node){.parent = NO_PLACE};
    return node;
}

static void give_node(scene_world *world, uint32_t node)
{
    node_at(world, node)->count = node_at(world, node)->leaves = 0;
    touch(world, node);
    node_at(world, node)->parent = world->free_node;
    world->free_node = node;
    world->free_node_count++;
}

bool cullis_tree_build(box_tree *tree, const cullis_hooks *hooks, box_entry *entries, uint32_t count)
{
    /* The spare nodes let objects move without a frame having to allocate. */
    bool built = RESERVE(hooks, tree->nodes, count / 8 + 32) &&
                 cullis_build_box_tree(tree, hooks, entries, count, NULL, 0, NULL) &&
                 RESERVE(hooks, tree->nodes, tree->node_count + tree->node_count / 8 + 16);
    if (!built)
        RELEASE(hooks, tree->nodes);
    return built;
}

void cullis_tree_adopt(scene_world *world, const cullis_hooks *hooks, const box_tree *tree)
{
    RELEASE(hooks, world->tree.nodes);
    world->tree = *tree;
    world->root = world->free_node_count = 0;
    for (uint32_t node = 0; node < tree->node_count; node++)
        FOR_EACH_BIT (lane, node_at(world, node)->leaves)
            world->objects.items[node_at(world, node)->child[lane]].place = node * NODE_WIDTH + lane;
}

static bool entry_holds(const box_entry *outer, const box_entry *inner)
{
    bool holds = inner->quad_area <= outer->quad_area;
    for (int axis = 0; axis < 3; axis++)
        holds &= inner->box.min[axis] >= outer->box.min[axis] && inner->box.max[axis] <= outer->box.max[axis];
    return holds;
}

/* Grows the entries above `node` to hold `entry`. */
static void grow_upward(scene_world *world, uint32_t node, const box_entry *entry)
{
    for (uint32_t place; (place = node_at(world, node)->parent) != NO_PLACE;) {
        node = place / NODE_WIDTH;
        box_entry above = node_entry(node_at(world, node), place % NODE_WIDTH);
        box_include(&above.box, entry->box.min, entry->box.max);
        above.quad_area = MAX(above.quad_area, entry->quad_area);
        node_set_entry(node_at(world, node), place % NODE_WIDTH, &above, false);
    }
}

/* Makes the entries above `node` tight again. */
static void shrink_upward(scene_world *world, uint32_t node)
{
    for (uint32_t place; (place = node_at(world, node)->parent) != NO_PLACE; node = place / NODE_WIDTH) {
        box_node *parent = node_at(world, place / NODE_WIDTH);
        box_entry tight = cullis_summarise_node(&world->tree, node), old = node_entry(parent, place % NODE_WIDTH);
        if (entry_holds(&tight, &old))
            return;
        node_set_entry(parent, place % NODE_WIDTH, &tight, false);
    }
}

/* The child node that grows least to take `box`; among equals, the smallest. */
static uint32_t best_child(const box_node *node, const cullis_box *box)
{
    float cost[NODE_WIDTH];
    for (uint32_t lane = 0; lane < NODE_WIDTH; lane++) {
        cullis_box child = node_entry(node, lane).box;
        float before = box_area(&child);
        box_include(&child, box->min, box->max);
        cost[lane] = box_area(&child) - before * (63.0f / 64);
    }
    uint32_t nodes = low_bits(node->count) & ~node->leaves, best = lowest_bit(nodes);
    FOR_EACH_BIT (lane, nodes)
        best = cost[lane] < cost[best] ? lane : best;
    return node->child[best];
}

/* Shares a full node's children with a new sibling, and returns the sibling. */
static uint32_t split_node(scene_world *world, uint32_t node, const box_entry *extra, bool extra_is_leaf)
{
    enum { COUNT = NODE_WIDTH + 1, LEAF_BIT = 1 << 30 };
    box_entry entries[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        entries[i] = i < NODE_WIDTH ? node_entry(node_at(world, node), i) : *extra;
        if (i < NODE_WIDTH ? node_has_leaf(node_at(world, node), i) : extra_is_leaf)
            entries[i].child |= LEAF_BIT;
    }
    /* A side that is too small would leave the other to split again at once. */
    uint32_t first_side = cullis_split_entries(entries, COUNT, 1), sibling = take_node(world);
    while (first_side < 4)
        first_side += cullis_split_entries(entries + first_side, COUNT - first_side, 1);
    first_side = MIN(first_side, COUNT - 4);

    node_at(world, node)->count = node_at(world, node)->leaves = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        bool leaf = entries[i].child & LEAF_BIT;
        entries[i].child &= ~(uint32_t)LEAF_BIT;
        append(world, i < first_side ? node : sibling, &entries[i], leaf);
    }
    return sibling;
}

static void add_child(scene_world *world, uint32_t node, box_entry entry, bool leaf)
{
    while (node_at(world, node)->count == NODE_WIDTH) {
        entry = cullis_summarise_node(&world->tree, split_node(world, node, &entry, leaf));
        leaf = false;
        box_entry kept = cullis_summarise_node(&world->tree, node);
        uint32_t place = node_at(world, node)->parent;
        if (place == NO_PLACE) {
            node = world->root = take_node(world);
            append(world, node, &kept, false);
        } else {
            node = place / NODE_WIDTH;
            put(world, node, place % NODE_WIDTH, &kept, false);
        }
    }
    append(world, node, &entry, leaf);
}

bool cullis_tree_insert(scene_world *world, const cullis_hooks *hooks, const box_entry *entry, bool moving)
{
    uint32_t node = world->root, depth = 1;
    for (; node_at(world, node)->leaves != low_bits(node_at(world, node)->count); depth++)
        node = best_child(node_at(world, node), &entry->box);
    uint32_t most_new_nodes = depth + 1;
    if (world->free_node_count < most_new_nodes &&
        !RESERVE(hooks, world->tree.nodes, world->tree.node_count + most_new_nodes))
        return false;
    if (!change_log_reserve(&world->node_changes, hooks, world->tree.nodes.capacity))
        return false;

    box_entry room = *entry;
    for (int axis = 0; moving && axis < 3; axis++) {
        float slack = (entry->box.max[axis] - entry->box.min[axis]) / 2;
        room.box.min[axis] -= slack;
        room.box.max[axis] += slack;
    }
    grow_upward(world, node, &room);
    add_child(world, node, *entry, true);
    return true;
}

bool cullis_tree_update(scene_world *world, uint32_t place, const box_entry *entry)
{
    box_node *node = node_at(world, place / NODE_WIDTH);
    if (node->parent != NO_PLACE) {
        box_entry above = node_entry(node_at(world, node->parent / NODE_WIDTH), node->parent % NODE_WIDTH);
        above.quad_area = MAX(above.quad_area, entry->quad_area);
        if (!entry_holds(&above, entry))
            return false;
    }
    if (entry->quad_area > node->quad_area[place % NODE_WIDTH])
        grow_upward(world, place / NODE_WIDTH, entry);
    node_set_entry(node, place % NODE_WIDTH, entry, true);
    touch(world, place / NODE_WIDTH);
    return true;
}

static void remove_lane(scene_world *world, uint32_t place)
{
    box_node *from = node_at(world, place / NODE_WIDTH);
    uint32_t last = --from->count;
    if (place % NODE_WIDTH != last) {
        box_entry moved = node_entry(from, last);
        put(world, place / NODE_WIDTH, place % NODE_WIDTH, &moved, node_has_leaf(from, last));
    }
    from->leaves &= low_bits(last);
    touch(world, place / NODE_WIDTH);
}

void cullis_tree_remove(scene_world *world, uint32_t place)
{
    uint32_t node = place / NODE_WIDTH;
    remove_lane(world, place);
    const box_node *rest = node_at(world, node);
    if (rest->count == 1 && rest->parent != NO_PLACE) { /* an only child takes its parent's place */
        box_entry only = node_entry(rest, 0);
        uint32_t above = rest->parent;
        put(world, above / NODE_WIDTH, above % NODE_WIDTH, &only, node_has_leaf(rest, 0));
        give_node(world, node);
        node = above / NODE_WIDTH;
    }
    shrink_upward(world, node);
}
