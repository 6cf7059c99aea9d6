/* The hard cases that reach `hzb` in a way of its own, and random scenes. Every frame that the studio plays is checked
 * sample by sample. Cases 23, 24 and 26 are in tests/gl/pyramid_cases.c, and 27 in hzb_million_cases.c. */
#include "cubes.h"
#include "support/trials.h"
#include "support/vectors.h"

static test_mesh mesh;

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

/* Floats there are a quarter of a millimetre apart, and so are the vertices. The patch faces away, but the host's
 * rounding turns some of its triangles round. */
TEST(a_cone_keeps_the_back_faces_that_rounding_turns_round_far_from_the_origin)
{
    const float slant = 0.1f, far_out = 3000;
    clear_mesh(&mesh);
    append_wall(&mesh, -0.004f, 0.004f, -0.004f, 0.004f, 0, 30);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) /* so that no edge runs along the line of sight */
        mesh.positions[i][0] += 0.4f * mesh.positions[i][1];
    uint32_t patch = studio_add(studio_add_mesh(&mesh, 60), translation(0, 0, 0));
    for (int near_origin = 0; near_origin < 2; near_origin++) {
        float at = near_origin ? 0 : far_out, across = sqrtf(1 - slant * slant);
        matrix turned = translation(at, at, at);
        memcpy(turned.m,
               (float[3][4]){
                   {0.6f, 0.8f, 0}, {0.8f * slant, -0.6f * slant, across}, {0.8f * across, -0.6f * across, -slant}},
               sizeof(float[3][4]));
        studio_change(patch, 0, turned, (cullis_object_desc){0});
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        memcpy(plan.eye, (double[]){at, at, at + 0.25}, sizeof plan.eye);
        plan.half_size[0] = plan.half_size[1] = 0.03;
        studio_aim(&plan);
        studio_play(2);
        assert_int_equal(drawn(patch), !near_origin);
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
    CASE(case_12_cones_follow_mirrored_and_unevenly_scaled_instances),
    CASE(case_15_a_verdict_does_not_pass_to_the_next_object_in_the_slot),
    CASE(case_16_a_verdict_from_before_a_move_is_refused),
    CASE(case_17_verdicts_that_take_many_frames_still_commit),
    CASE(case_18_what_a_cut_a_turn_or_a_removal_uncovers_is_drawn_in_that_frame),
    CASE(case_19_nothing_blocks_or_piles_up_if_no_fence_ever_passes),
    CASE(case_25_each_cluster_is_drawn_once_when_an_occluder_goes_and_one_becomes_four),
    CASE(case_28_a_cone_agrees_with_its_triangles_on_both_sides_of_its_limit),
    CASE(a_cone_keeps_the_back_faces_that_rounding_turns_round_far_from_the_origin),
    CASE(random_scenes_are_whole_in_every_convention_size_and_kind_of_depth_image),
};
const suite hzb_hard_suite = {"hzb_hard", cases, COUNT_OF(cases), has_compute};
