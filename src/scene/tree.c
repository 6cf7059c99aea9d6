/* Small edits are made as in an R-tree (Guttman, 1984): descend by least growth, and split full nodes upward. */
#include "scene/tree.h"

/* For a node whose leaves are changing. */
static void touch(scene_world *world, uint32_t node)
{
    note_change(&world->node_changes, node, world->commit);
}

/* Bits for the children at which the node's own tree ends. */
static uint32_t ends_of(const box_node *node)
{
    return node->leaves | node->roots;
}

static bool is_end(const box_node *node, uint32_t lane)
{
    return ends_of(node) >> lane & 1;
}

/* Sets a lane, and tells the child where it now is. */
static void put(scene_world *world, uint32_t node, uint32_t lane, const box_entry *entry, bool end)
{
    box_node *holder = node_at(world, node);
    uint32_t place = node * NODE_WIDTH + lane;
    bool root = end && (holder->zone == TOP_ZONE || holder->zone == CELL_ZONE);
    node_set_entry(holder, lane, entry, end && !root);
    holder->roots = (holder->roots & ~(1u << lane)) | (uint32_t)root << lane;
    touch(world, node);
    if (root && holder->zone == CELL_ZONE)
        world->cells.cells.items[entry->child].place = place;
    else if (root)
        world->zones.items[node_at(world, entry->child)->zone].place = place + 1;
    else if (end)
        object_at(world, entry->child)->place = place;
    else
        node_at(world, entry->child)->parent = place;
}

static void append(scene_world *world, uint32_t node, const box_entry *entry, bool end)
{
    put(world, node, node_at(world, node)->count++, entry, end);
}

/* One that can stand for `model`. */
static uint32_t take_node_like(scene_world *world, const box_node *model)
{
    uint32_t index = cullis_take_node(&world->nodes);
    box_node *node = node_at(world, index);
    node->zone = model->zone;
    node->layers = model->layers;
    node->reach = model->reach;
    return index;
}

static void give_node(scene_world *world, uint32_t node)
{
    cullis_give_node(&world->nodes, node);
    touch(world, node);
}

bool cullis_tree_reserve(scene_world *world, const cullis_hooks *hooks, uint32_t spare)
{
    return change_log_reserve(&world->node_changes, hooks, (size_t)world->nodes.count + spare) &&
           cullis_reserve_nodes(&world->nodes, hooks, spare);
}

/* A node that has been split takes at least three more children before it splits again, and each split gives one to its
 * parent. So besides the nodes that are nearly full already, at most one splits for every two insertions. */
uint32_t cullis_tree_nodes_to_insert(uint32_t insertions, uint32_t count)
{
    enum { DEEPEST = 16 }; /* of a tree of CULLIS_MAX_CELLS, with room to spare */
    const uint32_t nearly_full = MIN(DEEPEST * insertions, count / 8);
    return insertions ? insertions / 2 + 2 * nearly_full + 2 * DEEPEST : 0;
}

/* Returns whether that changed anything. */
static bool allow_for_child(const scene_world *world, box_node *node, uint32_t lane)
{
    uint32_t child = node->child[lane];
    bool leaf = node_has_leaf(node, lane);
    uint32_t layers = leaf ? object_layers(world, child) : node_at(world, child)->layers;
    float reach = leaf ? object_reach(world, child) : node_at(world, child)->reach;
    bool widens = layers & ~node->layers || reach > node->reach;
    node->layers |= layers;
    node->reach = MAX(node->reach, reach);
    return widens;
}

void cullis_tree_widen(scene_world *world, uint32_t place)
{
    while (place != NO_PLACE && allow_for_child(world, node_at(world, place / NODE_WIDTH), place % NODE_WIDTH))
        place = node_at(world, place / NODE_WIDTH)->parent;
}

static void adopt(scene_world *world, uint32_t index, uint32_t zone)
{
    box_node *node = node_at(world, index);
    node->zone = zone;
    touch(world, index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (node_has_leaf(node, lane))
            object_at(world, node->child[lane])->place = index * NODE_WIDTH + lane;
        else
            adopt(world, node->child[lane], zone);
        allow_for_child(world, node, lane);
    }
}

bool cullis_tree_build(scene_world *world, const cullis_hooks *hooks, uint32_t zone, box_entry *entries, uint32_t count,
                       bool joined)
{
    /* A branching tree has fewer nodes than leaves. The log must not fall behind the pool, whatever fails. */
    scene_zone *tree = &world->zones.items[zone];
    if (!change_log_reserve(&world->node_changes, hooks, (size_t)world->nodes.count + count + 1) ||
        !cullis_reserve_nodes(&world->nodes, hooks, 1))
        return false;
    bool needs_joint = joined && !tree->count;
    if (needs_joint) {
        tree->root = cullis_take_node(&world->nodes);
        node_at(world, tree->root)->zone = zone;
    }
    uint32_t root = cullis_build_box_tree(&world->nodes, hooks, entries, count, NULL, 0, NULL);
    if (root == NO_NODE) {
        if (needs_joint)
            give_node(world, tree->root);
        return false;
    }
    adopt(world, root, zone);
    tree->count += count;
    if (joined) {
        const box_entry entry = cullis_summarise_node(&world->nodes, root);
        append(world, tree->root, &entry, false);
        cullis_tree_widen(world, node_at(world, root)->parent);
    } else {
        tree->root = root;
    }
    return true;
}

static uint32_t dissolve(scene_world *world, uint32_t index, uint32_t first)
{
    const box_node *node = node_at(world, index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (node_has_leaf(node, lane)) {
            object_at(world, node->child[lane])->place = first;
            first = node->child[lane];
        } else {
            first = dissolve(world, node->child[lane], first);
        }
    }
    give_node(world, index);
    return first;
}

/* Comes before the zone's root is given up or replaced. The commit puts it back. */
static void detach(scene_world *world, uint32_t zone)
{
    uint32_t place = world->zones.items[zone].place;
    world->zones.items[zone].place = 0;
    if (place)
        cullis_tree_remove(world, place - 1);
}

uint32_t cullis_tree_dissolve(scene_world *world, uint32_t zone, uint32_t first)
{
    if (!world->zones.items[zone].count)
        return first;
    detach(world, zone);
    world->zones.items[zone].count = 0;
    return dissolve(world, world->zones.items[zone].root, first);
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
        box_entry tight = cullis_summarise_node(&world->nodes, node), old = node_entry(parent, place % NODE_WIDTH);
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
    uint32_t nodes = low_bits(node->count) & ~ends_of(node), best = lowest_bit(nodes);
    FOR_EACH_BIT (lane, nodes)
        best = cost[lane] < cost[best] ? lane : best;
    return node->child[best];
}

/* Shares a full node's children with a new sibling, and returns the sibling. */
static uint32_t split_node(scene_world *world, uint32_t node, const box_entry *extra, bool extra_is_end)
{
    enum { COUNT = NODE_WIDTH + 1, END_BIT = 1 << 30 };
    box_entry entries[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        entries[i] = i < NODE_WIDTH ? node_entry(node_at(world, node), i) : *extra;
        if (i < NODE_WIDTH ? is_end(node_at(world, node), i) : extra_is_end)
            entries[i].child |= END_BIT;
    }
    /* A side that is too small would leave the other to split again at once. */
    uint32_t first_side = cullis_split_entries(entries, COUNT, 1),
             sibling = take_node_like(world, node_at(world, node));
    while (first_side < 4)
        first_side += cullis_split_entries(entries + first_side, COUNT - first_side, 1);
    first_side = MIN(first_side, COUNT - 4);

    node_at(world, node)->count = node_at(world, node)->leaves = node_at(world, node)->roots = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        bool end = entries[i].child & END_BIT;
        entries[i].child &= ~(uint32_t)END_BIT;
        append(world, i < first_side ? node : sibling, &entries[i], end);
    }
    return sibling;
}

static void add_child(scene_world *world, uint32_t node, box_entry entry)
{
    bool end = true;
    for (; node_at(world, node)->count == NODE_WIDTH; end = false) {
        entry = cullis_summarise_node(&world->nodes, split_node(world, node, &entry, end));
        box_entry kept = cullis_summarise_node(&world->nodes, node);
        const box_node *halved = node_at(world, node);
        uint32_t place = halved->parent;
        if (place == NO_PLACE) {
            detach(world, halved->zone);
            node = world->zones.items[halved->zone].root = take_node_like(world, halved);
            append(world, node, &kept, false);
        } else {
            node = place / NODE_WIDTH;
            put(world, node, place % NODE_WIDTH, &kept, false);
        }
    }
    append(world, node, &entry, end);
}

bool cullis_tree_insert(scene_world *world, const cullis_hooks *hooks, uint32_t zone, const box_entry *entry,
                        bool moving)
{
    scene_zone *tree = &world->zones.items[zone];
    uint32_t node = tree->root, depth = 1;
    for (; tree->count && ends_of(node_at(world, node)) != low_bits(node_at(world, node)->count); depth++)
        node = best_child(node_at(world, node), &entry->box);
    if (!cullis_tree_reserve(world, hooks, depth + 1))
        return false;
    if (!tree->count++) {
        node = tree->root = cullis_take_node(&world->nodes);
        node_at(world, node)->zone = zone;
    }

    box_entry room = *entry;
    for (int axis = 0; moving && axis < 3; axis++) {
        float slack = (entry->box.max[axis] - entry->box.min[axis]) / 2;
        room.box.min[axis] -= slack;
        room.box.max[axis] += slack;
    }
    grow_upward(world, node, &room);
    add_child(world, node, *entry);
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
    node_set_entry(node, place % NODE_WIDTH, entry, node->zone != TOP_ZONE);
    touch(world, place / NODE_WIDTH);
    return true;
}

static void remove_lane(scene_world *world, uint32_t place)
{
    box_node *from = node_at(world, place / NODE_WIDTH);
    uint32_t last = --from->count;
    if (place % NODE_WIDTH != last) {
        box_entry moved = node_entry(from, last);
        put(world, place / NODE_WIDTH, place % NODE_WIDTH, &moved, is_end(from, last));
    }
    from->leaves &= low_bits(last);
    from->roots &= low_bits(last);
    touch(world, place / NODE_WIDTH);
}

void cullis_tree_remove(scene_world *world, uint32_t place)
{
    uint32_t node = place / NODE_WIDTH;
    remove_lane(world, place);
    const box_node *rest = node_at(world, node);
    if (!--world->zones.items[rest->zone].count) {
        detach(world, rest->zone);
        give_node(world, node);
        return;
    }
    if (rest->count == 1 && rest->parent != NO_PLACE) { /* an only child takes its parent's place */
        box_entry only = node_entry(rest, 0);
        uint32_t above = rest->parent;
        put(world, above / NODE_WIDTH, above % NODE_WIDTH, &only, is_end(rest, 0));
        give_node(world, node);
        node = above / NODE_WIDTH;
    }
    shrink_upward(world, node);
}
