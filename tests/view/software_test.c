/* What the `software` method promises of occluders. */
#include <math.h>

#include "support/jobs.h"
#include "support/yard.h"

enum { WIDTH = 320, HEIGHT = 90 };

static test_mesh shape, stand_in;

static void look(void)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    yard_look(&plan);
}

static void set_effort(float effort)
{
    assert_ok(cullis_view_configure(yard.views[BY_SOFTWARE], &(cullis_view_settings){.effort = effort}));
}

TEST(occluders_that_appear_move_and_vanish_count_in_the_same_frame)
{
    /* Enough bystanders that the tree is edited, and not built anew. */
    for (int i = 0; i < 300; i++)
        yard_add_cube((float)(i % 20) - 10, 30, (float)-i, 0.1f);
    uint32_t left = yard_add_cube(-10, 0, -20, 1), right = yard_add_cube(10, 0, -20, 1);
    look();
    assert_visible(left);

    uint32_t wall = yard_add_wall(-8, -2, -3, 3, -10);
    cullis_object_desc desc = {.mesh = yard.objects[wall].mesh->id};
    look();
    assert_occluded(left);
    assert_visible(right);

    yard_move(wall, translation(10, 0, 0));
    look();
    assert_visible(left);
    assert_occluded(right);

    for (uint32_t flag = CULLIS_OBJECT_SEE_THROUGH; flag <= CULLIS_OBJECT_DISABLED; flag *= 2)
        for (int set = 1; set >= 0; set--) {
            desc.flags = set ? flag : 0;
            yard_change(wall, desc);
            look();
            assert_int_equal(yard.objects[left].kept[BY_SOFTWARE], set);
        }

    yard_remove(wall);
    look();
    assert_visible(left);
}

TEST(an_object_with_bounds_of_its_own_deforms_and_hides_nothing)
{
    uint32_t wall = yard_add_wall(-8, 8, -3, 3, -10), behind = yard_add_cube(0, 0, -20, 1);
    const yard_mesh *mesh = yard.objects[wall].mesh;
    yard_change(wall, (cullis_object_desc){.mesh = mesh->id, .bounds = &mesh->bounds});
    look();
    assert_visible(behind);
}

TEST(a_hand_made_occluder_stands_in_for_the_triangles_opaque_or_not)
{
    clear_mesh(&shape);
    clear_mesh(&stand_in);
    append_wall(&shape, -8, 8, -3, 3, -10, 1);
    append_wall(&stand_in, -8, 0, -3, 3, -10, 1);
    const cullis_box bounds = mesh_bounds(&shape);
    const cullis_mesh_id meshes[] = {yard_add_mesh((cullis_mesh_desc){.opaque = true}, &shape, &stand_in),
                                     yard_add_mesh((cullis_mesh_desc){.opaque = false}, &shape, &stand_in),
                                     yard_add_mesh((cullis_mesh_desc){.bounds = &bounds}, NULL, &stand_in)};
    uint32_t wall = yard_add_cube(0, 0, 0, 1), left = yard_add_cube(-8, 0, -20, 1), right = yard_add_cube(8, 0, -20, 1);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        yard_change(wall, (cullis_object_desc){.mesh = meshes[i]});
        look();
        assert_visible(wall);
        assert_occluded(left);
        assert_visible(right);
    }
}

/* Walls of ever smaller quads, each with a speck behind it. Returns how many specks are hidden. */
static uint32_t hidden_by_fine_walls(float priority, float effort)
{
    enum { WALLS = 12 };
    yard_reset(NULL);
    set_effort(effort);
    clear_mesh(&shape);
    append_wall(&shape, -1, 1, -1, 1, 0, 8);
    cullis_mesh_id mesh =
        yard_add_mesh((cullis_mesh_desc){.opaque = true, .occluder_priority = priority}, &shape, NULL);
    for (int i = 0; i < WALLS; i++) {
        /* A unit is a pixel at this distance, and the speck is on a sample. */
        float x = ((float)i - WALLS / 2.0f) * 24 + 0.5f, distance = WIDTH / 2.0f;
        matrix transform = translation(x, 0, -distance);
        transform.m[0] = transform.m[5] = 11 * powf(0.8f, (float)i);
        yard_add((cullis_object_desc){.mesh = mesh, .transform = transform.m});
        yard_add_cube(2 * x, 1, -2 * distance, 0.01f);
    }
    look();
    uint32_t hidden = 0;
    for (uint32_t speck = 1; speck < 2 * WALLS; speck += 2)
        hidden += !yard.objects[speck].kept[BY_SOFTWARE];
    return hidden;
}

TEST(effort_and_priority_decide_which_occluders_are_worth_drawing)
{
    uint32_t usual = hidden_by_fine_walls(0, 0);
    assert_int_equal(hidden_by_fine_walls(1, 1), usual);
    assert_true(hidden_by_fine_walls(1, 1.0f / 64) < hidden_by_fine_walls(1, 64));
    assert_true(hidden_by_fine_walls(1.0f / 64, 1) < hidden_by_fine_walls(64, 1));
    assert_in_range(usual, hidden_by_fine_walls(1, 1.0f / 64), hidden_by_fine_walls(1, 64));
    assert_int_equal(hidden_by_fine_walls(1e6f, 1), 12);
}

/* Two triangles each, touching, across all of the picture at a distance of 10. */
static void add_tiles(uint32_t across, uint32_t down)
{
    const float width = 21.0f / (float)across, height = 6.0f / (float)down;
    clear_mesh(&shape);
    append_wall(&shape, 0, width, 0, height, 0, 1);
    cullis_mesh_id tile = yard_add_mesh((cullis_mesh_desc){.opaque = true}, &shape, NULL);
    for (uint32_t y = 0; y < down; y++)
        for (uint32_t x = 0; x < across; x++) {
            const matrix transform = translation(width * (float)x - 10.5f, height * (float)y - 3, -10);
            yard_add((cullis_object_desc){.mesh = tile, .transform = transform.m});
        }
}

TEST(many_tiny_objects_occlude_together)
{
    uint32_t behind = yard_add_cube(0, 0, -60, 30);
    add_tiles(60, 17);
    look();
    assert_occluded(behind);
    yard_remove(behind + 8 * 60 + 25);
    look();
    assert_visible(behind);
}

/* All at one distance, so that they wait their turn together. */
TEST(tens_of_thousands_of_occluders_all_count)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    uint32_t behind = yard_add_cube(0, 0, -60, 30);
    add_tiles(250, 70);
    look();
    assert_occluded(behind);
    size_t allocations = yard.heap.allocations;
    assert_same_objects(yard.views[BY_SOFTWARE], &plan, BY_SOFTWARE);
    assert_int_equal(yard.heap.allocations, allocations);

    cullis_view *view;
    assert_ok(cullis_view_create(yard.scene, &(cullis_view_desc){.jobs = {run_backward, NULL, 2}}, &view));
    assert_same_objects(view, &plan, BY_SOFTWARE);
    cullis_view_destroy(view);

    /* Short of memory, a cull fails or keeps more. */
    const cullis_camera camera = make_camera(&plan);
    for (size_t n = 1, failures = yard.heap.failures; failures + n - 1 == yard.heap.failures; n++) {
        cullis_frame *frame = NULL;
        assert_ok(cullis_view_create(yard.scene, NULL, &view));
        heap_fail_nth(&yard.heap, n);
        if (cullis_view_cull(view, &camera, &frame) == CULLIS_OK) {
            uint32_t shown = 0, kept = 0;
            const cullis_objects list = cullis_frame_objects(frame);
            for (uint32_t i = 0; i < yard.index_count; i++) {
                shown += yard.objects[i].shows;
                kept += i < list.count && yard.objects[list.ids[i]].shows;
            }
            assert_int_equal(kept, shown);
        }
        heap_fail_nth(&yard.heap, 0);
        cullis_view_destroy(view);
    }
}

TEST(a_mesh_still_occludes_with_repeated_degenerate_and_stray_faces)
{
    clear_mesh(&shape);
    for (int copy = 0; copy < 12; copy++)
        append_wall(&shape, -8, 8, -3, 3, -10, 2);
    append_box(&shape, (cullis_box){{0, -3, -10}, {0, 3, -9}}); /* a fin on the wall's middle edge */
    append_box(&shape, (cullis_box){{1, 1, -10}, {1, 1, -10}});
    append_box(&shape, (cullis_box){{-8, 0, -10}, {8, 0, -10}});
    yard_add_solid(&shape);
    uint32_t behind = yard_add_cube(0, 0, -20, 2);
    look();
    assert_occluded(behind);
}

TEST(a_mesh_with_no_area_is_visible_and_hides_nothing)
{
    clear_mesh(&shape);
    append_box(&shape, (cullis_box){{-8, 0, -10}, {8, 0, -10}});
    uint32_t line = yard_add_solid(&shape), behind = yard_add_cube(0, 0, -20, 0.01f);
    look();
    assert_visible(line);
    assert_visible(behind);
}

TEST(a_deforming_occluder_counts_for_one_cull_of_one_view)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    uint32_t behind = yard_add_cube(0, 0, -20, 1);
    clear_mesh(&shape);
    append_wall(&shape, -8, 8, -3, 3, -10, 9);
    for (int frame = 0; frame < 4; frame++) {
        yard.deforming = frame % 2 ? NULL : &shape;
        look();
        assert_int_equal(yard.objects[behind].kept[BY_SOFTWARE], frame % 2);
    }

    /* A cull by another method uses it up too. */
    cullis_view *view = yard.views[BY_FRUSTUM];
    const cullis_triangles triangles = mesh_triangles(&shape);
    assert_ok(cullis_view_add_occluder(view, &triangles, NULL, false));
    assert_same_objects(yard.views[BY_SOFTWARE], &plan, BY_SOFTWARE);
    assert_same_objects(view, &plan, BY_FRUSTUM);
    assert_ok(cullis_view_configure(view, &(cullis_view_settings){.method = CULLIS_METHOD_SOFTWARE}));
    assert_same_objects(view, &plan, BY_SOFTWARE);
}

TEST(a_deforming_occluder_has_its_transform_and_its_sides)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    const cullis_camera camera = make_camera(&plan);
    yard_add_cube(10, 0, -20, 1);
    look();
    clear_mesh(&shape);
    append_wall(&shape, -2, 2, -2, 2, 0, 1);
    const cullis_triangles triangles = mesh_triangles(&shape);
    for (int step = 0; step < 16; step++) {
        bool mirrored = step & 1, turned_away = step & 2, two_sided = step & 4, spoilt = step & 8;
        matrix transform = translation(5, spoilt ? NAN : 0, -10);
        transform.m[0] = mirrored ? -1 : 1;
        transform.m[10] = turned_away ? -1 : 1;
        cullis_frame *frame;
        assert_ok(cullis_view_add_occluder(yard.views[BY_SOFTWARE], &triangles, transform.m, two_sided));
        assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frame));
        assert_int_equal(cullis_frame_objects(frame).count, spoilt || (turned_away && !two_sided));
        cullis_frame_release(frame);
    }
}

TEST(a_cull_that_fails_keeps_the_deforming_occluders_for_the_retry)
{
    uint32_t behind = yard_add_cube(0, 0, -20, 1);
    clear_mesh(&shape);
    append_wall(&shape, -8, 8, -3, 3, -10, 1);
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    const cullis_camera camera = make_camera(&plan);
    const cullis_triangles triangles = mesh_triangles(&shape);
    cullis_frame *frame;
    assert_ok(cullis_scene_commit(yard.scene));
    assert_ok(cullis_view_add_occluder(yard.views[BY_SOFTWARE], &triangles, NULL, false));
    assert_refused(cullis_view_cull(yard.views[BY_SOFTWARE], NULL, &frame), ARGUMENT, "camera");
    assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frame));
    assert_int_equal(cullis_frame_objects(frame).count, 0);
    look();
    assert_visible(behind);
}

TEST(a_gap_counts_when_a_sample_or_the_jitter_reaches_it)
{
    const float pixel = 20.0f / WIDTH;
    yard_add_wall(-20, -0.05f * pixel, -20, 20, -10);
    yard_add_wall(0.3f * pixel, 20, -20, 20, -10);
    uint32_t behind = yard_add_cube(0, 0, -20, 1);
    look();
    assert_occluded(behind);

    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.middle[0] = -0.375 * pixel / 10;
    yard_look(&plan);
    assert_visible(behind);

    plan.middle[0] = 0;
    plan.sample_count = CULLIS_MAX_SAMPLES;
    for (uint32_t open = 0; open <= CULLIS_MAX_SAMPLES; open++) {
        for (uint32_t i = 0; i < CULLIS_MAX_SAMPLES; i++)
            plan.samples[i][0] = i == open ? 0.125f : 0.625f;
        yard_look(&plan);
        assert_int_equal(yard.objects[behind].kept[BY_SOFTWARE], open < CULLIS_MAX_SAMPLES);
    }
}

TEST(case_22_an_object_smaller_than_a_pixel_is_kept_as_it_drifts)
{
    yard_add_wall(-40, 40, -40, 40, -30);
    uint32_t speck = yard_add_wall(0, 1e-3f, 0, 1e-3f, -20);
    for (int step = 0; step < 24; step++) {
        yard_move(speck, translation(0.011f * (float)step, 0.007f * (float)step, 0));
        look();
        assert_visible(speck);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(occluders_that_appear_move_and_vanish_count_in_the_same_frame),
        WITH_FIXTURE(an_object_with_bounds_of_its_own_deforms_and_hides_nothing),
        WITH_FIXTURE(a_hand_made_occluder_stands_in_for_the_triangles_opaque_or_not),
        WITH_FIXTURE(effort_and_priority_decide_which_occluders_are_worth_drawing),
        WITH_FIXTURE(many_tiny_objects_occlude_together),
        WITH_FIXTURE(tens_of_thousands_of_occluders_all_count),
        WITH_FIXTURE(a_mesh_still_occludes_with_repeated_degenerate_and_stray_faces),
        WITH_FIXTURE(a_mesh_with_no_area_is_visible_and_hides_nothing),
        WITH_FIXTURE(a_deforming_occluder_counts_for_one_cull_of_one_view),
        WITH_FIXTURE(a_deforming_occluder_has_its_transform_and_its_sides),
        WITH_FIXTURE(a_cull_that_fails_keeps_the_deforming_occluders_for_the_retry),
        WITH_FIXTURE(a_gap_counts_when_a_sample_or_the_jitter_reaches_it),
        WITH_FIXTURE(case_22_an_object_smaller_than_a_pixel_is_kept_as_it_drifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
