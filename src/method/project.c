/* The block world in a strip: the walls of its sections as occluders, and their tight bounds as what is tested. */
#include "method/strip.h"

/* Walls lie within the ground and behind each other, so one hides far less than a mesh's quad of its size does. */
#define WALL_WORTH (1.0f / 32)

/* In pixels. A chunk on the horizon often shows in just one, at the very edge of a wall. */
#define CHUNK_MARGIN 1.0f

static const affine IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

static void enter_blocks(software_strip *strip, const block_sight *sight)
{
    move_eye(&strip->camera, sight->eye);
    strip->region = BLOCKS_REGION;
}

/* Puts up to sixteen sections into a node: whole, or else what is drawn of them. */
static void fill_node(box_node *node, const software_strip *strip, const block_sight *sight,
                      const section_numbers *list, uint32_t first, bool whole)
{
    static const block_box all = {{0, 0, 0}, {SECTION_SIDE, SECTION_SIDE, SECTION_SIDE}};
    const block_grid *grid = &strip->world->blocks;
    node->count = MIN(list->count - first, NODE_WIDTH);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t number = node->child[lane] = list->numbers.items[first + lane];
        const grid_section *section = &grid->sections.items[number];
        /* A model that is walled in can still stick out through the wall, and a coarser mesh need not follow blocks. */
        bool loose = whole || section->overhangs || section_ruling(strip->filter->rules, section) & RULING_LOD;
        const block_box *box = loose ? &all : &section->shown;
        float steps[3], margin = !whole && section->overhangs ? grid->states.items[number].margin : 0;
        steps_from_home(sight, section, steps);
        REPEAT (axis, 3) {
            node->min[axis][lane] = steps[axis] * SECTION_SIDE + ((float)box->min[axis] - margin);
            node->max[axis][lane] = steps[axis] * SECTION_SIDE + ((float)box->max[axis] + margin);
        }
        if (whole)
            PREFETCH(section->walls);
    }
}

static void add_wall(packed_cluster *cluster, block_wall wall)
{
    const float level = (float)wall.level;
    const float across[2] = {(float)wall.left, (float)(wall.left + wall.width)};
    const float upward[2] = {(float)wall.bottom, (float)(wall.bottom + wall.height)};
    uint32_t at = cluster->header.quad_count++;
    REPEAT (corner, 4) {
        cluster->corners[corner][wall.axis][at] = level;
        cluster->corners[corner][across_axis(wall.axis)][at] = across[corner == 1 || corner == 2];
        cluster->corners[corner][upward_axis(wall.axis)][at] = upward[corner / 2];
    }
}

/* Those of the walls that face the eye and are large enough. */
static void draw_walls(software_strip *strip, uint32_t section, packed_cluster *cluster, float least_area)
{
    const placement placed = {&IDENTITY, 0};
    float eye[3];
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = (float)strip->camera.eye.v[axis] - cluster->header.pivot[axis];
    cluster->header.quad_count = 0;
    const block_grid *grid = &strip->world->blocks;
    const block_wall *walls = grid->sections.items[section].walls;
    for (const block_wall *wall = walls; wall < walls + grid->sections.items[section].wall_count; wall++) {
        if (SECTION_SIDE * SECTION_SIDE < least_area * (float)(1 << wall->rank))
            break;
        if (wall->seen_from >> (eye[wall->axis] > (float)wall->level) & 1)
            add_wall(cluster, *wall);
        if (cluster->header.quad_count == CLUSTER_QUADS) {
            draw_in_strip(strip, &placed, &cluster->header);
            cluster->header.quad_count = 0;
        }
    }
    if (cluster->header.quad_count)
        draw_in_strip(strip, &placed, &cluster->header);
}

void cullis_draw_blocks(software_strip *strip, const block_sight *sight, float least_area)
{
    canvas *target = &strip->target;
    packed_cluster cluster = {.header = {.radius = SECTION_SIDE, .row_length = CLUSTER_QUADS}};
    enter_blocks(strip, sight);
    box_node node = {0};
    for (uint32_t first = 0; first < sight->walls.count; first += NODE_WIDTH) {
        fill_node(&node, strip, sight, &sight->walls, first, true);
        rect_lanes rects;
        FOR_EACH_BIT (lane, strip->kernels->choose_scene_occluders(target, &node, &target->area, -1, &rects)) {
            const screen_rect rect = rect_of_lane(&rects, lane);
            if (!strip->kernels->rect_may_show(target, &rect))
                continue;
            for (int axis = 0; axis < 3; axis++)
                cluster.header.pivot[axis] = node.min[axis][lane];
            float nearness = MIN(rect.nearness, target->near_min / 8);
            draw_walls(strip, node.child[lane], &cluster, least_area / (WALL_WORTH * nearness * nearness));
            if (first == 0) /* the nearest walls hide the most */
                strip->kernels->fill_queued_quads(target);
        }
        strip->kernels->fill_queued_quads(target);
        target->work += 48;
    }
}

/* Sections that do not show at their middles, and so need their boxes tested. */
typedef struct doubted_sections {
    box_batch batch;
    cullis_box boxes[BATCH_BOXES];
    uint32_t indices[BATCH_BOXES];
} doubted_sections;

static void settle_doubts(software_strip *strip, doubted_sections *doubts)
{
    FOR_EACH_BIT (lane, strip->kernels->test_boxes(&strip->target, &doubts->batch))
        bitset_set(strip->shown_sections.items, doubts->indices[lane]);
    strip->target.work += 8 * doubts->batch.count;
    doubts->batch.count = 0;
}

static void test_sections(software_strip *strip, const block_sight *sight)
{
    doubted_sections doubts = {0};
    box_batch *batch = &doubts.batch;
    enter_blocks(strip, sight);
    begin_batch(batch, &strip->target, &IDENTITY, doubts.boxes, false);
    batch->sifted = true;
    for (uint32_t lane = 0; lane < BATCH_BOXES; lane++)
        batch->boxes[lane] = &doubts.boxes[lane];
    memset(strip->shown_sections.items, 0, bitset_words(sight->shown.count) * sizeof(uint32_t));
    box_node node = {0};
    for (uint32_t first = 0; first < sight->shown.count; first += NODE_WIDTH) {
        fill_node(&node, strip, sight, &sight->shown, first, false);
        rect_lanes rects;
        const node_sighting sighting =
            strip->kernels->sight_scene_node(&strip->target, &node, &strip->target.area, &rects);
        strip->target.work += 48;
        FOR_EACH_BIT (lane, sighting.plainly_shown)
            bitset_set(strip->shown_sections.items, first + lane);
        FOR_EACH_BIT (lane, sighting.possible & ~sighting.plainly_shown) {
            const screen_rect rect = rect_of_lane(&rects, lane);
            doubts.boxes[batch->count] = node_entry(&node, lane).box;
            doubts.indices[batch->count] = first + lane;
            set_batch_limit(batch, batch->count++, &rect);
            if (batch->count == BATCH_BOXES)
                settle_doubts(strip, &doubts);
        }
    }
    settle_doubts(strip, &doubts);
}

void cullis_test_blocks(software_strip *strip, const block_sight *sight)
{
    const float camera_margin = strip->camera.margin, canvas_margin = strip->target.margin;
    strip->camera.margin += CHUNK_MARGIN;
    strip->target.margin += CHUNK_MARGIN;
    test_sections(strip, sight);
    strip->camera.margin = camera_margin;
    strip->target.margin = canvas_margin;
}
