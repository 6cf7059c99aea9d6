/* The geometry of proxies: nothing that could show is skipped, whatever the camera and the transform. */
#include <math.h>

#include "view/stage.h"

enum { CAMERA_KINDS = 8 };

/* Each mix of depth range, reversed Z and orthographic. The last shows 40 units across and 100 deep. */
static void choose_camera(int kind)
{
    cullis_camera *camera = &stage.camera;
    stage.gpu.minus_one_to_one = kind & 1;
    camera->depth_range = kind & 1 ? CULLIS_DEPTH_MINUS_ONE_TO_ONE : CULLIS_DEPTH_ZERO_TO_ONE;
    camera->reversed_z = kind & 2;
    cullis_camera_perspective(camera, 1.5707964f, 0.1f, kind & 2 ? INFINITY : 1000);
    if (kind & 4)
        cullis_camera_orthographic(camera, 40, 0, 100);
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_PER_OBJECT);
}

static cullis_object_id add_box(cullis_box bounds)
{
    return add_object((cullis_object_desc){.bounds = &bounds}, 0, 0, 0);
}

TEST(every_kind_of_camera_tells_behind_from_before)
{
    cullis_object_id behind = add_cube(1, 1, -20), before = add_cube(-1, 1, -5);
    cullis_object_id through = add_box((cullis_box){{2, -1, -30}, {3, 1, -9.9f}});
    cullis_object_id decal = add_box((cullis_box){{-3, -3, -10}, {-2, -2, -10}});
    for (int kind = 0; kind < CAMERA_KINDS; kind++) {
        choose_camera(kind);
        put_wall(-1, 1, 10);
        play(12);
        assert_true(!drawn(behind) && drawn_early(before) && drawn_early(through) && drawn_early(decal));
    }
}

TEST(a_box_at_the_near_rectangle_is_drawn_without_a_query)
{
    add_box((cullis_box){{-8, -8, -16}, {8, 8, 0}});
    for (int kind = 0; kind < CAMERA_KINDS; kind++) {
        choose_camera(kind);
        put_wall(-1, 1, 1);
        look(0, 20, 0, -1);
        play(3);
        assert_int_equal(stage.gpu.drawn_count, 0);
        const float eyes[] = {0.05f, -8};
        for (size_t i = 0; i < COUNT_OF(eyes); i++) {
            look(0, eyes[i], 0, -1);
            assert_int_equal(play(1).queries, 0);
            assert_int_equal(stage.gpu.drawn_count, 1);
        }
    }
}

TEST(a_long_box_that_passes_beside_the_eye_is_asked_about)
{
    cullis_object_id side = add_box((cullis_box){{12, -1, -30}, {13, 1, 30}});
    choose_camera(0);
    put_wall(0, 1, 5);
    play(2);
    assert_null(drawn(side));
    put_wall(0, 0.9, 5);
    play(1);
    assert_non_null(drawn(side));
}

TEST(case_22_a_speck_does_not_flicker_between_samples)
{
    cullis_object_id speck = add_box((cullis_box){{0, 0, -32}, {0.3f, 0.3f, -32}}); /* 0.3 pixels in perspective */
    cullis_object_id point = add_box((cullis_box){{5, 5, -32}, {5, 5, -32}});
    for (int kind = 0; kind < CAMERA_KINDS; kind += 4) {
        choose_camera(kind);
        for (int frame = 0; frame < 200; frame++) {
            look((float)frame / 64, 0, 0, -1);
            play(1);
            assert_true(drawn_early(speck) && drawn_early(point));
        }
    }
}

/* The fake still takes 64 by 64 samples, so only large boxes will do. */
static void make_pixels_tiny(void)
{
    stage.camera.width = stage.camera.height = CULLIS_MAX_VIEWPORT;
}

TEST(a_distant_decal_survives_the_rounding_of_its_wall)
{
    cullis_object_id decal = add_box((cullis_box){{-99, -99, -900}, {99, 99, -900}});
    make_pixels_tiny();
    for (int kind = 0; kind < 4; kind++) {
        choose_camera(kind);
        put_wall(-1, 1, 900);
        stage.gpu.wall.depth += (stage.camera.reversed_z ? 4 : -4) * 0x1p-24;
        play(3);
        assert_true(drawn_early(decal));
    }
}

TEST(far_from_the_origin_the_hosts_rounding_is_allowed_for)
{
    cullis_object_id box = add_box((cullis_box){{2e6f - 4, -4, -12}, {2e6f + 4, 4, -10.125f}});
    make_pixels_tiny();
    for (int relative = 0; relative < 2; relative++) {
        choose_camera(0);
        stage.camera.origin[0] = relative ? 2e6 : 0;
        look(relative ? 0 : 2e6f, 0, 0, -1);
        put_wall(-1, 1, 10);
        play(3);
        assert_int_equal(drawn(box) == NULL, relative);
    }
}

TEST(with_parallel_rays_the_front_faces_do_not_depend_on_position)
{
    cullis_object_id diamond = add_cube(0, 0, 0);
    const float turned[16] = {4, 0, -4, 0, 0, 6, 0, 0, 4, 0, 4, 0, 15, 0, -6, 1};
    assert_ok(cullis_scene_move_object(stage.scene, diamond, turned));
    choose_camera(4);
    put_wall(-1, 0.88, 0.1);
    play(3);
    assert_true(drawn_early(diamond));
}

TEST(a_flattened_object_is_tested_by_its_world_box)
{
    cullis_object_id flat = add_cube(0, 0, 0);
    assert_ok(cullis_scene_move_object(stage.scene, flat, (float[16]){1, [5] = 1, [14] = -20, [15] = 1}));
    choose_camera(0);
    put_wall(-1, 1, 10);
    play(2);
    assert_null(drawn(flat));
    put_wall(-1, 1, 20);
    play(1);
    assert_non_null(drawn(flat));
}

TEST(objects_that_are_not_finite_are_never_asked_about)
{
    add_cube(NAN, 0, -20);
    add_box((cullis_box){{0, 0, -INFINITY}, {1, 1, -20}});
    choose_camera(0);
    put_wall(-1, 1, 10);
    assert_int_equal(play(3).gate.issued, 0);
    assert_drawn(0, 1);
}

static float random_signed(uint32_t *seed)
{
    return (float)random_below(seed, 2001) / 1000 - 1;
}

/* Whether any face of the transformed unit cube shows, by the fake's own sampling. */
static bool cube_shows(const float transform[16])
{
    cullis_proxy_pass pass = {.reversed_z = stage.camera.reversed_z};
    memcpy(pass.clip_from_proxy, stage.camera.projection, sizeof pass.clip_from_proxy);
    for (int sign = -1; sign <= 1; sign += 2) {
        cullis_proxy faces;
        for (int axis = 0; axis < 3; axis++) {
            faces.corner[axis] = transform[12 + axis];
            for (int edge = 0; edge < 3; edge++) {
                faces.edges[edge][axis] = (float)sign * transform[4 * edge + axis];
                faces.corner[axis] -= faces.edges[edge][axis] / 2;
            }
        }
        if (fake_proxy_is_seen(&stage.gpu, &pass, &faces))
            return true;
    }
    return false;
}

TEST(sheared_mirrored_and_singular_boxes_are_drawn_whenever_they_show)
{
    enum { BOXES = 120 };
    float transforms[BOXES][16] = {{0}};
    cullis_object_id boxes[BOXES];
    uint32_t seed = 1;
    for (int i = 0; i < BOXES; i++) {
        float *m = transforms[i], reach = i % 3 ? 12 : 1;
        for (int axis = 0; axis < 3; axis++) {
            for (int edge = 0; edge < 3; edge++)
                m[4 * edge + axis] = i % 7 == edge ? 0 : random_signed(&seed) * (i % 5 ? 1.0f : 8.0f);
            m[12 + axis] = (random_signed(&seed) - (axis == 2 ? 0.9f : 0)) * reach;
        }
        m[15] = 1;
        boxes[i] = add_cube(0, 0, 0);
        assert_ok(cullis_scene_move_object(stage.scene, boxes[i], m));
    }
    for (int kind = 0; kind < CAMERA_KINDS; kind++) {
        choose_camera(kind);
        uint32_t skipped = 0;
        for (int frame = 0; frame < 12; frame++) {
            stage.gpu.result_delay = 1 + random_below(&seed, 3);
            put_wall(-1.2 + 0.4 * random_signed(&seed), 1 + 0.5 * random_signed(&seed), 0.2 + random_below(&seed, 12));
            play(1);
            skipped += stage.gpu.skipped_count;
            for (int i = 0; i < BOXES; i++)
                assert_true(drawn(boxes[i]) || !cube_shows(transforms[i]));
        }
        assert_true(skipped > BOXES / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_kind_of_camera_tells_behind_from_before),
        WITH_FIXTURE(a_box_at_the_near_rectangle_is_drawn_without_a_query),
        WITH_FIXTURE(a_long_box_that_passes_beside_the_eye_is_asked_about),
        WITH_FIXTURE(case_22_a_speck_does_not_flicker_between_samples),
        WITH_FIXTURE(a_distant_decal_survives_the_rounding_of_its_wall),
        WITH_FIXTURE(far_from_the_origin_the_hosts_rounding_is_allowed_for),
        WITH_FIXTURE(with_parallel_rays_the_front_faces_do_not_depend_on_position),
        WITH_FIXTURE(a_flattened_object_is_tested_by_its_world_box),
        WITH_FIXTURE(objects_that_are_not_finite_are_never_asked_about),
        WITH_FIXTURE(sheared_mirrored_and_singular_boxes_are_drawn_whenever_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
