/* Walks of the scene's tree: the `frustum` method is all here. Compiled once per instruction set. */
#include "method/kernels.h"

#include "method/sift.inl"

static uint32_t list_objects(const scene_world *world, const leaf_list *leaves, uint32_t *ids)
{
    uint32_t *end = ids;
    for (uint32_t i = 0; i < leaves->count; i++) {
        const chosen_children chosen = leaves->nodes.items[i];
        const box_node *node = node_at(world, chosen.node);
        FOR_EACH_VECTOR (lane)
            end += wi_store_chosen(end, wi_load(node->child + lane), chosen.lanes >> lane & low_bits(WIDE));
    }
    return (uint32_t)(end - ids);
}

ALWAYS_INLINE uint32_t in_frustum(const lens *camera, const box_node *node, const float eye_parts[2][3],
                                  uint32_t *crossing)
{
    uint32_t kept = low_bits(node->count);
    for (uint32_t lane = 0; lane < node->count; lane += WIDE) {
        wide_boxes boxes = node_boxes_from_eye(node, lane, eye_parts);
        uint32_t crossing_here;
        kept &= ~(boxes_outside_frustum(&boxes, camera, &crossing_here) << lane);
        *crossing |= crossing_here << lane;
    }
    return kept;
}

static uint32_t children_in_frustum(const lens *camera, const box_node *node, const float eye_parts[2][3])
{
    uint32_t crossing = 0;
    return in_frustum(camera, node, eye_parts, &crossing);
}

typedef struct frustum_walk {
    const sieve *filter;
    leaf_list *found;
    uint32_t count, enough;
    bool rough;
    uint32_t region;
    float eye_parts[2][3]; /* in that region */
} frustum_walk;

/* Stops testing against the frustum once a node lies wholly inside. */
static void walk_node(frustum_walk *walk, uint32_t index, bool inside)
{
    const sieve *filter = walk->filter;
    const box_node *node = node_at(filter->world, index);
    if (walk->rough && node->leaves == low_bits(node->count)) {
        walk->count += node->count;
        return;
    }
    if (node_region(node) != walk->region) {
        walk->region = node_region(node);
        split_eye(in_region(filter->world, walk->region, filter->camera->eye), walk->eye_parts);
    }
    const float(*eye_parts)[3] = (const float(*)[3])walk->eye_parts;
    uint32_t crossing = 0,
             kept = inside ? low_bits(node->count) : in_frustum(filter->camera, node, eye_parts, &crossing);
    if (!sieve_is_open(filter))
        kept = sift_children(filter, node, eye_parts, kept, false);
    if (walk->found) {
        walk->found->nodes.items[walk->found->count] = (chosen_children){index, kept & node->leaves};
        walk->found->count += (kept & node->leaves) != 0;
    }
    walk->count += count_bits(kept & node->leaves);
    FOR_EACH_BIT (lane, kept & ~node->leaves)
        if (walk->count < walk->enough)
            walk_node(walk, node->child[lane], !(crossing >> lane & 1));
}

static uint32_t walk_frustum(const sieve *filter, uint32_t enough, leaf_list *found)
{
    frustum_walk walk = {.filter = filter, .found = found, .enough = enough, .region = UINT32_MAX};
    if (found)
        found->count = 0;
    if (has_tree(filter->world, filter->zone))
        walk_node(&walk, filter->world->zones.items[filter->zone].root, false);
    return walk.count;
}

static uint32_t estimate_frustum(const sieve *filter, uint32_t enough)
{
    frustum_walk walk = {.filter = filter, .enough = enough, .rough = true, .region = UINT32_MAX};
    walk_node(&walk, world_root(filter->world), false);
    return walk.count;
}

const method_kernels KERNEL(method_kernels) = {children_in_frustum, sift_children, walk_frustum, estimate_frustum,
                                               list_objects};
