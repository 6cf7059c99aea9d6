/* The calls of a view's culling side, and the camera helpers. */
#include <math.h>

#include "support/bad_input.h"
#include "support/yard.h"

static cullis_result cull_with(const cullis_camera *camera)
{
    cullis_frame *frame = NULL;
    cullis_result result = cullis_view_cull(yard.views[BY_SOFTWARE], camera, &frame);
    assert_int_equal(frame != NULL, result == CULLIS_OK);
    cullis_frame_release(frame);
    return result;
}

static cullis_result add_occluder(const cullis_triangles *triangles)
{
    return cullis_view_add_occluder(yard.views[BY_SOFTWARE], triangles, NULL, true);
}

TEST(bad_cameras_occluders_and_settings_are_refused_and_change_nothing)
{
    const camera_plan plan = plain_camera(64, 48);
    const cullis_camera camera = make_camera(&plan);
    cullis_view *view = yard.views[BY_SOFTWARE];
    yard_add_wall(-20, 0, -20, 20, -10);
    uint32_t hidden = yard_add_cube(-9, 0, -20, 1);
    yard_add_cube(9, 0, -20, 1);
    assert_bad_cameras_refused(&yard.heap, cull_with);
    assert_refused(cullis_view_cull(view, &camera, NULL), ARGUMENT, "frame");

    float corners[8][3];
    const cullis_triangles room = box_triangles(&(cullis_box){{-6, -6, -6}, {6, 6, 6}}, corners);
    assert_bad_triangles_refused(&yard.heap, add_occluder);
    assert_refused(add_occluder(NULL), ARGUMENT, "triangles");
    assert_refused(cullis_view_add_occluder(view, &room, transposed_matrix, true), ARGUMENT, "transform");

    static const float efforts[] = {-1, 0.015f, 65, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        const cullis_view_settings settings = {.method = CULLIS_METHOD_FRUSTUM, .effort = efforts[i]};
        assert_refused(cullis_view_configure(view, &settings), ARGUMENT, "effort");
    }
    assert_refused(cullis_view_configure(view, &(cullis_view_settings){.method = (cullis_method)99}), ARGUMENT,
                   "method");
    assert_refused(cullis_view_configure(view, NULL), ARGUMENT, "settings");
    yard_look(&plan);
    assert_occluded(hidden);
}

TEST(a_view_that_is_badly_described_is_refused)
{
    cullis_view *view = NULL;
    assert_refused(cullis_view_create(yard.scene, NULL, NULL), ARGUMENT, "view");
    assert_refused(cullis_view_create(yard.scene, &(cullis_view_desc){.jobs.thread_count = 2}, &view), ARGUMENT,
                   "jobs.run");
    assert_refused(cullis_view_create(yard.scene, &(cullis_view_desc){.isa = (cullis_isa)99}, &view), UNSUPPORTED,
                   "isa");
    assert_null(view);
}

TEST(the_default_view_occludes_with_the_fastest_instruction_set)
{
    const camera_plan plan = plain_camera(64, 48);
    yard_add_wall(-20, 20, -20, 20, -10);
    uint32_t hidden = yard_add_cube(0, 0, -20, 1);
    yard_look(&plan);
    assert_occluded(hidden);
    cullis_view *view;
    assert_ok(cullis_view_create(yard.scene, NULL, &view));
    assert_same_objects(view, &plan, BY_SOFTWARE);
    cullis_isa isa = cullis_view_isa(view);
    cullis_view_destroy(view);
    print_message("the fastest is %s\n", cullis_isa_name(isa));
    assert_true(isa != CULLIS_ISA_AUTO && cullis_isa_is_available(isa));
    while (cullis_isa_name(++isa))
        assert_false(cullis_isa_is_available(isa));
}

TEST(held_frames_keep_their_own_lists_until_there_are_too_many)
{
    camera_plan plan = plain_camera(64, 48);
    cullis_frame *frames[CULLIS_MAX_FRAMES];
    cullis_camera camera;
    for (uint32_t i = 0; i < CULLIS_MAX_FRAMES; i++) {
        plan.eye[0] = 100.0 * i;
        camera = make_camera(&plan);
        yard_add_cube((float)plan.eye[0], 0, -5, 1);
        assert_ok(cullis_scene_commit(yard.scene));
        assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frames[i]));
    }
    assert_refused(cull_with(&camera), BUSY, "release");
    cullis_frame_release(frames[0]);
    assert_ok(cull_with(&camera));
    for (uint32_t i = 1; i < CULLIS_MAX_FRAMES; i++) {
        const cullis_objects list = cullis_frame_objects(frames[i]);
        assert_true(list.count == 1 && list.ids[0] == i);
    }
}

TEST(the_camera_helpers_make_the_usual_matrices)
{
    FOR_EACH_TRIAL (dice, 200) {
        camera_plan plan = plain_camera(1 + random_below(dice, 2000), 720);
        plan.conventions = random_below(dice, CONVENTION_COUNT) & (MINUS_ONE_TO_ONE | REVERSED_Z);
        plan.orthographic = one_in(dice, 3);
        plan.far_plane = !plan.orthographic && one_in(dice, 2) ? INFINITY : random_scale(dice, 0, 20);
        random_vector(dice, 10, plan.eye);
        random_vector(dice, 10, plan.forward);
        random_vector(dice, 10, plan.up);
        float vectors[3][3];
        for (int i = 0; i < 9; i++) {
            double *value = (i < 3 ? plan.eye : i < 6 ? plan.forward : plan.up) + i % 3;
            vectors[i / 3][i % 3] = (float)(*value = round(*value * 1024) / 1024);
        }
        const cullis_camera expected = make_camera(&plan);
        cullis_camera made = {.width = plan.width,
                              .height = plan.height,
                              .depth_range = expected.depth_range,
                              .reversed_z = expected.reversed_z};
        cullis_camera_look(&made, vectors[0], vectors[1], vectors[2]);
        if (plan.orthographic)
            cullis_camera_orthographic(&made, (float)(2 * plan.half_size[1]), 0.1f, (float)plan.far_plane);
        else
            cullis_camera_perspective(&made, (float)(2 * atan(plan.half_size[1])), 0.1f, (float)plan.far_plane);
        for (int i = 0; i < 16; i++) {
            assert_true(fabsf(made.view[i] - expected.view[i]) <= 1e-5f);
            assert_true(fabsf(made.projection[i] - expected.projection[i]) <= 1e-4f * fabsf(expected.projection[i]));
        }
    }
}

TEST(an_angle_in_degrees_is_refused)
{
    const camera_plan plan = plain_camera(64, 48);
    cullis_camera camera = make_camera(&plan);
    cullis_camera_perspective(&camera, 45, 0.1f, 100);
    assert_refused(cull_with(&camera), ARGUMENT, "projection");
}

TEST(matrices_in_doubles_keep_the_eye_exact_far_from_the_origin)
{
    FOR_EACH_TRIAL (dice, 200) {
        camera_plan plan = plain_camera(64, 48);
        double eye[3], view[16], projection[16];
        random_vector(dice, 1e9, eye);
        random_vector(dice, 10, plan.forward);
        const cullis_camera expected = make_camera(&plan);
        for (int i = 0; i < 16; i++) {
            view[i] = expected.view[i];
            projection[i] = expected.projection[i];
        }
        for (int i = 0; i < 3; i++)
            view[12 + i] = -(view[i] * eye[0] + view[4 + i] * eye[1] + view[8 + i] * eye[2]);
        cullis_camera made = {.width = 64, .height = 48, .depth_range = expected.depth_range};
        cullis_camera_from_doubles(&made, view, projection);
        for (int i = 0; i < 16; i++)
            assert_true(made.view[i] == expected.view[i] && made.projection[i] == expected.projection[i]);
        for (int i = 0; i < 3; i++)
            assert_true(fabs(made.origin[i] - eye[i]) < 1e-5);
        cullis_camera_from_doubles(&made, view, NULL);
        assert_refused(cull_with(&made), ARGUMENT, "view");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(bad_cameras_occluders_and_settings_are_refused_and_change_nothing),
        WITH_FIXTURE(a_view_that_is_badly_described_is_refused),
        WITH_FIXTURE(the_default_view_occludes_with_the_fastest_instruction_set),
        WITH_FIXTURE(held_frames_keep_their_own_lists_until_there_are_too_many),
        WITH_FIXTURE(the_camera_helpers_make_the_usual_matrices),
        WITH_FIXTURE(an_angle_in_degrees_is_refused),
        WITH_FIXTURE(matrices_in_doubles_keep_the_eye_exact_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
