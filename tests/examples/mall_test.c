#include <math.h>

#include "level/mall.h"
#include "support/check.h"

static level world;

static int set_up(void **state UNUSED)
{
    mall_build(1, &world);
    return 0;
}

static int tear_down(void **state UNUSED)
{
    level_free(&world);
    return 0;
}

static bool holds(cullis_box box, const float point[3])
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= box.min[axis] <= point[axis] && point[axis] <= box.max[axis];
    return inside;
}

TEST(a_portal_is_closed_only_while_its_leaf_fills_it)
{
    uint32_t closed = 0, open = 0;
    for (int half_frame = 0; half_frame < 500; half_frame++) {
        level_animate(&world, half_frame / 2.0);
        for (uint32_t i = 0; i < world.portal_count; i++) {
            const level_portal *portal = &world.portals[i];
            if (level_portal_is_open(&world, i)) {
                open += portal->door != 0;
                continue;
            }
            closed++;
            for (int corner = 0; corner < 4; corner++)
                assert_true(
                    holds(level_object_bounds(&world, world.movers[portal->door - 1].object), portal->corners[corner]));
        }
    }
    assert_true(closed > 5000 && open > 5000);
}

/* Counted from 1, and 0 for none. */
static uint32_t cell_at(const float point[3])
{
    for (uint32_t i = 0; i < world.cell_count; i++)
        if (holds(world.cells[i], point))
            return i + 1;
    return 0;
}

/* All portals are upright and run along x. */
static const level_portal *portal_between(const double from[3], const double to[3])
{
    for (const level_portal *portal = world.portals; portal < world.portals + world.portal_count; portal++) {
        const float *low = portal->corners[0], *high = portal->corners[2];
        if (fmin(from[2], to[2]) - 0.11 < low[2] && low[2] < fmax(from[2], to[2]) + 0.11 && low[0] < to[0] &&
            to[0] < high[0] && low[1] < to[1] && to[1] < high[1])
            return portal;
    }
    return NULL;
}

TEST(the_tour_walks_in_and_out_through_open_doorways)
{
    camera_path tour = {0};
    uint32_t last_cell = 0, doors = 0, exits = 0, cuts = 0;
    mall_tour(&tour);
    for (uint32_t frame = 0; frame < tour.count; frame++) {
        const camera_shot *shot = &tour.shots[frame];
        const float eye[3] = {(float)shot->eye[0], (float)shot->eye[1], (float)shot->eye[2]};
        uint32_t cell = cell_at(eye);
        level_animate(&world, frame);
        if (!shot->cut && cell != last_cell) {
            const level_portal *portal = portal_between(shot[-1].eye, shot->eye);
            assert_non_null(portal);
            assert_true(!portal->door || world.movers[portal->door - 1].covered > eye[1] + shot->near_plane);
            doors += portal->door != 0;
            exits += !portal->cells[0] || !portal->cells[1];
        }
        cuts += shot->cut;
        last_cell = cell;
    }
    assert_true(doors > 0 && exits > 0 && cuts >= 5);
    path_free(&tour);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_portal_is_closed_only_while_its_leaf_fills_it),
        WITH_FIXTURE(the_tour_walks_in_and_out_through_open_doorways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
