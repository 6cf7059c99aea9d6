/* Regions: far from the scene's origin, and loaded and unloaded in any order. */
#include <math.h>

#include "support/clutter.h"

enum { REGIONS = 6 };

static clutter things;
static cullis_region_id regions[REGIONS];
static bool kept[YARD_OBJECTS];

static cullis_region_id random_region(uint32_t *dice)
{
    double offset[3];
    random_vector(dice, 300, offset);
    return yard_add_region((int)offset[0], (int)offset[1], (int)offset[2]);
}

/* The scene's origin stays at 0, `distance` from the camera and the regions. */
static void begin_regions(uint32_t *dice, double distance)
{
    camera_plan plan = plain_camera(96, 48);
    plan.far_plane = 200;
    plan.conventions = random_below(dice, CONVENTION_COUNT);
    random_vector(dice, 1, plan.forward);
    random_vector(dice, 20, plan.eye);
    begin_clutter(dice, &things, &plan, 0);
    for (int axis = 0; axis < 3; axis++)
        things.plan.origin[axis] = yard.origin[axis] = axis == 1 ? -distance : distance;
    for (int i = 0; i < REGIONS; i++)
        regions[i] = random_region(dice);
}

static cullis_object_desc object_in(uint32_t *dice, cullis_region_id region)
{
    cullis_object_desc desc = random_object(dice, &things);
    desc.region = region;
    return desc;
}

static void load(uint32_t *dice, cullis_region_id region, uint32_t count)
{
    while (count--)
        yard_add(object_in(dice, region));
}

TEST(hard_case_9_regions_far_from_the_origin_give_the_same_objects)
{
    FOR_EACH_TRIAL (dice, 30) {
        static const double distances[] = {0, 2e6 + 0.375, 2e7 + 0.625};
        for (size_t i = 0; i < COUNT_OF(distances); i++) {
            uint32_t same_dice = *dice;
            begin_regions(&same_dice, distances[i]);
            for (int region = 0; region < REGIONS; region++)
                load(&same_dice, regions[region], 20);
            yard_look(&things.plan);
            for (uint32_t object = 0; object < yard.index_count; object++) {
                static uint32_t ways_at_origin[YARD_OBJECTS];
                if (!i)
                    ways_at_origin[object] = ways_that_keep(object);
                assert_int_equal(ways_that_keep(object), ways_at_origin[object]);
            }
        }
        assert_every_path_agrees(&things.plan);
    }
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.8);
}

static void edit_region(uint32_t *dice, cullis_region_id *region)
{
    bool removing = one_in(dice, 3);
    assert_ok(removing ? cullis_scene_remove_region(yard.scene, *region)
                       : cullis_scene_unload_region(yard.scene, *region));
    yard_forget_region(*region);
    if (removing)
        *region = random_region(dice);
    if (one_in(dice, 2))
        load(dice, *region, random_below(dice, 60));
}

static void edit_object(uint32_t *dice, cullis_region_id region)
{
    uint32_t object = random_below(dice, yard.index_count), kind = random_below(dice, 4);
    const cullis_object_desc desc = object_in(dice, region);
    if (!yard.objects[object].exists || !kind)
        yard_add(desc);
    else if (kind == 1)
        yard_remove(object);
    else if (kind == 2)
        yard_move(object, things.transform);
    else
        yard_change(object, desc);
}

TEST(after_any_streaming_what_shows_is_kept_and_what_has_gone_is_not)
{
    FOR_EACH_TRIAL (dice, 30) {
        begin_regions(dice, one_in(dice, 2) ? 0 : 2e7);
        for (int round = 1; round <= 24; round++) {
            for (uint32_t edits = random_below(dice, 80), unloads = 0; edits--;) {
                cullis_region_id *region = &regions[random_below(dice, REGIONS)];
                if (one_in(dice, 20) && unloads++ < YARD_REGIONS - REGIONS)
                    edit_region(dice, region);
                else
                    edit_object(dice, yard.origin[0] == 0 && one_in(dice, 4) ? (cullis_region_id){0} : *region);
            }
            assert_ok(cullis_scene_commit(yard.scene));
            if (round % 8 == 0)
                yard_look(&things.plan);
        }
    }
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.8);
}

static const cullis_box CUBE = {{-1, -1, -1}, {1, 1, 1}};

TEST(unloading_waits_for_the_commit_and_makes_ids_stale)
{
    const cullis_region_id region = yard_add_region(0, 0, -10);
    const matrix ahead = translation(0, 0, -10);
    const cullis_object_desc desc = {.mesh = yard_add_block_mesh(false), .transform = ahead.m, .region = region};
    const cullis_object_id object = yard.objects[yard_add(desc)].id;
    const camera_plan plan = plain_camera(32, 32);
    yard_look(&plan);
    assert_ok(cullis_scene_unload_region(yard.scene, region));
    assert_same_objects(yard.views[BY_SOFTWARE], &plan, BY_SOFTWARE);
    assert_refused(cullis_scene_move_object(yard.scene, object, ahead.m), ARGUMENT, "object");
    yard_forget_region(region);
    yard_remove_mesh(desc.mesh);

    assert_ok(cullis_scene_remove_region(yard.scene, region));
    yard_look(&plan);
    assert_int_equal(yard_add_region(0, 0, 0).index, region.index);
    cullis_cell_id cell;
    assert_refused(cullis_scene_unload_region(yard.scene, region), ARGUMENT, "region");
    assert_refused(cullis_scene_remove_region(yard.scene, region), ARGUMENT, "region");
    assert_refused(cullis_scene_add_object(yard.scene, &(cullis_object_desc){.bounds = &CUBE, .region = region}, NULL),
                   ARGUMENT, "region");
    assert_refused(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){CUBE, NULL, region}, &cell), ARGUMENT,
                   "region");
}

TEST(bad_regions_are_refused)
{
    cullis_region_id region = {0};
    const cullis_region_desc inverted = {.bounds = &(cullis_box){{1, 0, 0}, {0, 1, 1}}};
    assert_refused(cullis_scene_add_region(yard.scene, NULL, &region), ARGUMENT, "null");
    assert_refused(cullis_scene_add_region(yard.scene, &inverted, &region), ARGUMENT, "bounds");
    assert_refused(cullis_scene_add_region(yard.scene, &(cullis_region_desc){.origin = {NAN}}, &region), ARGUMENT,
                   "origin");
    assert_refused(cullis_scene_add_region(yard.scene, &(cullis_region_desc){.origin = {1e30}}, &region), ARGUMENT,
                   "origin");
    assert_refused(cullis_scene_unload_region(yard.scene, region), ARGUMENT, "region");
    assert_int_equal(yard_add_region(0, 0, 0).index, 0);
}

TEST(an_occluder_in_one_region_hides_objects_in_another_until_it_is_unloaded)
{
    const cullis_region_id near_one = yard_add_region(500, 0, 0), far_one = yard_add_region(0, -700, 0);
    const matrix places[] = {translation(0, 0, -3), translation(0, 0, -20)};
    const cullis_mesh_id block = yard_add_block_mesh(false);
    yard_add((cullis_object_desc){.mesh = block, .transform = places[0].m, .region = near_one});
    uint32_t behind = yard_add((cullis_object_desc){.mesh = block, .transform = places[1].m, .region = far_one});
    const camera_plan plan = plain_camera(64, 64);
    yard_look(&plan);
    assert_occluded(behind);
    assert_ok(cullis_scene_unload_region(yard.scene, near_one));
    yard_forget_region(near_one);
    const cullis_camera camera = make_camera(&plan);
    assert_true(yard_keep(yard.views[BY_SOFTWARE], &camera, kept).kept == 1 && kept[behind]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(hard_case_9_regions_far_from_the_origin_give_the_same_objects),
        WITH_FIXTURE(after_any_streaming_what_shows_is_kept_and_what_has_gone_is_not),
        WITH_FIXTURE(unloading_waits_for_the_commit_and_makes_ids_stale),
        WITH_FIXTURE(bad_regions_are_refused),
        WITH_FIXTURE(an_occluder_in_one_region_hides_objects_in_another_until_it_is_unloaded),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
