/* The `frustum` method: a walk of the tree that stops testing once a node lies wholly inside. */
#include "base/wide_boxes.h"

/* Appends the chosen children of a node, and returns the new end. */
KERNEL_INLINE uint32_t *append_children(uint32_t *end, const box_node *node, uint32_t chosen)
{
    FOR_EACH_VECTOR (lane) {
        uint32_t bits = chosen >> lane & low_bits(WIDE);
        wi_store(end, wi_from_bits(wf_reorder(wf_from_bits(wi_load(node->child + lane)), worder_packing(bits))));
        end += count_bits(bits);
    }
    return end;
}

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
