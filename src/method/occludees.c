/* Tests the scene's objects against a strip's finished canvas. */
#include "method/strip.h"

enum { MOST_DOUBTS = 3 * NODE_WIDTH };

/* An object that does not show at its middle, and so needs its box tested. */
typedef struct doubt {
    screen_rect limit;
    uint32_t bit;
    chosen_children *owner;
    uint32_t object;
} doubt;

typedef struct object_walk {
    box_batch batch;
    doubt doubts[MOST_DOUBTS];
    uint32_t first_doubt, end_doubt; /* they wrap */
    uint32_t region;                 /* of them all */
    software_strip *strip;
} object_walk;

static void settle_doubts(object_walk *walk)
{
    software_strip *strip = walk->strip;
    uint32_t count = MIN(walk->end_doubt - walk->first_doubt, BATCH_BOXES);
    const doubt *doubts = &walk->doubts[walk->first_doubt % MOST_DOUBTS];
    walk->batch.count = count;
    for (uint32_t i = 0; i < count; i++) {
        const scene_object *object = object_at(strip->world, doubts[i].object);
        walk->batch.transforms[i] = &object->transform;
        walk->batch.boxes[i] = object_bounds(strip->world, doubts[i].object);
        walk->batch.only_triangles[i] = (object->flags & OBJECT_ONLY_TRIANGLES) != 0;
        set_batch_limit(&walk->batch, i, &doubts[i].limit);
    }
    FOR_EACH_BIT (i, strip->kernels->test_boxes(&strip->target, &walk->batch))
        doubts[i].owner->lanes |= doubts[i].bit;
    walk->first_doubt += count;
    strip->target.work += 8 * count;
}

static void settle_all_doubts(object_walk *walk)
{
    while (walk->first_doubt != walk->end_doubt)
        settle_doubts(walk);
    walk->first_doubt = walk->end_doubt = 0;
}

static void test_node(object_walk *walk, uint32_t index, const screen_rect *limit)
{
    software_strip *strip = walk->strip;
    const scene_world *world = strip->world;
    const box_node *node = node_at(world, index);
    rect_lanes rects;
    enter_region(strip, node_region(node));
    node_sighting sighting = strip->kernels->sight_scene_node(&strip->target, node, limit, &rects);
    sighting.possible = sift_in_strip(strip, node, sighting.possible, false);
    sighting.plainly_shown &= sighting.possible;
    strip->target.work += 16;

    chosen_children *owner = &strip->shown.nodes.items[strip->shown.count++];
    *owner = (chosen_children){index, sighting.plainly_shown & node->leaves};
    uint32_t doubted = sighting.possible & ~sighting.plainly_shown & node->leaves;
    if (doubted && walk->region != strip->region) {
        settle_all_doubts(walk);
        memcpy(walk->batch.eye, strip->camera.eye_parts, sizeof walk->batch.eye);
        walk->region = strip->region;
    }
    FOR_EACH_BIT (lane, doubted) {
        PREFETCH(object_at(world, node->child[lane]));
        walk->doubts[walk->end_doubt++ % MOST_DOUBTS] =
            (doubt){rect_of_lane(&rects, lane), 1u << lane, owner, node->child[lane]};
    }
    /* One batch lags behind, so that its objects have reached the cache. */
    if (walk->end_doubt - walk->first_doubt >= 2 * BATCH_BOXES)
        settle_doubts(walk);

    uint32_t below = sighting.possible & ~node->leaves;
    FOR_EACH_BIT (lane, below & ~sighting.plainly_shown) {
        screen_rect rect = rect_of_lane(&rects, lane);
        below ^= (uint32_t)!strip->kernels->rect_shows(&strip->target, &rect) << lane;
    }
    FOR_EACH_BIT (lane, below) {
        below &= below - 1;
        if (below)
            prefetch_node(node_at(world, node->child[lowest_bit(below)]));
        screen_rect rect = rect_of_lane(&rects, lane);
        test_node(walk, node->child[lane], &rect);
    }
}

void cullis_test_objects(software_strip *strip)
{
    object_walk walk;
    walk.strip = strip;
    walk.first_doubt = walk.end_doubt = 0;
    enter_region(strip, 0);
    walk.region = 0;
    const affine *any = &object_at(strip->world, 0)->transform; /* it is large enough to be read as a box too */
    begin_batch(&walk.batch, &strip->target, any, any, false);
    walk.batch.sifted = true;
    test_node(&walk, world_root(strip->world), &strip->target.area);
    settle_all_doubts(&walk);
}
