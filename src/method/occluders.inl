/* Chooses this frame's occluders and draws them, near to far. One walk goes down the scene's tree and on into each
 * mesh's; it leaves out whatever is already hidden, or made of quads too small on screen to repay drawing. */
#include "method/strip.h"
#include "raster/draw.inl"
#include "raster/project.inl"
#include "raster/test.inl"

enum { DEPTH_BINS = 256, KIND_SHIFT = 30 };

#define NO_OCCLUDER UINT32_MAX

/* Entries are taken by depth bin, and within one in the order they came. That order does not depend on which other
 * entries there are, so each strip draws a pixel's occluders as any other split of the viewport would. */
typedef struct occluder_walk {
    software_strip *strip;
    const scene_world *world;
    float least_area; /* of a cluster's mean quad, in the scene's units, at nearness 1 */
    uint32_t first[DEPTH_BINS], *last_link[DEPTH_BINS];
    uint32_t end_bin, used, first_free;
} occluder_walk;

KERNEL_INLINE uint32_t depth_bin(const canvas *target, float nearness)
{
    nearness = MIN(MAX(nearness, 0x1p-31f), 1.0f);
    if (target->camera->orthographic)
        return (uint32_t)((1 - nearness) * (DEPTH_BINS - 1));
    return (float_bits(1) - float_bits(nearness)) >> 20; /* eight for each doubling of the distance */
}

KERNEL_INLINE void add_waiting(occluder_walk *walk, screen_rect rect, occluder_kind kind, uint32_t child,
                               uint32_t object)
{
    software_strip *strip = walk->strip;
    uint32_t index = walk->first_free;
    if (index != NO_OCCLUDER) {
        walk->first_free = strip->waiting.items[index].next;
    } else if (walk->used < strip->waiting.capacity) {
        index = walk->used++;
    } else {
        strip->overflowed = true;
        return;
    }
    uint32_t bin = depth_bin(&strip->target, rect.nearness);
    strip->waiting.items[index] = (waiting_occluder){rect, child, object | (uint32_t)kind << KIND_SHIFT, NO_OCCLUDER};
    *walk->last_link[bin] = index;
    walk->last_link[bin] = &strip->waiting.items[index].next;
    walk->end_bin = MAX(walk->end_bin, bin + 1);
}

/* Bits for the children whose best quads would be large enough, given how near they come. */
KERNEL_INLINE uint32_t worth_drawing(const occluder_walk *walk, const box_node *node, uint32_t lane, wf nearness,
                                     float area_scale)
{
    wf area = wf_mul(wf_load(node->quad_area + lane), wf_set(area_scale));
    if (!walk->strip->target.camera->orthographic)
        area = wf_mul(wf_mul(area, nearness), nearness);
    return wm_bits(wf_less(wf_set(walk->least_area), area));
}

/* `transform` is null for a node of the scene. */
KERNEL_INLINE void open_node(occluder_walk *walk, const box_node *node, const screen_rect *limit,
                             const lens_transform *transform, uint32_t object, float area_scale)
{
    const canvas *target = &walk->strip->target;
    wide_limits limits = limits_from_rect(limit);
    rect_lanes rects;
    uint32_t chosen = 0;
    for (uint32_t lane = 0; lane < node->count; lane += WIDE) {
        uint32_t wanted = first_lanes((int32_t)(node->count - lane));
        lens_boxes boxes = transform ? mesh_node_boxes(transform, node, lane) : scene_node_boxes(target, node, lane);
        wide_rects projected = project_boxes(target, &boxes, wanted);
        wanted &= store_rects(&rects, lane, &projected, &limits);
        chosen |= (wanted & worth_drawing(walk, node, lane, projected.nearness, area_scale)) << lane;
    }
    FOR_EACH_BIT (lane, chosen) {
        occluder_kind kind = (occluder_kind)((transform ? MESH_NODE : SCENE_NODE) + node_has_leaf(node, lane));
        add_waiting(walk, rect_of_lane(&rects, lane), kind, node->child[lane], transform ? object : 0);
    }
}

static void open_scene_node(occluder_walk *walk, uint32_t node, const screen_rect *limit)
{
    open_node(walk, &walk->world->tree.nodes.items[node], limit, NULL, 0, 1);
}

static void visit_occluder(occluder_walk *walk, const waiting_occluder *entry)
{
    canvas *target = &walk->strip->target;
    if (!area_shows(target, &entry->rect, NULL, false))
        return;
    occluder_kind kind = (occluder_kind)(entry->object >> KIND_SHIFT);
    if (kind == SCENE_NODE) {
        open_scene_node(walk, entry->child, &entry->rect);
        return;
    }
    uint32_t index = kind == OBJECT ? entry->child : entry->object & low_bits(KIND_SHIFT);
    uint32_t child = kind == OBJECT ? 0 : entry->child;
    const scene_object *object = &walk->world->objects.items[index];
    const baked_occluder *occluder = &object->mesh->occluder;
    if (kind == CLUSTER || !occluder->node_count) {
        placement placed =
            place_occluder(target->camera, &object->transform, object->flags & OBJECT_MIRRORED, occluder->two_sided);
        draw_cluster(target, &placed, occluder_cluster(occluder, child));
    } else {
        lens_transform transform = join_mesh_transform(target, &object->transform, &object->bounds);
        open_node(walk, &occluder->nodes[child], &entry->rect, &transform, index, object->area_scale);
    }
}

static void draw_occluders(software_strip *strip, const scene_world *world, float least_area)
{
    occluder_walk walk = {.strip = strip, .world = world, .least_area = least_area, .first_free = NO_OCCLUDER};
    for (uint32_t bin = 0; bin < DEPTH_BINS; bin++) {
        walk.first[bin] = NO_OCCLUDER;
        walk.last_link[bin] = &walk.first[bin];
    }
    open_scene_node(&walk, world->root, &strip->target.area);
    for (uint32_t bin = 0; bin < walk.end_bin; bin++) {
        for (uint32_t index = walk.first[bin]; index != NO_OCCLUDER;) {
            waiting_occluder *entry = &strip->waiting.items[index];
            visit_occluder(&walk, entry);
            uint32_t next = entry->next;
            entry->next = walk.first_free;
            walk.first_free = index;
            index = next;
        }
        if (strip->target.queue.count)
            fill_queued_quads(&strip->target);
    }
}
