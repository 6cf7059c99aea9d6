/* The hard cases that reach `hzb`, and random scenes. Every frame that the studio plays is checked sample by sample.
 * Cases 23, 24 and 26 are in tests/gl/pyramid_cases.c, and the first half of 27 in hzb_million_cases.c. */
#include "play.h"
#include "support/trials.h"
#include "support/vectors.h"

enum { SETTLE = 3, CUBE_TRIANGLES = 12 };

static const cullis_box cube = {{-1, -1, -1}, {1, 1, 1}};
static test_mesh mesh;

static matrix placed(float x, float y, float z, float width, float height, float depth)
{
    return placed_at((float[]){x, y, z, width, height, depth});
}

static uint32_t add_cube(float x, float y, float z, float half)
{
    return studio_add(studio_add_box_mesh(cube, 0), placed(x, y, z, half, half, half));
}

static void look_from(double x, double y, double z, double degrees)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    memcpy(plan.eye, (double[]){x, y, z}, sizeof plan.eye);
    turn_camera(&plan, degrees);
    studio_aim(&plan);
}

static bool drawn(uint32_t object)
{
    return studio_triangles_of(object) > 0;
}

TEST(case_1_a_box_around_the_camera_or_across_its_near_plane_is_drawn)
{
    static const double eye_z[] = {0, 7, 8.05};
    uint32_t box = add_cube(0, 0, 0, 8);
    studio_add_wall(-99, 99, -99, 99, -1);
    for (size_t i = 0; i < COUNT_OF(eye_z); i++) {
        look_from(0, 0, eye_z[i], 0);
        studio_play(SETTLE);
        assert_true(drawn(box));
    }
}

TEST(case_2_what_is_behind_a_slit_is_drawn_wherever_the_slit_is)
{
    const float pixel = 20.0f / WIDTH;
    uint32_t left = studio_add_wall(-40, 0, -20, 20, -10), right = studio_add_wall(0, 40, -20, 20, -10);
    uint32_t behind = studio_add_wall(-40, 40, -1, 1, -20);
    for (int step = 0; step < 60; step++) {
        float x = 0.32f * (float)step - 9.9f;
        studio_change(left, 0, translation(x, 0, -10), (cullis_object_desc){0});
        studio_change(right, 1, translation(x + 2 * pixel, 0, -10), (cullis_object_desc){0});
        studio_play(1);
        assert_true(drawn(behind));
    }
}

TEST(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen)
{
    studio_add_wall(-99, 9, -99, 99, -10);
    studio_add_wall(9.5f, 99, -99, 99, -10);
    const matrix slanted = {{12, 0, 7, 0, 0, 6, 0, 0, -2, 0, 3, 0, 38, 0, -30, 1}};
    uint32_t block = studio_add(studio_add_box_mesh(cube, 2), slanted), frames_drawn = 0;
    for (int degrees = -20; degrees < 20; degrees++) {
        look_from(0, 0, 0, degrees);
        studio_play(1);
        frames_drawn += drawn(block);
    }
    assert_in_range(frames_drawn, 20, 26);
}

TEST(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves)
{
    clear_mesh(&mesh);
    append_wall(&mesh, -1, 1, -1, 1, 0, 2);
    uint32_t tile = studio_add_mesh(&mesh, 2), box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < 9; i++) {
        int x = 2 * (i % 3) - 2, y = 2 * (i / 3) - 2;
        studio_add(tile, translation((float)x, (float)y, 0));
    }
    uint32_t decal = studio_add(tile, placed(0.1f, 0.2f, 0, 0.5f, 0.5f, 1));
    uint32_t flat = studio_add(box, placed(-0.1f, 0, 0, 0.4f, 0.4f, 1e-6f));
    for (int zoom = 0; zoom < 8; zoom++) {
        double distance = 0.5 * pow(2.5, zoom);
        look_from(0.7 * distance, 0, distance, 35);
        studio_play(SETTLE);
        assert_true(drawn(decal) && drawn(flat));
        assert_int_equal(studio_pieces_in(CULLIS_LATE), 0);
    }
}

TEST(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.orthographic = true;
    plan.half_size[0] = plan.half_size[1] = 10;
    studio_aim(&plan);
    uint32_t wall = studio_add_wall(-20, 20, -20, 20, -10), before = add_cube(0, 0, -5, 1);
    uint32_t left = add_cube(-5, 0, -20, 1), right = add_cube(5, 0, -20, 1);
    studio_play(SETTLE);
    assert_true(drawn(before) && !drawn(left) && !drawn(right));
    studio_change(wall, 0, (matrix){{1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}, (cullis_object_desc){0});
    studio_play(SETTLE);
    assert_true(!drawn(left) && drawn(right));
}

TEST(case_6_a_closed_two_sided_room_hides_all_that_is_outside)
{
    clear_mesh(&mesh);
    append_box(&mesh, cube);
    mesh.two_sided = true;
    uint32_t room = studio_add(studio_add_mesh(&mesh, 2), placed(0, 0, 0, 2, 2, 2));
    uint32_t box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < 24; i++)
        studio_add(box, translation(9 * sinf((float)i), 0, 9 * cosf((float)i)));
    for (int degrees = 0; degrees < 360; degrees += 25) {
        look_from(0, 0, 0, degrees);
        studio_play(SETTLE);
        assert_true(drawn(room));
        assert_int_equal(studio_triangles_of(room), 2 * studio.piece_count);
    }
}

TEST(case_7_what_is_behind_glass_is_drawn_and_glass_behind_a_wall_is_not)
{
    const cullis_object_desc glass = {.flags = CULLIS_OBJECT_BLENDED};
    studio_add_wall(-20, 0, -20, 20, -10);
    uint32_t pane = studio_add_as(0, translation(20, 0, -10), glass), behind = add_cube(6, 0, -20, 1);
    uint32_t hidden = studio_add_as(1, translation(-6, 0, -20), glass);
    uint32_t farthest = studio_add_as(1, translation(12, 0, -30), glass);
    studio_play(SETTLE);
    assert_true(drawn(behind) && !drawn(hidden));
    assert_int_equal(studio_pieces_in(CULLIS_BLENDED), 2);
    assert_int_equal(studio.pieces[studio.piece_count - 2].object, farthest);
    assert_int_equal(studio.pieces[studio.piece_count - 1].object, pane);
}

TEST(case_9_the_same_is_drawn_2000_and_20000_km_from_the_origin)
{
    static const float shifts[] = {0, 2e6f, 2e7f};
    uint64_t sets[COUNT_OF(shifts)] = {0};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        studio_reset();
        studio.shift[0] = studio.shift[2] = shifts[i];
        look_from(0.3, 0.1, 0.7, 5);
        studio_add_wall(-4, 3, -20, 20, -10);
        uint32_t box = studio_add_box_mesh(cube, 2);
        for (int x = -30; x <= 30; x += 2) /* floats hold only even numbers out there */
            studio_add(box, placed((float)x, 0, -20, 0.4f, 0.4f, 0.4f));
        studio_play(SETTLE);
        for (uint32_t at = 0; at < studio.piece_count; at++)
            sets[i] |= (uint64_t)1 << studio.pieces[at].object;
        assert_true(sets[i] == sets[0] && !drawn(16) && drawn(10));
    }
}

TEST(case_10_a_huge_distant_box_is_drawn_with_a_vast_or_infinite_far_plane)
{
    uint32_t distant = add_cube(0, 0, -1e15f, 1e14f), hidden = add_cube(-12, 0, -20, 1);
    studio_add_wall(-20, -2, -20, 20, -10);
    for (uint32_t i = 0; i < 8; i++) {
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        plan.conventions = (i & 1 ? REVERSED_Z : 0) | (i & 2 ? MINUS_ONE_TO_ONE : 0);
        plan.far_plane = i & 4 ? INFINITY : 1e18;
        studio_aim(&plan);
        studio_play(SETTLE);
        assert_true(drawn(distant) && !drawn(hidden));
    }
}

TEST(case_12_cones_follow_mirrored_and_unevenly_scaled_instances)
{
    uint32_t box = studio_add_box_mesh(cube, 2), objects[8];
    for (int i = 0; i < 8; i++)
        objects[i] = studio_add(box, placed(i & 1 ? 5 : -5, i & 2 ? 4 : -4, i & 4 ? -12 : -25, i & 1 ? -0.2f : 0.3f,
                                            i & 2 ? -0.5f : 0.1f, i & 4 ? -2 : 3));
    studio_play(SETTLE);
    for (int i = 0; i < 8; i++)
        assert_int_equal(studio_triangles_of(objects[i]), CUBE_TRIANGLES / 2);
}

TEST(case_13_a_single_sided_wall_hides_nothing_from_behind)
{
    studio_add_wall(-20, 20, -20, 20, -10);
    uint32_t before = add_cube(0, 0, -5, 1);
    look_from(0, 0, -20, 180);
    studio_play(SETTLE);
    assert_true(drawn(before));
}

TEST(case_14_a_model_that_reaches_out_of_its_rest_box_is_drawn_whole)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    uint32_t box = studio_add_box_mesh(cube, 2), still = studio_add(box, translation(-2.5f, 3, -20));
    uint32_t animated = studio_add_as(box, translation(-2.5f, 0, -20), (cullis_object_desc){.margin = 2});
    studio_play(SETTLE);
    assert_false(drawn(still));
    assert_int_equal(studio_triangles_of(animated), CUBE_TRIANGLES);
}

/* Leaves the verdict "hidden" on its way back from the GPU. */
static uint32_t ask_about_a_hidden_cube(void)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    uint32_t hidden = add_cube(-6, 0, -20, 1);
    studio_play(SETTLE);
    studio_configure((cullis_view_settings){.read_back = true});
    spy.holds_fences = true;
    studio_play(1);
    assert_true(cullis_gate_is_pending(studio.gate, hidden));
    return hidden;
}

static void assert_refused(uint32_t object, cullis_verdict verdict)
{
    spy.holds_fences = false;
    studio_play(1);
    assert_true(drawn(object) && cullis_gate_is_visible(studio.gate, object));
    assert_true(studio.counters.gate.verdicts[verdict] > 0);
}

TEST(case_15_a_verdict_does_not_pass_to_the_next_object_in_the_slot)
{
    uint32_t hidden = ask_about_a_hidden_cube();
    studio_remove(hidden);
    assert_ok(cullis_scene_commit(studio.scene));
    assert_int_equal(add_cube(6, 0, -20, 1), hidden);
    assert_refused(hidden, CULLIS_REFUSED_FORCED);
}

TEST(case_16_a_verdict_from_before_a_move_is_refused)
{
    uint32_t hidden = ask_about_a_hidden_cube();
    studio_change(hidden, 1, translation(6, 0, -20), (cullis_object_desc){0});
    assert_refused(hidden, CULLIS_REFUSED_FORCED);
}

TEST(case_17_verdicts_that_take_many_frames_still_commit)
{
    for (uint32_t delay = 2; delay <= 10; delay += 4) {
        studio_reset();
        uint32_t hidden = ask_about_a_hidden_cube();
        studio_play(delay - 1);
        assert_true(cullis_gate_is_visible(studio.gate, hidden) && studio.counters.report.age == 0);
        spy.holds_fences = false;
        studio_play(1);
        assert_false(cullis_gate_is_visible(studio.gate, hidden));
        assert_int_equal(studio.counters.report.age, delay);
    }
}

TEST(case_18_what_a_cut_a_turn_or_a_removal_uncovers_is_drawn_in_that_frame)
{
    uint32_t hidden = ask_about_a_hidden_cube(), aside = add_cube(-20, 0, 0, 1);
    look_from(0, 0, -12, 0);
    studio.camera.cut = true;
    assert_refused(hidden, CULLIS_REFUSED_CUT);
    look_from(0, 0, 0, 0);
    studio_play(SETTLE);
    assert_true(!cullis_gate_is_visible(studio.gate, hidden) && cullis_gate_is_visible(studio.gate, aside));
    look_from(0, 0, 0, 90);
    studio_play(1);
    assert_true(drawn(aside));
    look_from(0, 0, 0, 0);
    studio_play(SETTLE);
    studio_remove(0);
    studio_play(1);
    assert_true(drawn(hidden));
}

TEST(case_19_nothing_blocks_or_piles_up_if_no_fence_ever_passes)
{
    uint32_t hidden = ask_about_a_hidden_cube();
    studio_play(20);
    const backend_spy before = spy;
    for (int frame = 0; frame < 10; frame++) {
        studio_change(hidden, 1, translation(frame % 2 ? 6 : -6, 0, -20), (cullis_object_desc){0});
        studio_play(1);
    }
    assert_true(drawn(hidden) && spy.buffers == before.buffers && spy.fences == before.fences);
}

TEST(case_21_two_views_have_separate_answers)
{
    studio_add_wall(-20, 20, -20, 20, -10);
    uint32_t box = add_cube(0, 0, -20, 1);
    cullis_view *views[2] = {studio.view, studio_new_view()};
    for (int i = 0; i < 12; i++) {
        int which = (i + 1) / 2 % 2; /* each goes first in turn */
        studio.view = views[which];
        look_from(0, 0, which ? -12 : 0, 0);
        studio_play(1);
        if (i >= 4)
            assert_true(drawn(box) == which && studio_pieces_in(CULLIS_LATE) == 0);
    }
    cullis_view_destroy(views[studio.view == views[0]]);
}

TEST(case_22_a_speck_that_drifts_between_samples_does_not_flicker)
{
    const float pixel = 100.0f / WIDTH;
    uint32_t speck = add_cube(0, 0, -50, 0.15f * pixel);
    for (int frame = 0; frame < 30; frame++) {
        look_from(frame * (double)pixel / 13, frame * (double)pixel / 29, 0, 0);
        studio_play(1);
        assert_true(drawn(speck));
    }
}

TEST(case_25_each_cluster_is_drawn_once_when_an_occluder_goes_and_one_becomes_four)
{
    uint32_t wall = studio_add_wall(-20, 0, -20, 20, -10);
    clear_mesh(&mesh);
    append_wall(&mesh, -4, 4, -4, 4, 0, 2);
    uint32_t coarse = studio_add_mesh(&mesh, 8), fine = studio_add_mesh(&mesh, 2);
    uint32_t refined = studio_add(coarse, translation(1, 5, -20)), other = studio_add(fine, translation(1, -5, -20));
    studio_add(fine, translation(-12, 0, -20));
    studio_play(SETTLE);
    assert_int_equal(studio.piece_count, 1 + 1 + 4);
    studio_remove(wall);
    studio_change(refined, fine, translation(1, 5, -20), (cullis_object_desc){0});
    studio_play(1);
    assert_true(studio_triangles_of(refined) == 8 && studio_triangles_of(other) == 8);
    assert_true(studio.piece_count == 12 && studio_pieces_in(CULLIS_EARLY) && studio_pieces_in(CULLIS_LATE));
}

TEST(case_27_a_batch_one_entry_too_small_drops_the_farthest_and_says_so)
{
    enum { COUNT = 65 };
    uint32_t box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < COUNT; i++)
        studio_add(box, placed((float)i * 0.5f, 0, -40, 0.2f, 0.2f, 0.2f));
    for (uint32_t capacity = COUNT - 1; capacity <= COUNT; capacity++) {
        studio_configure((cullis_view_settings){.batch_capacity = capacity});
        for (int frame = 0; frame < SETTLE; frame++) {
            studio_draw(studio_cull());
            assert_int_equal(studio.piece_count, capacity);
            assert_int_equal(drawn(COUNT - 1), capacity == COUNT);
        }
        assert_true(studio.counters.sources == COUNT && studio.counters.dropped == COUNT - capacity);
    }
}

/* A roof whose two faces lean 30 degrees from +z, so that both are turned away from 120 degrees on. */
TEST(case_28_a_cone_agrees_with_its_triangles_on_both_sides_of_its_limit)
{
    clear_mesh(&mesh);
    append_wall(&mesh, -1, 0, -1, 1, 0, 1);
    append_wall(&mesh, 0, 1, -1, 1, 0, 1);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        mesh.positions[i][2] = -0.57735f * fabsf(mesh.positions[i][0]);
    uint32_t roof = studio_add(studio_add_mesh(&mesh, 4), translation(0, 0, 0));
    for (int kind = 0; kind < 3; kind++)
        for (int step = 0; step <= 10; step++) {
            double degrees = 109.9 + 2 * step;
            camera_plan plan = plain_camera(WIDTH, HEIGHT);
            turn_camera(&plan, degrees);
            for (int axis = 0; axis < 3; axis++)
                plan.eye[axis] = -100 * plan.forward[axis];
            plan.orthographic = kind > 0;
            plan.half_size[0] = plan.half_size[1] = plan.orthographic ? 2 : 0.02;
            plan.tilt[0] = kind == 2 ? 0.002 : 0; /* the near plane is not square to the rays */
            studio_aim(&plan);
            studio_play(2);
            if (degrees < 120 || degrees > 123.5)
                assert_int_equal(drawn(roof), degrees < 120);
        }
}

static void add_random_objects(uint32_t *dice, const camera_plan *plan)
{
    for (int meshes = 0; meshes < 6; meshes++) {
        random_mesh(dice, &mesh);
        studio.only_spheres = one_in(dice, 4);
        uint32_t added = studio_add_mesh(&mesh, one_in(dice, 3) ? 0 : 1 + mesh.triangle_count / 20);
        const cullis_box bounds = mesh_bounds(&mesh);
        for (int i = 0; i < 8; i++) {
            bool occluder = i == 0;
            double distance = random_distance(dice, plan, occluder ? 0 : 0.3, occluder ? 0.4 : 1);
            double size = random_scale(dice, occluder ? -1 : -7, occluder ? 2 : -1);
            const matrix transform = random_placement(dice, plan, &bounds, distance, size);
            const cullis_object_desc desc = {.flags = !occluder && one_in(dice, 8) ? CULLIS_OBJECT_BLENDED : 0};
            studio_add_as(added, transform, desc);
        }
    }
}

static void choose_image(uint32_t *dice, const camera_plan *plan)
{
    studio.image = (cullis_depth_image){.flipped = one_in(dice, 4)};
    studio.samples = one_in(dice, 4) ? 4 : 0;
    if (one_in(dice, 4) && plan->width + plan->height < 1000) {
        studio.image.x = random_below(dice, 9);
        studio.image.y = random_below(dice, 9);
    }
    if (one_in(dice, 4)) {
        studio.image.min_depth = 0.25f;
        studio.image.max_depth = 0.75f;
    }
}

TEST(random_scenes_are_whole_in_every_convention_size_and_kind_of_depth_image)
{
    uint32_t hidden = 0, objects = 0;
    FOR_EACH_TRIAL (dice, 120) {
        const camera_plan plan = random_camera(dice);
        studio_reset();
        choose_image(dice, &plan);
        studio_aim(&plan);
        add_random_objects(dice, &plan);
        studio_configure((cullis_view_settings){.read_back = one_in(dice, 2)});
        studio_play(SETTLE);
        for (uint32_t i = 0; studio.gate && i < studio.counters.objects; i++, objects++)
            hidden += !cullis_gate_is_visible(studio.gate, i);
    }
    assert_share("hidden", hidden, objects, 0.2);
}

static const struct CMUnitTest cases[] = {
    CASE(case_1_a_box_around_the_camera_or_across_its_near_plane_is_drawn),
    CASE(case_2_what_is_behind_a_slit_is_drawn_wherever_the_slit_is),
    CASE(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen),
    CASE(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves),
    CASE(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane),
    CASE(case_6_a_closed_two_sided_room_hides_all_that_is_outside),
    CASE(case_7_what_is_behind_glass_is_drawn_and_glass_behind_a_wall_is_not),
    CASE(case_9_the_same_is_drawn_2000_and_20000_km_from_the_origin),
    CASE(case_10_a_huge_distant_box_is_drawn_with_a_vast_or_infinite_far_plane),
    CASE(case_12_cones_follow_mirrored_and_unevenly_scaled_instances),
    CASE(case_13_a_single_sided_wall_hides_nothing_from_behind),
    CASE(case_14_a_model_that_reaches_out_of_its_rest_box_is_drawn_whole),
    CASE(case_15_a_verdict_does_not_pass_to_the_next_object_in_the_slot),
    CASE(case_16_a_verdict_from_before_a_move_is_refused),
    CASE(case_17_verdicts_that_take_many_frames_still_commit),
    CASE(case_18_what_a_cut_a_turn_or_a_removal_uncovers_is_drawn_in_that_frame),
    CASE(case_19_nothing_blocks_or_piles_up_if_no_fence_ever_passes),
    CASE(case_21_two_views_have_separate_answers),
    CASE(case_22_a_speck_that_drifts_between_samples_does_not_flicker),
    CASE(case_25_each_cluster_is_drawn_once_when_an_occluder_goes_and_one_becomes_four),
    CASE(case_27_a_batch_one_entry_too_small_drops_the_farthest_and_says_so),
    CASE(case_28_a_cone_agrees_with_its_triangles_on_both_sides_of_its_limit),
    CASE(random_scenes_are_whole_in_every_convention_size_and_kind_of_depth_image),
};
const suite hzb_hard_suite = {"hzb_hard", cases, COUNT_OF(cases), has_compute};
