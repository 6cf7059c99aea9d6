/* Chooses this frame's occluders and draws them, near to far. One walk goes down the scene's tree and on into each
 * mesh's; it leaves out whatever is already hidden, or made of quads too small on screen to repay drawing. */
#include "method/strip.h"

enum { DEPTH_BINS = 256, LOD_SHIFT = 27, KIND_SHIFT = 30, ROUND = 16 };

_Static_assert(CULLIS_MAX_OBJECTS <= 1 << LOD_SHIFT && RULING_LOD < 1 << (KIND_SHIFT - LOD_SHIFT), "all three fit");

typedef enum occluder_kind { SCENE_NODE, OBJECT, MESH_NODE, CLUSTER } occluder_kind;

#define NO_OCCLUDER UINT32_MAX

/* Entries are taken by depth bin, and within one in the order they came. That order does not depend on which other
 * entries there are, so each strip draws a pixel's occluders as any other split of the viewport would. */
typedef struct occluder_walk {
    software_strip *strip;
    float least_area;
    uint32_t first[DEPTH_BINS], *last_link[DEPTH_BINS];
    uint32_t end_bin, used, first_free;
} occluder_walk;

/* An entry whose turn has come. */
typedef struct visit {
    screen_rect rect;
    occluder_kind kind; /* never OBJECT, which stands for its mesh's root */
    uint32_t object;    /* with its LOD */
    const scene_mesh *mesh;
    const void *data; /* the node or the cluster; null if there is nothing to draw */
} visit;

static uint32_t depth_bin(const canvas *target, float nearness)
{
    nearness = MIN(MAX(nearness, 0x1p-31f), 1.0f);
    if (target->camera->orthographic)
        return (uint32_t)((1 - nearness) * (DEPTH_BINS - 1));
    return (float_bits(1) - float_bits(nearness)) >> 20; /* eight for each doubling of the distance */
}

static void add_children(occluder_walk *walk, const box_node *node, uint32_t chosen, const rect_lanes *rects,
                         occluder_kind kind, uint32_t object)
{
    software_strip *strip = walk->strip;
    waiting_occluder *waiting = strip->waiting.items;
    FOR_EACH_BIT (lane, chosen) {
        if (walk->first_free == NO_OCCLUDER) {
            if (walk->used == strip->waiting.capacity) {
                strip->overflowed = true;
                return;
            }
            waiting[walk->used].next = NO_OCCLUDER;
            walk->first_free = walk->used++;
        }
        uint32_t index = walk->first_free, bin = depth_bin(&strip->target, rects->nearness[lane]);
        walk->first_free = waiting[index].next;
        uint32_t child_kind = (uint32_t)kind + node_has_leaf(node, lane);
        waiting[index] = (waiting_occluder){rect_of_lane(rects, lane), node->child[lane],
                                            object | child_kind << KIND_SHIFT, NO_OCCLUDER};
        *walk->last_link[bin] = index;
        walk->last_link[bin] = &waiting[index].next;
        walk->end_bin = MAX(walk->end_bin, bin + 1);
    }
}

/* Takes the next few entries of a bin, and returns how many of them are not hidden. */
static uint32_t take_round(occluder_walk *walk, uint32_t bin, waiting_occluder taken[ROUND])
{
    software_strip *strip = walk->strip;
    uint32_t count = 0, index = walk->first[bin];
    while (count < ROUND && index != NO_OCCLUDER) {
        waiting_occluder *entry = &strip->waiting.items[index];
        taken[count] = *entry;
        entry->next = walk->first_free;
        walk->first_free = index;
        index = taken[count].next;
        count += strip->kernels->rect_may_show(&strip->target, &taken[count].rect);
        strip->target.work += 2;
    }
    walk->first[bin] = index;
    if (index == NO_OCCLUDER)
        walk->last_link[bin] = &walk->first[bin];
    return count;
}

static visit look_up(const software_strip *strip, const waiting_occluder *entry)
{
    occluder_kind kind = (occluder_kind)(entry->object >> KIND_SHIFT);
    if (kind == SCENE_NODE)
        return (visit){entry->rect, kind, 0, NULL, node_at(strip->world, entry->child)};
    uint32_t object = entry->object & low_bits(KIND_SHIFT), child = entry->child;
    if (kind == OBJECT) {
        uint32_t ruling = strip->filter->rules ? cullis_rule_on(strip->filter->rules, child) : 0;
        if (ruling & RULED_OUT)
            return (visit){.data = NULL};
        object = child | ruling << LOD_SHIFT;
        child = 0;
    }
    const scene_mesh *mesh =
        mesh_at_lod(object_at(strip->world, object & low_bits(LOD_SHIFT))->mesh, object >> LOD_SHIFT);
    const baked_occluder *occluder = &mesh->occluder;
    if (!occluder->size)
        return (visit){.data = NULL};
    if (kind == CLUSTER || !occluder->node_count)
        return (visit){entry->rect, CLUSTER, object, mesh, occluder_cluster(occluder, child)};
    return (visit){entry->rect, MESH_NODE, object, mesh, &occluder->nodes[child]};
}

static void pay_visit(occluder_walk *walk, const visit *next)
{
    software_strip *strip = walk->strip;
    canvas *target = &strip->target;
    rect_lanes rects;
    uint32_t chosen, index = next->object & low_bits(LOD_SHIFT);
    if (next->kind == SCENE_NODE) {
        enter_region(strip, node_region(next->data));
        chosen = strip->kernels->choose_scene_occluders(target, next->data, &next->rect, walk->least_area, &rects);
        chosen = sift_in_strip(strip, next->data, chosen, true);
    } else {
        const scene_object *object = object_at(strip->world, index);
        enter_region(strip, object_trait(strip->world, index, TRAIT_REGION));
        if (next->kind == CLUSTER) {
            const baked_occluder *occluder = &next->mesh->occluder;
            bool mirrored = !(object->flags & OBJECT_MIRRORED) == occluder->reversed_winding;
            placement placed = place_occluder(target->camera, &object->transform, mirrored, occluder->two_sided);
            draw_in_strip(strip, &placed, next->data);
            return;
        }
        float least_area = walk->least_area / affine_area_scale(&object->transform);
        chosen = strip->kernels->choose_mesh_occluders(target, next->data, &object->transform, &next->mesh->bounds,
                                                       &next->rect, least_area, &rects);
    }
    add_children(walk, next->data, chosen, &rects, next->kind, next->object);
    target->work += 12;
}

/* A round's entries are all looked up before any is visited, so that their cache misses overlap. */
static void visit_round(occluder_walk *walk, uint32_t bin)
{
    waiting_occluder taken[ROUND];
    visit visits[ROUND];
    uint32_t count = 0;
    for (uint32_t i = 0, end = take_round(walk, bin, taken); i < end; i++) {
        visits[count] = look_up(walk->strip, &taken[i]);
        if (visits[count].data)
            prefetch_node(visits[count++].data); /* for a cluster that is a good start */
    }
    for (uint32_t i = 0; i < count; i++)
        pay_visit(walk, &visits[i]);
}

void cullis_draw_occluders(software_strip *strip, float least_area)
{
    occluder_walk walk = {.strip = strip, .least_area = least_area, .first_free = NO_OCCLUDER};
    for (uint32_t bin = 0; bin < DEPTH_BINS; bin++) {
        walk.first[bin] = NO_OCCLUDER;
        walk.last_link[bin] = &walk.first[bin];
    }
    pay_visit(&walk,
              &(visit){strip->target.area, SCENE_NODE, 0, NULL, node_at(strip->world, world_root(strip->world))});
    for (uint32_t bin = 0; bin < walk.end_bin; bin++) {
        while (walk.first[bin] != NO_OCCLUDER)
            visit_round(&walk, bin);
        if (strip->target.queue.count)
            strip->kernels->fill_queued_quads(&strip->target);
    }
}
