#include <math.h>
#include <string.h>

#include "level/city.h"
#include "support/check.h"

static void the_default_city_is_large_and_varied(void **state)
{
    (void)state;
    level world = {0};
    uint32_t by_alpha[LEVEL_ALPHA_COUNT] = {0};
    city_build(CITY_DEFAULT_BLOCKS, CITY_DEFAULT_SEED, &world);
    for (uint32_t i = 0; i < world.object_count; i++)
        by_alpha[world.meshes[world.objects[i].mesh].alpha]++;
    assert_true(world.object_count >= 50000 && world.mesh_count < 60 && world.mover_count > 1000);
    assert_true(by_alpha[LEVEL_CUT_OUT] > 100 && by_alpha[LEVEL_BLENDED] > 100);
    level_free(&world);
}

static bool same_objects(const level *a, const level *b)
{
    return a->object_count == b->object_count &&
           memcmp((const char *)a->objects, (const char *)b->objects, a->object_count * sizeof *a->objects) == 0;
}

static void the_seed_and_the_frame_decide_everything(void **state)
{
    (void)state;
    level first = {0}, again = {0}, other = {0};
    city_build(3, 7, &first);
    city_build(3, 7, &again);
    city_build(3, 8, &other);
    assert_true(same_objects(&first, &again));
    assert_false(same_objects(&first, &other));
    level_animate(&again, 1);
    assert_false(same_objects(&first, &again));
    level_animate(&again, 0);
    assert_true(same_objects(&first, &again));
    level_free(&first);
    level_free(&again);
    level_free(&other);
}

static void a_larger_city_has_a_smaller_one_as_its_middle(void **state)
{
    (void)state;
    level small = {0}, large = {0};
    city_build(CITY_DEFAULT_BLOCKS + 1, CITY_DEFAULT_SEED, &small);
    city_build(CITY_DEFAULT_BLOCKS + 2, CITY_DEFAULT_SEED, &large);
    assert_true(large.object_count > 1.1 * small.object_count);
    small.object_count = large.object_count = small.movers[0].object; /* the traffic comes last */
    assert_true(same_objects(&small, &large));
    level_free(&small);
    level_free(&large);
}

static float gap_between(cullis_box a, cullis_box b)
{
    float gap = -INFINITY;
    for (int axis = 0; axis < 3; axis++)
        gap = fmaxf(gap, fmaxf(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]));
    return gap;
}

static void vehicles_never_collide(void **state)
{
    (void)state;
    level world = {0};
    city_build(CITY_MIN_BLOCKS, CITY_DEFAULT_SEED, &world);
    for (int frame = 0; frame < 500; frame += 3) {
        level_animate(&world, frame);
        for (uint32_t i = 0; i < world.mover_count; i++)
            for (uint32_t j = 0; j < i; j++)
                assert_true(gap_between(level_object_bounds(&world, world.movers[i].object),
                                        level_object_bounds(&world, world.movers[j].object)) > 0);
    }
    level_free(&world);
}

/* The replay's tests rely on the tour for these. */
static void the_tour_has_cuts_fast_turns_and_large_vehicles_close_by(void **state)
{
    (void)state;
    level world = {0};
    camera_path tour = {0};
    uint32_t cuts = 0, fast_turns = 0, close_calls = 0;
    city_build(CITY_MIN_BLOCKS, CITY_DEFAULT_SEED, &world);
    city_tour(&tour);
    for (uint32_t frame = 1; frame < tour.count; frame++) {
        const camera_shot *shot = &tour.shots[frame], *last = shot - 1;
        float agreement = 0;
        cullis_box ahead;
        for (int axis = 0; axis < 3; axis++) {
            agreement += shot->forward[axis] * last->forward[axis];
            ahead.min[axis] = ahead.max[axis] = (float)shot->eye[axis] + 2 * shot->forward[axis];
        }
        cuts += shot->cut;
        fast_turns += !shot->cut && agreement < cosf(0.2f);
        level_animate(&world, frame);
        for (uint32_t i = 0; i < world.mover_count; i++) {
            cullis_box vehicle = level_object_bounds(&world, world.movers[i].object);
            close_calls += vehicle.max[1] > 3 && gap_between(vehicle, ahead) < 0;
        }
    }
    assert_true(cuts >= 5 && fast_turns >= 30 && close_calls >= 20);
    path_free(&tour);
    level_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_city_is_large_and_varied),
        cmocka_unit_test(the_seed_and_the_frame_decide_everything),
        cmocka_unit_test(a_larger_city_has_a_smaller_one_as_its_middle),
        cmocka_unit_test(vehicles_never_collide),
        cmocka_unit_test(the_tour_has_cuts_fast_turns_and_large_vehicles_close_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
