/* Small scenes of the kinds that occlusion cullers are known to get wrong, in every convention. */
#include <math.h>

#include "support/yard.h"

enum { WIDTH = 161, HEIGHT = 91 };

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_CONVENTION(plan)                                                                                      \
    for (camera_plan plan = plain_camera(WIDTH, HEIGHT); (plan).conventions < CONVENTION_COUNT; (plan).conventions++)

static test_mesh shape;

static cullis_box cube(float half_size)
{
    return (cullis_box){{-half_size, -half_size, -half_size}, {half_size, half_size, half_size}};
}

static uint32_t add_block(cullis_box box, bool two_sided)
{
    clear_mesh(&shape);
    append_box(&shape, box);
    shape.two_sided = two_sided;
    return yard_add_solid(&shape);
}

/* For sweeps, which take the conventions in turn. */
static camera_plan camera_for_step(uint32_t step)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.conventions = (step + step / CONVENTION_COUNT) % CONVENTION_COUNT;
    return plan;
}

TEST(case_1_a_box_around_the_camera_or_across_its_near_plane_is_visible)
{
    uint32_t bounds = yard_add_cube(0, 0, 0, 8);
    yard_add_wall(-50, 50, -50, 50, -2);
    yard_add_wall(-50, 50, -50, 50, 7);
    FOR_EACH_CONVENTION (plan)
        for (int outside = 0; outside < 2; outside++) {
            plan.eye[2] = outside ? 8.05 : 0;
            yard_look(&plan);
            assert_visible(bounds);
        }
}

TEST(case_2_what_is_behind_a_slit_is_visible_wherever_the_slit_is)
{
    const float pixel = 2 * 10.0f / WIDTH;
    uint32_t left = yard_add_wall(-40, -pixel, -40, 40, -10), right = yard_add_wall(pixel, 40, -40, 40, -10);
    uint32_t behind = yard_add_cube(0, 0, 0, 0.5f), beside = yard_add_cube(0, 0, 0, 0.5f);
    for (uint32_t step = 0; step < 240; step++) {
        float x = 19.6f * (float)step / 239 - 9.8f;
        yard_move(left, translation(x, 0, 0));
        yard_move(right, translation(x, 0, 0));
        yard_move(behind, translation(2 * x, 1, -20));
        yard_move(beside, translation(2 * x + (x < 0 ? 5.0f : -5.0f), 1, -20));
        const camera_plan plan = camera_for_step(step);
        yard_look(&plan);
        assert_visible(behind);
        assert_occluded(beside);
    }
}

TEST(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen)
{
    yard_add_wall(-99, 2.8f, -99, 99, -3);
    yard_add_wall(3, 99, -99, 99, -3);
    yard_add_wall(2.8f, 3, 0.2f, 99, -3);
    yard_add_wall(2.8f, 3, -99, 0, -3);
    uint32_t block = add_block((cullis_box){{9, -4, -60}, {25, 4, -6}}, false), shown = 0, hidden = 0;
    for (uint32_t step = 0; step <= 120; step++) {
        camera_plan plan = camera_for_step(step);
        turn_camera(&plan, 20.0 - step);
        yard_look(&plan);
        shown += yard.objects[block].shows;
        hidden += ways_that_keep(block) == 1 << BY_FRUSTUM;
    }
    assert_true(shown >= 85 && hidden >= 10);
}

TEST(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves)
{
    enum { SIDE = 4 };
    clear_mesh(&shape);
    append_wall(&shape, 0, 1, 0, 1, 0, 1);
    cullis_mesh_id tile = yard_add_mesh((cullis_mesh_desc){.opaque = true}, &shape, NULL);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const matrix transform = translation((float)x - SIDE / 2.0f, (float)y - SIDE / 2.0f, 0);
            yard_add((cullis_object_desc){.mesh = tile, .transform = transform.m});
        }
    yard_add_wall(-1e4f, 1e4f, -1e4f, 1e4f, 0);
    yard_add((cullis_object_desc){.bounds = &(cullis_box){{-0.25f, -0.25f, 0}, {0.25f, 0.25f, 0}}});
    uint32_t decal = yard_add((cullis_object_desc){.bounds = &(cullis_box){{0, 0, 0}, {1e-3f, 1e-3f, 0}}});

    static const double slants[] = {0, 0.3, 2, 40};
    for (uint32_t step = 0; step < 136; step++) {
        camera_plan plan = camera_for_step(step);
        double height = ldexp(1, (int)(step / 8) - 6), slant = slants[step % COUNT_OF(slants)];
        plan.orthographic = step & 4;
        for (int axis = 0; axis < 3; axis++) {
            plan.forward[axis] = axis == 2 ? -1 : slant / (axis + 1);
            plan.eye[axis] = -height * plan.forward[axis];
            if (plan.orthographic && axis < 2)
                plan.half_size[axis] *= height;
        }
        plan.near_plane = 0.01;
        plan.far_plane = 100 * height + 1;
        yard_look(&plan);
        assert_visible(decal - 1);
        assert_visible(decal - 2);
        /* At the grazing slant a tile is thinner than an edge's tolerance, so only the reference judges. */
        if (slant == 40)
            continue;
        assert_visible(decal);
        for (uint32_t i = 0; height >= 8 && i < SIDE * SIDE; i++) /* from that height all are in view */
            assert_visible(i);
    }
}

TEST(case_4_a_slanted_floor_hides_no_speck_that_lies_on_it_between_samples)
{
    enum { SPECKS = 400 };
    yard_add_wall(-200, 200, -200, 200, 0);
    for (int i = 0; i < SPECKS; i++) {
        float y = 3 + (float)i / 32;
        yard_add((cullis_object_desc){.bounds = &(cullis_box){{0, y, 0}, {1e-4f, y + 1e-4f, 0}}});
    }
    FOR_EACH_CONVENTION (plan) {
        plan.eye[2] = plan.forward[1] = 2;
        yard_look(&plan);
        for (uint32_t speck = 1; speck <= SPECKS; speck++)
            assert_visible(speck);
    }
}

TEST(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane)
{
    uint32_t wall = yard_add_wall(-20, 20, -20, 20, 0);
    uint32_t before = yard_add_cube(5, 0, -5, 1), left = yard_add_cube(-5, 0, -20, 1);
    uint32_t right = yard_add_cube(5, 0, -20, 1);
    FOR_EACH_CONVENTION (plan) {
        plan.orthographic = true;
        plan.half_size[0] = plan.half_size[1] = 10;
        yard_move(wall, translation(0, 0, -10));
        yard_look(&plan);
        assert_visible(before);
        assert_occluded(left);
        assert_occluded(right);

        matrix slanted = translation(0, 0, 0);
        slanted.m[2] = 0.5f;
        yard_move(wall, slanted);
        yard_look(&plan);
        assert_occluded(left);
        assert_visible(right);
    }
}

TEST(case_6_a_closed_two_sided_room_hides_all_that_is_outside)
{
    uint32_t room = add_block(cube(2), true);
    for (int i = 0; i < 27; i++) {
        const int at[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        if (at[0] || at[1] || at[2])
            yard_add_cube(6.0f * (float)at[0], 6.0f * (float)at[1], 6.0f * (float)at[2], 1.5f);
    }
    for (uint32_t step = 0; step < 120; step++) {
        camera_plan plan = camera_for_step(step);
        turn_camera(&plan, 3.0 * step);
        plan.eye[0] = step % 2 ? 0.7 : 0;
        yard_look(&plan);
        assert_visible(room);
        for (uint32_t outside = room + 1; outside < yard.index_count; outside++)
            assert_int_equal(ways_that_keep(outside) & ~(1u << BY_FRUSTUM), 0);
    }
    assert_true(yard.clearly_hidden > 100);
}

TEST(case_7_glass_and_foliage_hide_nothing)
{
    yard_add_wall(-20, -1, -20, 20, -5);
    yard_add_wall(1, 20, -20, 20, -5);
    clear_mesh(&shape);
    append_wall(&shape, -1, 1, -20, 20, -5, 1);
    cullis_mesh_id solid = yard_add_mesh((cullis_mesh_desc){.opaque = true}, &shape, NULL);
    const cullis_object_desc panes[] = {{.mesh = solid},
                                        {.mesh = solid, .flags = CULLIS_OBJECT_BLENDED},
                                        {.mesh = solid, .flags = CULLIS_OBJECT_SEE_THROUGH},
                                        {.mesh = yard_add_mesh((cullis_mesh_desc){.opaque = false}, &shape, NULL)}};
    uint32_t pane = yard_add(panes[0]), behind_pane = yard_add_cube(0, 0, -20, 1);
    uint32_t behind_wall = yard_add_cube(12, 0, -20, 1);
    FOR_EACH_CONVENTION (plan)
        for (size_t i = 0; i < COUNT_OF(panes); i++) {
            yard_change(pane, panes[i]);
            yard_look(&plan);
            assert_visible(pane);
            assert_occluded(behind_wall);
            if (i)
                assert_visible(behind_pane);
            else
                assert_occluded(behind_pane);
        }
}

/* Case 8, buffers of just the right size, is with the other forms that triangles can take. */

TEST(case_9_far_from_the_origin_the_same_objects_are_visible)
{
    enum { CUBES = 120 };
    static const double shifts[] = {0, 2e6 + 0.123, -2e7 - 0.456};
    uint32_t at_origin[CUBES] = {0}, hidden = 0;
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        const double origin[3] = {shifts[i], shifts[i] / 2, -shifts[i]};
        yard_reset(origin);
        for (int axis = 0; axis < 3; axis++)
            plan.origin[axis] = origin[axis] + 0.25;
        uint32_t dice[1] = {9};
        for (uint32_t cubes = 0; cubes < CUBES; cubes++) {
            double at[3];
            random_vector(dice, 12, at);
            yard_add_cube((float)at[0], (float)at[1], (float)at[2] - 20, 0.3f);
        }
        yard_add_wall(-3, 2, -9, 9, -6);
        yard_look(&plan);
        for (uint32_t object = 0; object < CUBES; object++) {
            if (!i)
                at_origin[object] = ways_that_keep(object);
            assert_int_equal(ways_that_keep(object), at_origin[object]);
            hidden += at_origin[object] == 1 << BY_FRUSTUM;
        }
    }
    assert_true(hidden > CUBES);
}

/* Here the scene's origin stays behind, so the eye is between two floats. */
TEST(case_9_an_eye_that_floats_cannot_hold_is_still_exact)
{
    for (int axis = 0; axis < 3; axis++)
        for (int side = -1; side <= 1; side += 2) {
            yard_reset(NULL);
            camera_plan plan = plain_camera(WIDTH, HEIGHT);
            plan.origin[0] = plan.origin[1] = plan.origin[2] = 2e7;
            plan.origin[axis] += side * 0.9;
            cullis_box speck = {{-0.01f, -0.01f, -0.31f}, {0.01f, 0.01f, -0.29f}};
            speck.min[axis] += (float)side * 0.9f;
            speck.max[axis] += (float)side * 0.9f;
            const matrix far_away = translation(2e7f, 2e7f, 2e7f);
            uint32_t object = yard_add((cullis_object_desc){.bounds = &speck, .transform = far_away.m});
            yard_look(&plan);
            assert_visible(object);
        }
}

TEST(case_10_a_huge_distant_box_is_visible_however_far_the_far_plane)
{
    yard_add_wall(-20, 0, -20, 20, -10);
    uint32_t open = yard_add_cube(5e16f, 0, -1e17f, 1e16f), covered = yard_add_cube(-5e16f, 0, -1e17f, 1e16f);
    uint32_t behind_the_eye = yard_add_cube(0, 0, 1e17f, 1e16f), aside = yard_add_cube(3e17f, 0, -1e17f, 1e16f);
    uint32_t middling = yard_add_cube(-500, 0, -1000, 100);
    FOR_EACH_CONVENTION (plan)
        for (int infinite = 0; infinite < 2; infinite++) {
            plan.far_plane = infinite ? INFINITY : 1e18;
            yard_look(&plan);
            assert_visible(open);
            assert_occluded(covered);
            assert_occluded(middling);
            assert_dropped(behind_the_eye);
            assert_dropped(aside);
        }
}

TEST(case_11_each_eye_has_its_own_answer_past_a_pillar)
{
    add_block((cullis_box){{-0.4f, -2, -0.35f}, {0, 2, -0.3f}}, false);
    uint32_t object = yard_add_cube(0, 0, -20, 0.2f);
    FOR_EACH_CONVENTION (left) {
        camera_plan right = left;
        left.eye[0] = -0.032;
        right.eye[0] = 0.032;
        left.middle[0] = -0.15;
        right.middle[0] = 0.2;
        turn_camera(&left, 10);
        turn_camera(&right, -10);
        cullis_view *right_view = yard.views[BY_SOFTWARE];
        yard_look(&right);
        assert_visible(object);

        assert_ok(cullis_view_create(yard.scene, NULL, &yard.views[BY_SOFTWARE]));
        yard_look(&left);
        assert_occluded(object);
        yard_look(&right);
        assert_same_objects(right_view, &right, BY_SOFTWARE);
        cullis_view_destroy(right_view);
    }
}

TEST(case_12_winding_and_size_follow_a_mirrored_or_stretched_transform)
{
    uint32_t wall = yard_add_wall(-1e-3f, 1e-3f, -1e-3f, 1e-3f, 0);
    uint32_t middle = yard_add_cube(0, 0, -20, 1), side = yard_add_cube(13, 0, -20, 1);
    uint32_t above = yard_add_cube(0, 9, -20, 1);
    FOR_EACH_CONVENTION (plan)
        for (int mirrors = 0; mirrors < 8; mirrors++) {
            static const float scales[3] = {9000, 2000, 0.5f};
            matrix transform = translation(0, 0, -10);
            for (int axis = 0; axis < 3; axis++)
                transform.m[5 * axis] = mirrors >> axis & 1 ? -scales[axis] : scales[axis];
            plan.mirrored = mirrors % 3 == 0;
            yard_move(wall, transform);
            yard_look(&plan);
            /* Only the mirror in z turns the wall's front away. */
            uint32_t expected = mirrors & 4 ? (1 << WAY_COUNT) - 1 : 1 << BY_FRUSTUM;
            assert_int_equal(ways_that_keep(middle), expected);
            assert_int_equal(ways_that_keep(side), expected);
            assert_visible(above);
        }
}

TEST(case_13_a_face_that_is_not_drawn_hides_nothing)
{
    yard_add_wall(-20, 20, -20, 20, 0);
    uint32_t past_the_front = yard_add_cube(0, 0, -10, 1), past_the_back = yard_add_cube(0, 0, 10, 1);
    FOR_EACH_CONVENTION (plan)
        for (int step = 0; step < 6; step++) {
            bool from_behind = step & 1;
            plan.faces = (cullis_faces)(step / 2);
            plan.eye[2] = from_behind ? -5 : 5;
            plan.forward[2] = from_behind ? 1 : -1;
            yard_look(&plan);
            uint32_t object = from_behind ? past_the_back : past_the_front;
            if (plan.faces == (from_behind ? CULLIS_FACES_FRONT : CULLIS_FACES_BACK))
                assert_visible(object);
            else
                assert_occluded(object);
        }
}

TEST(case_14_a_model_that_reaches_out_of_its_rest_box_is_visible_given_the_margin)
{
    yard_add_wall(-20, 0, -20, 20, -10);
    clear_mesh(&shape);
    append_box(&shape, cube(0.5f));
    cullis_mesh_id model = yard_add_mesh((cullis_mesh_desc){.opaque = true}, &shape, NULL);
    const matrix places[] = {translation(-2.3f, 0, -14), translation(17, 0, -14), translation(3, 0, -4)};
    uint32_t models[COUNT_OF(places)], behind_model = yard_add_cube(30, 0, -40, 0.2f);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        models[i] = yard_add((cullis_object_desc){.mesh = model});
    FOR_EACH_CONVENTION (plan)
        for (int animated = 0; animated < 2; animated++) {
            for (size_t i = 0; i < COUNT_OF(places); i++)
                yard_change(models[i],
                            (cullis_object_desc){.mesh = model, .transform = places[i].m, .margin = animated ? 2 : 0});
            yard_look(&plan);
            if (animated) {
                assert_visible(models[0]);
                assert_visible(models[1]);
                assert_visible(behind_model);
            } else {
                assert_occluded(models[0]);
                assert_dropped(models[1]);
                assert_occluded(behind_model);
            }
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(case_1_a_box_around_the_camera_or_across_its_near_plane_is_visible),
        WITH_FIXTURE(case_2_what_is_behind_a_slit_is_visible_wherever_the_slit_is),
        WITH_FIXTURE(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen),
        WITH_FIXTURE(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves),
        WITH_FIXTURE(case_4_a_slanted_floor_hides_no_speck_that_lies_on_it_between_samples),
        WITH_FIXTURE(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane),
        WITH_FIXTURE(case_6_a_closed_two_sided_room_hides_all_that_is_outside),
        WITH_FIXTURE(case_7_glass_and_foliage_hide_nothing),
        WITH_FIXTURE(case_9_far_from_the_origin_the_same_objects_are_visible),
        WITH_FIXTURE(case_9_an_eye_that_floats_cannot_hold_is_still_exact),
        WITH_FIXTURE(case_10_a_huge_distant_box_is_visible_however_far_the_far_plane),
        WITH_FIXTURE(case_11_each_eye_has_its_own_answer_past_a_pillar),
        WITH_FIXTURE(case_12_winding_and_size_follow_a_mirrored_or_stretched_transform),
        WITH_FIXTURE(case_13_a_face_that_is_not_drawn_hides_nothing),
        WITH_FIXTURE(case_14_a_model_that_reaches_out_of_its_rest_box_is_visible_given_the_margin),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
