/* Lists objects from the scene's tree: the `frustum` method is all here. Compiled once per instruction set. */
#include "method/kernels.h"

#include "base/wide_boxes.h"

/* Appends the chosen children of a node, and returns the new end. */
ALWAYS_INLINE uint32_t *append_children(uint32_t *end, const box_node *node, uint32_t chosen)
{
    FOR_EACH_VECTOR (lane)
        end += wi_store_chosen(end, wi_load(node->child + lane), chosen >> lane & low_bits(WIDE));
    return end;
}

static uint32_t list_children(const scene_world *world, const chosen_children *chosen, uint32_t count, uint32_t *ids)
{
    uint32_t *end = ids;
    for (uint32_t i = 0; i < count; i++)
        end = append_children(end, &world->tree.nodes.items[chosen[i].node], chosen[i].lanes);
    return (uint32_t)(end - ids);
}

/* Stops testing once a node lies wholly inside. */
static uint32_t *append_in_frustum(uint32_t *end, const box_node *nodes, const box_node *node, const lens *camera,
                                   bool inside)
{
    uint32_t kept = low_bits(node->count), crossing = 0;
    for (uint32_t lane = 0; !inside && lane < node->count; lane += WIDE) {
        wide_boxes boxes = node_boxes_from_eye(node, lane, camera);
        uint32_t crossing_here;
        kept &= ~(boxes_outside_frustum(&boxes, camera, &crossing_here) << lane);
        crossing |= crossing_here << lane;
    }
    end = append_children(end, node, kept & node->leaves);
    FOR_EACH_BIT (lane, kept & ~node->leaves)
        end = append_in_frustum(end, nodes, &nodes[node->child[lane]], camera, !(crossing >> lane & 1));
    return end;
}

static uint32_t cull_frustum(const scene_world *world, const lens *camera, uint32_t *ids)
{
    const box_node *nodes = world->tree.nodes.items;
    return (uint32_t)(append_in_frustum(ids, nodes, &nodes[world->root], camera, false) - ids);
}

const method_kernels KERNEL(method_kernels) = {cull_frustum, list_children};
