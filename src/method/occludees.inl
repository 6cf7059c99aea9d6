/* Tests the scene's objects against a strip's finished canvas, cheapest test first. */
#include "method/strip.h"
#include "raster/boxes.inl"

typedef struct object_walk {
    box_batch batch;
    shown_objects *owner[16]; /* of each box in the batch, with its bit in `lanes` */
    uint32_t owner_bit[16];
    software_strip *strip;
    const scene_world *world;
} object_walk;

static void test_batch(object_walk *walk)
{
    const canvas *target = &walk->strip->target;
    FOR_EACH_BIT (lane, set_up_batch(target, &walk->batch))
        if (batched_box_shows(target, &walk->batch, lane))
            walk->owner[lane]->lanes |= walk->owner_bit[lane];
    walk->batch.count = 0;
}

KERNEL_INLINE void test_later(object_walk *walk, shown_objects *owner, uint32_t bit, const scene_object *object,
                              const cullis_box *box, const screen_rect *limit)
{
    walk->owner[walk->batch.count] = owner;
    walk->owner_bit[walk->batch.count] = bit;
    add_to_batch(&walk->batch, &object->transform, box, limit);
    if (walk->batch.count == 16)
        test_batch(walk);
}

/* Where the middles of boxes fall on screen. */
typedef struct box_middles {
    _Alignas(64) int32_t x[16];
    int32_t y[16];
    float nearness[16];
} box_middles;

/* Returns bits for the middles that lie within their own stored rectangles. */
KERNEL_INLINE uint32_t store_middles(const canvas *target, box_middles *out, uint32_t lane, const lens_boxes *boxes,
                                     const rect_lanes *rects)
{
    wf depth = wf_max(boxes->centre[2], wf_set(target->near_min));
    wf scale = target->camera->orthographic ? wf_set(1) : wf_div(wf_set(1), depth);
    const wf low = wf_set(-1), high = wf_set(CULLIS_MAX_VIEWPORT);
    wi x = wi_truncate(wf_clamp(wf_mul_add(boxes->centre[0], scale, wf_set(target->half_size[0])), low, high));
    wi y = wi_truncate(wf_clamp(wf_mul_add(boxes->centre[1], scale, wf_set(target->half_size[1])), low, high));
    wi_store(out->x + lane, x);
    wi_store(out->y + lane, y);
    wf_store(out->nearness + lane, wf_min(nearness_at(target, depth), wf_load(rects->nearness + lane)));
    wm across = wm_without(wi_less(x, wi_load(rects->x1 + lane)), wi_less(x, wi_load(rects->x0 + lane)));
    wm down = wm_without(wi_less(y, wi_load(rects->y1 + lane)), wi_less(y, wi_load(rects->y0 + lane)));
    return wm_bits(wm_and(across, down));
}

static void test_node(object_walk *walk, uint32_t index, const screen_rect *limit)
{
    software_strip *strip = walk->strip;
    const canvas *target = &strip->target;
    const box_node *node = &walk->world->tree.nodes.items[index];
    wide_limits limits = limits_from_rect(limit);
    rect_lanes rects;
    box_middles middles;
    uint32_t seen = 0, centred = 0;
    for (uint32_t lane = 0; lane < node->count; lane += WIDE) {
        uint32_t wanted = first_lanes((int32_t)(node->count - lane));
        lens_boxes boxes = scene_node_boxes(target, node, lane);
        wide_rects projected = project_boxes(target, &boxes, wanted);
        seen |= (wanted & store_rects(&rects, lane, &projected, &limits)) << lane;
        centred |= store_middles(target, &middles, lane, &boxes, &rects) << lane;
    }

    /* Most of what is visible shows at its middle, which takes one look and no branch to find. */
    uint32_t plain = 0;
    FOR_EACH_BIT (lane, seen & centred)
        plain |= (uint32_t)(middles.nearness[lane] >=
                            canvas_pixel(target, (uint32_t)middles.x[lane], (uint32_t)middles.y[lane]))
                 << lane;

    shown_objects *owner = &strip->shown.items[strip->shown_count++];
    *owner = (shown_objects){index, plain & node->leaves};
    FOR_EACH_BIT (lane, seen & node->leaves & ~plain) {
        screen_rect rect = rect_of_lane(&rects, lane);
        if (!rect_shows(target, &rect))
            continue;
        const scene_object *object = &walk->world->objects.items[node->child[lane]];
        test_later(walk, owner, 1u << lane, object, &object->bounds, &rect);
    }
    FOR_EACH_BIT (lane, seen & ~node->leaves) {
        screen_rect rect = rect_of_lane(&rects, lane);
        if (plain >> lane & 1 || rect_shows(target, &rect))
            test_node(walk, node->child[lane], &rect);
    }
}

static void test_objects(software_strip *strip, const scene_world *world)
{
    object_walk walk = {.strip = strip, .world = world};
    test_node(&walk, world->root, &strip->target.area);
    test_batch(&walk);
}
