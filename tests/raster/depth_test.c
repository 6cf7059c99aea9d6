/* The depth buffer's calls: what they answer in plain scenes, what they refuse, and how they use memory. */
#include <math.h>

#include "cullis/depth.h"
#include "support/bad_input.h"
#include "support/check.h"
#include "support/meshes.h"

enum { WIDTH = 100, HEIGHT = 50 };

#define assert_refused(call, result, words) assert_fails_with(&heap, call, result, words)

static test_heap heap;
static cullis_depth *depth;
static camera_plan plan;
static test_mesh mesh;
static float distances[HEIGHT][WIDTH];

static const cullis_box far_box = {{-1, -1, -21}, {1, 1, -20}}, near_box = {{-1, -1, -6}, {1, 1, -5}};

static cullis_result clear_with(const cullis_camera *camera)
{
    return cullis_depth_clear(depth, camera);
}

static cullis_result clear(void)
{
    const cullis_camera camera = make_camera(&plan);
    return clear_with(&camera);
}

static int set_up(void **state UNUSED)
{
    heap = (test_heap){0};
    plan = plain_camera(WIDTH, HEIGHT);
    assert_ok(cullis_depth_create(&(cullis_depth_desc){.hooks = heap_hooks(&heap)}, &depth));
    assert_ok(clear());
    return 0;
}

static int tear_down(void **state UNUSED)
{
    cullis_depth_destroy(depth);
    assert_int_equal(heap.live_blocks, 0);
    return 0;
}

static cullis_result draw(const cullis_triangles *triangles)
{
    return cullis_depth_draw_triangles(depth, triangles, NULL, false);
}

static cullis_triangles wall(float left, float right, float bottom, float top, uint32_t cells_a_side)
{
    clear_mesh(&mesh);
    append_wall(&mesh, left, right, bottom, top, -10, cells_a_side);
    return mesh_triangles(&mesh);
}

static void draw_wall(float left, float right, float bottom, float top)
{
    const cullis_triangles triangles = wall(left, right, bottom, top, 1);
    assert_ok(draw(&triangles));
}

static bool visible(cullis_box box)
{
    return cullis_depth_box_is_visible(depth, &box, NULL);
}

static bool rect_visible(float left, float right, float distance)
{
    return cullis_depth_rect_is_visible(depth, &(cullis_rect){{left, -0.1f}, {right, 0.1f}, distance});
}

TEST(a_draw_counts_at_once_and_until_the_next_clear)
{
    assert_true(visible(far_box));
    draw_wall(-20, 0, -20, 20);
    assert_true(visible(far_box));
    assert_true(rect_visible(-0.5f, 0.5f, 11) && !rect_visible(-0.5f, -0.1f, 11) && rect_visible(-0.5f, -0.1f, 9.9f));
    draw_wall(0, 20, -20, 20);
    assert_false(visible(far_box) || rect_visible(-0.5f, 0.5f, 10.1f));
    assert_true(visible(near_box));
    assert_ok(clear());
    assert_true(visible(far_box));
}

TEST(distances_are_along_the_view_axis_and_run_as_clip_space_does)
{
    for (uint32_t step = 0; step < 2 * CONVENTION_COUNT; step++) {
        plan.conventions = step % CONVENTION_COUNT;
        plan.orthographic = step >= CONVENTION_COUNT;
        assert_ok(clear());
        draw_wall(0, 20, 0, 20);
        assert_ok(cullis_depth_read(depth, distances[0]));
        float expected = plan.orthographic ? 9.9f : 10;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                bool covered = (x >= WIDTH / 2) != !!(plan.conventions & LEFT_HANDED) &&
                               (y >= HEIGHT / 2) != !!(plan.conventions & FLIPPED_Y);
                float distance = distances[y][x];
                assert_true(covered ? distance >= expected && distance < expected * 1.01f : distance == INFINITY);
            }
    }
}

TEST(a_wall_hides_what_is_behind_it_at_any_size)
{
    static const uint32_t sizes[] = {1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 65, 513, CULLIS_MAX_VIEWPORT};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(sizes); i++) {
        plan.width = sizes[i % COUNT_OF(sizes)];
        plan.height = sizes[i / COUNT_OF(sizes)];
        if (plan.width * plan.height > 300000)
            continue;
        assert_ok(clear());
        assert_true(visible(far_box));
        draw_wall(-10, 10, -5, 5);
        assert_false(visible(far_box) || visible((cullis_box){{-99, -99, -21}, {99, 99, -20}}));
        assert_true(visible(near_box));
    }
}

TEST(what_is_out_of_view_is_not_visible)
{
    static const cullis_box boxes[] = {{{22, 0, -20}, {23, 1, -19}},  {{-23, 0, -20}, {-22, 1, -19}},
                                       {{0, 11, -20}, {1, 12, -19}},  {{0, -12, -20}, {1, -11, -19}},
                                       {{-9, -9, -0.09f}, {9, 9, 5}}, {{0, 0, -1200}, {1, 1, -1100}}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_false(visible(boxes[i]));
        float corners[8][3];
        const cullis_triangles faces = box_triangles(&boxes[i], corners);
        bool answers[12], any = false;
        assert_ok(cullis_depth_test_triangles(depth, &faces, NULL, answers));
        for (size_t k = 0; k < COUNT_OF(answers); k++)
            any |= answers[k];
        assert_false(any);
    }
    assert_false(rect_visible(1.1f, 2, 5) || rect_visible(-1e30f, -1.1f, 5) || rect_visible(0, 1, 1100));
    assert_true(rect_visible(-INFINITY, INFINITY, 5) && rect_visible(0, 1, 0) && rect_visible(0, 1, -5));
}

TEST(what_is_smaller_than_a_pixel_is_not_dropped)
{
    for (int step = 0; step < 50; step++) {
        float x = 0.01f * (float)step;
        const float speck[3][3] = {{x, x, -20}, {x + 1e-4f, x, -20}, {x, x + 1e-4f, -20}};
        const cullis_triangles triangle = {.positions = speck, .vertex_count = 3, .triangle_count = 1};
        bool answer = false;
        assert_ok(cullis_depth_test_triangles(depth, &triangle, NULL, &answer));
        assert_true(answer && visible((cullis_box){{x, x, -20}, {x, x, -20}}) && rect_visible(x / 20, x / 20, 20));
    }
}

TEST(what_is_not_finite_or_inside_out_is_visible)
{
    static const float spoilers[] = {NAN, INFINITY, -INFINITY};
    draw_wall(-20, 20, -20, 20);
    for (size_t k = 0; k < COUNT_OF(spoilers); k++) {
        for (int i = 0; i < 6; i++) {
            cullis_box box = far_box;
            (i < 3 ? box.min : box.max)[i % 3] = spoilers[k];
            assert_true(visible(box));
        }
        float positions[3][3] = {{0, 0, -20}, {1, 0, -20}, {0, 1, -20}};
        const cullis_triangles triangle = {.positions = positions, .vertex_count = 3, .triangle_count = 1};
        bool answer;
        for (int i = 0; i < 12; i++) {
            matrix transform = translation(0, 0, 0);
            transform.m[i / 3 * 4 + i % 3] = spoilers[k];
            assert_true(cullis_depth_box_is_visible(depth, &far_box, transform.m));
            assert_ok(cullis_depth_test_triangles(depth, &triangle, transform.m, &answer));
            assert_true(answer);
        }
        positions[k][k] = spoilers[k];
        assert_ok(cullis_depth_test_triangles(depth, &triangle, NULL, &answer));
        assert_true(answer && rect_visible(0, 0.1f, spoilers[k]));
        assert_true(rect_visible(spoilers[k], 0.1f, 20) && rect_visible(0, spoilers[k], 20));
    }
    assert_true(visible((cullis_box){{1, -1, -21}, {-1, 1, -20}}));
    assert_true(rect_visible(0.1f, 0, 20) && rect_visible(NAN, 0, 20) && rect_visible(0, NAN, 20));
}

/* Doubles cannot judge these, but all of each wall is behind the near box. */
TEST(absurdly_large_occluders_hide_nothing_in_front_of_them)
{
    for (int step = 0; step < 2 * 120; step++) {
        plan.orthographic = step % 2;
        assert_ok(clear());
        float size = ldexpf(1.3f, 8 + step / 2);
        const cullis_triangles triangles = wall(-size, size / 3, -size / 5, size, 1 + (uint32_t)step % 7);
        cullis_occluder *baked;
        assert_ok(cullis_occluder_create(&(cullis_occluder_desc){.triangles = triangles}, &baked));
        assert_ok(step % 4 < 2 ? draw(&triangles) : cullis_depth_draw_occluder(depth, baked, NULL));
        cullis_occluder_destroy(baked);
        assert_true(visible(near_box) && visible((cullis_box){{-size, -size, -size}, {size, size, -9}}));
        assert_true(size > 1e9 || !visible(far_box));
    }
}

TEST(a_gap_at_one_sample_keeps_what_is_behind_it)
{
    static const float samples[4][2] = {{0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};
    const float pixel = 20.0f / WIDTH;
    memcpy(plan.samples, samples, sizeof samples);
    for (int step = 0; step < 4; step++) {
        plan.sample_count = step & 1 ? 4 : 0;
        assert_ok(clear());
        if (step & 2) {
            draw_wall(-20, 20, -20, 0.7f * pixel);
            draw_wall(-20, 20, 1.05f * pixel, 20);
        } else {
            draw_wall(-20, -0.05f * pixel, -20, 20);
            draw_wall(0.3f * pixel, 20, -20, 20);
        }
        assert_int_equal(visible(far_box), step & 1);
        assert_int_equal(rect_visible(-0.5f, 0.5f, 20), step & 1);
    }
}

TEST(boxes_can_be_strided_and_only_their_own_answers_are_written)
{
    enum { COUNT = 37 };
    struct {
        cullis_box box;
        float other;
    } items[COUNT];
    for (int i = 0; i < COUNT; i++) {
        items[i].box = i % 3 ? far_box : near_box;
        items[i].other = NAN;
    }
    draw_wall(-20, 20, -20, 20);
    for (uint32_t count = 0; count < COUNT; count++) {
        bool answers[COUNT];
        for (uint32_t i = 0; i < COUNT; i++)
            answers[i] = i % 2;
        assert_ok(cullis_depth_test_boxes(depth, &(cullis_boxes){&items->box, count, sizeof *items, NULL}, answers));
        for (uint32_t i = 0; i < COUNT; i++)
            assert_int_equal(answers[i], i < count ? i % 3 == 0 : i % 2);
    }
}

static cullis_result bake(const cullis_triangles *triangles)
{
    cullis_occluder *baked = NULL;
    cullis_result result =
        cullis_occluder_create(&(cullis_occluder_desc){.triangles = *triangles, .hooks = heap_hooks(&heap)}, &baked);
    assert_int_equal(baked != NULL, result == CULLIS_OK);
    cullis_occluder_destroy(baked);
    return result;
}

static cullis_result ask(const cullis_triangles *triangles)
{
    bool answers[2];
    return cullis_depth_test_triangles(depth, triangles, NULL, answers);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    draw_wall(-20, 20, -20, 20);
    assert_bad_cameras_refused(&heap, clear_with);
    assert_bad_triangles_refused(&heap, draw);
    assert_bad_triangles_refused(&heap, bake);
    assert_bad_triangles_refused(&heap, ask);

    const cullis_triangles triangles = mesh_triangles(&mesh);
    const cullis_rect rect = {{0, 0}, {0, 0}, 20};
    bool answers[2];
    assert_refused(draw(NULL), ARGUMENT, "triangles");
    assert_refused(ask(NULL), ARGUMENT, "triangles");
    assert_refused(cullis_depth_draw_triangles(depth, &triangles, transposed_matrix, false), ARGUMENT, "transform");
    assert_refused(cullis_depth_test_triangles(depth, &triangles, transposed_matrix, answers), ARGUMENT, "transform");
    assert_refused(cullis_depth_test_triangles(depth, &triangles, NULL, NULL), ARGUMENT, "visible");
    assert_refused(cullis_depth_draw_occluder(depth, NULL, NULL), ARGUMENT, "occluder");
    assert_refused(cullis_depth_test_boxes(depth, NULL, answers), ARGUMENT, "boxes");
    assert_refused(cullis_depth_test_boxes(depth, &(cullis_boxes){NULL, 1, 0, NULL}, answers), ARGUMENT, "items");
    assert_refused(cullis_depth_test_boxes(depth, &(cullis_boxes){&far_box, 1, 0, NULL}, NULL), ARGUMENT, "visible");
    assert_refused(cullis_depth_test_boxes(depth, &(cullis_boxes){&far_box, 1, 20, NULL}, answers), ARGUMENT, "stride");
    assert_refused(cullis_depth_test_rects(depth, NULL, 1, answers), ARGUMENT, "rects");
    assert_refused(cullis_depth_test_rects(depth, &rect, 1, NULL), ARGUMENT, "visible");
    assert_refused(cullis_depth_read(depth, NULL), ARGUMENT, "distances");
    assert_true(cullis_depth_box_is_visible(depth, &far_box, transposed_matrix));
    assert_true(cullis_depth_box_is_visible(depth, NULL, NULL) && cullis_depth_rect_is_visible(depth, NULL));

    assert_ok(draw(&(cullis_triangles){0}));
    assert_ok(cullis_depth_test_boxes(depth, &(cullis_boxes){0}, NULL));
    assert_ok(cullis_depth_test_rects(depth, NULL, 0, NULL));
    assert_false(visible(far_box) || cullis_depth_rect_is_visible(depth, &rect));
}

TEST(a_buffer_that_is_null_or_was_never_cleared_is_refused)
{
    const cullis_triangles triangles = wall(-1, 1, -1, 1, 1);
    const cullis_rect rect = {{5, 5}, {6, 6}, 20};
    cullis_occluder *baked;
    cullis_depth *fresh;
    assert_ok(cullis_occluder_create(&(cullis_occluder_desc){.triangles = triangles}, &baked));
    assert_ok(cullis_depth_create(NULL, &fresh));
    for (int i = 0; i < 2; i++) {
        cullis_depth *unready = i ? fresh : NULL;
        cullis_result expected = i ? CULLIS_ERROR_ORDER : CULLIS_ERROR_ARGUMENT;
        bool answers[2];
        assert_int_equal(cullis_depth_draw_triangles(unready, &triangles, NULL, false), expected);
        assert_int_equal(cullis_depth_draw_occluder(unready, baked, NULL), expected);
        assert_int_equal(cullis_depth_test_boxes(unready, &(cullis_boxes){&far_box, 1, 0, NULL}, answers), expected);
        assert_int_equal(cullis_depth_test_rects(unready, &rect, 1, answers), expected);
        assert_int_equal(cullis_depth_test_triangles(unready, &triangles, NULL, answers), expected);
        assert_int_equal(cullis_depth_read(unready, distances[0]), expected);
        assert_int_equal(cullis_depth_clear(unready, NULL), CULLIS_ERROR_ARGUMENT);
        assert_true(cullis_depth_box_is_visible(unready, &far_box, NULL) &&
                    cullis_depth_rect_is_visible(unready, &rect));
        cullis_depth_destroy(unready);
    }
    cullis_occluder_destroy(baked);
}

TEST(bad_descriptors_are_refused)
{
    cullis_depth_desc desc = {.hooks = heap_hooks(&heap)};
    cullis_occluder_desc baking = {.hooks = desc.hooks};
    cullis_depth *other = NULL;
    cullis_occluder *baked = NULL;
    assert_refused(cullis_depth_create(&desc, NULL), ARGUMENT, "depth");
    assert_refused(cullis_occluder_create(&baking, NULL), ARGUMENT, "occluder");
    assert_int_equal(cullis_occluder_create(NULL, &baked), CULLIS_ERROR_ARGUMENT);
    for (int isa = CULLIS_ISA_SCALAR; isa <= CULLIS_ISA_SIMD128 + 1; isa++) {
        desc.isa = (cullis_isa)isa;
        if (!cullis_isa_is_available(desc.isa))
            assert_refused(cullis_depth_create(&desc, &other), UNSUPPORTED, "isa");
    }
    desc.isa = CULLIS_ISA_AUTO;
    desc.hooks.free = baking.hooks.free = NULL;
    assert_refused(cullis_depth_create(&desc, &other), ARGUMENT, "hooks.free");
    assert_refused(cullis_occluder_create(&baking, &baked), ARGUMENT, "hooks.free");
    assert_true(!other && !baked);
}

TEST(a_failed_allocation_leaks_nothing_and_leaves_the_picture_whole)
{
    cullis_depth *other = NULL;
    heap_fail_nth(&heap, 1);
    assert_refused(cullis_depth_create(&(cullis_depth_desc){.hooks = heap_hooks(&heap)}, &other), MEMORY, "memory");
    assert_null(other);

    const cullis_triangles triangles = wall(-20, 20, -20, 20, 30);
    assert_ok(draw(&triangles));
    plan.width = 1000;
    plan.sample_count = 3;
    for (int call = 0; call < 2; call++) {
        size_t n = 1, blocks = heap.live_blocks;
        for (cullis_result result = CULLIS_ERROR_MEMORY; result != CULLIS_OK; n++) {
            assert_true(result == CULLIS_ERROR_MEMORY && heap.live_blocks == blocks && !visible(far_box));
            heap_fail_nth(&heap, n);
            result = call ? clear() : bake(&triangles);
        }
        assert_true(n > 3);
    }
    assert_true(visible(far_box));
}

TEST(once_it_has_had_a_size_it_never_allocates_for_it_again)
{
    static const uint32_t sizes[][3] = {{640, 360, 1}, {64, 64, 4}, {1, 1, 1}, {360, 640, 2}};
    const cullis_triangles triangles = wall(-20, 20, -20, 20, 30);
    size_t allocations = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const uint32_t *size = sizes[i % COUNT_OF(sizes)];
        plan.width = size[0];
        plan.height = size[1];
        plan.sample_count = size[2];
        assert_ok(clear());
        if (i < COUNT_OF(sizes))
            allocations = heap.allocations;
        assert_ok(draw(&triangles));
        assert_false(visible(far_box));
        assert_int_equal(heap.allocations, allocations);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_draw_counts_at_once_and_until_the_next_clear),
        WITH_FIXTURE(distances_are_along_the_view_axis_and_run_as_clip_space_does),
        WITH_FIXTURE(a_wall_hides_what_is_behind_it_at_any_size),
        WITH_FIXTURE(what_is_out_of_view_is_not_visible),
        WITH_FIXTURE(what_is_smaller_than_a_pixel_is_not_dropped),
        WITH_FIXTURE(what_is_not_finite_or_inside_out_is_visible),
        WITH_FIXTURE(absurdly_large_occluders_hide_nothing_in_front_of_them),
        WITH_FIXTURE(a_gap_at_one_sample_keeps_what_is_behind_it),
        WITH_FIXTURE(boxes_can_be_strided_and_only_their_own_answers_are_written),
        WITH_FIXTURE(bad_input_is_refused_and_changes_nothing),
        WITH_FIXTURE(a_buffer_that_is_null_or_was_never_cleared_is_refused),
        WITH_FIXTURE(bad_descriptors_are_refused),
        WITH_FIXTURE(a_failed_allocation_leaks_nothing_and_leaves_the_picture_whole),
        WITH_FIXTURE(once_it_has_had_a_size_it_never_allocates_for_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
