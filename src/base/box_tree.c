/* Top-down building by the binned surface-area heuristic: Wald, "On fast Construction of SAH-based Bounding Volume
 * Hierarchies", 2007. */
#include "base/box_tree.h"

enum { BINS = 16, MOST_SAMPLES = 512 };

/* Deeper than this the heuristic is peeling off a few entries at a time, so runs are halved instead. */
enum { DEEPEST_HEURISTIC = 12 };

box_entry cullis_summarise_node(const node_pool *pool, uint32_t node)
{
    const box_node *children = pool_node(pool, node);
    box_entry sum = {empty_box(), 0, node};
    for (uint32_t lane = 0; lane < children->count; lane++) {
        box_entry entry = node_entry(children, lane);
        box_include(&sum.box, entry.box.min, entry.box.max);
        sum.quad_area = MAX(sum.quad_area, entry.quad_area);
    }
    return sum;
}

typedef struct binning {
    int axis;
    float start, scale;
} binning;

static float doubled_centre(const box_entry *entry, int axis)
{
    return entry->box.min[axis] + entry->box.max[axis];
}

static uint32_t bin_of(const binning *bins, const box_entry *entry)
{
    float bin = (doubled_centre(entry, bins->axis) - bins->start) * bins->scale;
    return (uint32_t)MIN(MAX(bin, 0.0f), BINS - 1.0f);
}

static double side_cost(const cullis_box *box, uint32_t count, uint32_t group)
{
    /* Halfway between whole groups and the plain count, so that full groups win only where they cost little. */
    uint32_t rounded_up = (count + group - 1) / group * group;
    return (double)box_area(box) * (rounded_up + count);
}

/* The cheapest cut along one axis, judged on every `step`th entry. Entries in bins below *cut go first. */
static double cheapest_cut(const box_entry *entries, uint32_t count, uint32_t step, uint32_t group, const binning *bins,
                           uint32_t *cut)
{
    cullis_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = empty_box();
    for (uint32_t i = 0; i < count; i += step) {
        uint32_t bin = bin_of(bins, &entries[i]);
        box_include(&boxes[bin], entries[i].box.min, entries[i].box.max);
        counts[bin] += step;
    }

    double above[BINS], best = INFINITY;
    cullis_box side = empty_box();
    uint32_t size = 0;
    for (uint32_t bin = BINS - 1; bin > 0; bin--) {
        box_include(&side, boxes[bin].min, boxes[bin].max);
        size += counts[bin];
        above[bin] = size ? side_cost(&side, size, group) : INFINITY;
    }
    side = empty_box();
    size = 0;
    for (uint32_t bin = 1; bin < BINS; bin++) {
        if (!counts[bin - 1])
            continue;
        box_include(&side, boxes[bin - 1].min, boxes[bin - 1].max);
        size += counts[bin - 1];
        double cost = side_cost(&side, size, group) + above[bin];
        if (cost < best) {
            best = cost;
            *cut = bin;
        }
    }
    return best;
}

uint32_t cullis_split_entries(box_entry *entries, uint32_t count, uint32_t group)
{
    uint32_t step = count / MOST_SAMPLES | 1;
    cullis_box centres = empty_box();
    for (uint32_t i = 0; i < count; i += step) {
        const float centre[3] = {doubled_centre(&entries[i], 0), doubled_centre(&entries[i], 1),
                                 doubled_centre(&entries[i], 2)};
        box_include(&centres, centre, centre);
    }

    binning chosen = {0};
    uint32_t chosen_cut = 0;
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float size = centres.max[axis] - centres.min[axis];
        if (!(size > 1e-18f))
            continue;
        binning bins = {axis, centres.min[axis], BINS / size};
        uint32_t cut = 0;
        double cost = cheapest_cut(entries, count, step, group, &bins, &cut);
        if (cost < least) {
            least = cost;
            chosen = bins;
            chosen_cut = cut;
        }
    }
    if (!chosen_cut)
        return count / 2;

    uint32_t first_side = 0;
    for (uint32_t i = 0; i < count; i++) {
        box_entry entry = entries[i];
        entries[i] = entries[first_side];
        entries[first_side] = entry;
        first_side += bin_of(&chosen, &entry) < chosen_cut;
    }
    return first_side;
}

typedef struct builder {
    node_pool *pool;
    const cullis_hooks *hooks;
    box_leaf_maker *make_leaf;
    uint32_t group; /* runs up to this long are not split */
    void *context;
} builder;

typedef struct run {
    box_entry *entries;
    uint32_t count;
} run;

/* Splits the longest run until there is one for each lane. Returns how many there are. */
static uint32_t divide(const builder *build, run whole, uint32_t depth, run runs[NODE_WIDTH])
{
    if (!build->make_leaf && whole.count <= NODE_WIDTH) {
        for (uint32_t i = 0; i < whole.count; i++)
            runs[i] = (run){whole.entries + i, 1};
        return whole.count;
    }
    /* Children a little too large for one node would each need a level of nearly empty nodes under them. */
    uint32_t full_node = build->group * NODE_WIDTH * 2 / 3;
    uint32_t longest_kept = whole.count > full_node * 2 ? full_node : build->group;
    uint32_t count = 1;
    runs[0] = whole;
    for (; count < NODE_WIDTH; count++) {
        run *longest = runs;
        for (uint32_t i = 1; i < count; i++)
            if (runs[i].count > longest->count)
                longest = &runs[i];
        if (longest->count <= longest_kept)
            break;
        uint32_t first = depth < DEEPEST_HEURISTIC
                             ? cullis_split_entries(longest->entries, longest->count, build->group)
                             : longest->count / 2;
        runs[count] = (run){longest->entries + first, longest->count - first};
        longest->count = first;
    }
    return count;
}

static void give_tree(node_pool *pool, uint32_t root)
{
    const box_node *node = pool_node(pool, root);
    FOR_EACH_BIT (lane, low_bits(node->count) & ~node->leaves)
        give_tree(pool, node->child[lane]);
    cullis_give_node(pool, root);
}

static uint32_t build_node(const builder *build, run whole, uint32_t parent, uint32_t depth)
{
    if (!cullis_reserve_nodes(build->pool, build->hooks, 1))
        return NO_NODE;
    uint32_t index = cullis_take_node(build->pool);
    box_node *node = pool_node(build->pool, index);
    node->parent = parent;
    run runs[NODE_WIDTH];
    for (uint32_t lane = 0, count = divide(build, whole, depth, runs); lane < count; node->count = ++lane) {
        bool leaf = runs[lane].count <= (build->make_leaf ? build->group : 1);
        box_entry entry = runs[lane].entries[0];
        if (!leaf) {
            uint32_t child = build_node(build, runs[lane], index * NODE_WIDTH + lane, depth + 1);
            if (child == NO_NODE) {
                give_tree(build->pool, index);
                return NO_NODE;
            }
            entry = cullis_summarise_node(build->pool, child);
        } else if (build->make_leaf) {
            entry = build->make_leaf(build->context, runs[lane].entries, runs[lane].count);
        }
        node_set_entry(node, lane, &entry, leaf);
    }
    return index;
}

uint32_t cullis_build_box_tree(node_pool *pool, const cullis_hooks *hooks, box_entry *entries, uint32_t count,
                               box_leaf_maker *make_leaf, uint32_t leaf_size, void *context)
{
    builder build = {pool, hooks, make_leaf, make_leaf ? leaf_size : NODE_WIDTH, context};
    return build_node(&build, (run){entries, count}, NO_PLACE, 0);
}
