/* Triangles in every form that a host may keep them in. The arrays are unaligned and end where their memory does, so
 * that AddressSanitizer sees a read past the end. */
#include "support/yard.h"

enum { WIDTH = 96, HEIGHT = 48, FORMS = 6 };

static test_mesh shape;
static char *blocks[2];

/* The form picks the stride, and indices of 0, 2 or 4 bytes. */
static cullis_triangles repack(uint32_t count, uint32_t form)
{
    cullis_triangles out = {
        .vertex_count = 3 * count, .stride = form % 2 ? 17 : 0, .index_size = form / 2 * 2, .triangle_count = count};
    size_t stride = out.stride ? out.stride : 12;
    char *positions = blocks[0] = realloc(blocks[0], count ? 1 + (3 * count - 1) * stride + 12 : 1);
    char *indices = blocks[1] = realloc(blocks[1], 1 + 3 * count * out.index_size);
    assert_true(positions && indices);
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t vertex = out.index_size ? 3 * count - 1 - i : i;
        uint16_t short_vertex = (uint16_t)vertex;
        memcpy(positions + 1 + vertex * stride, shape.positions[shape.indices[i / 3][i % 3]], 12);
        memcpy(indices + 1 + i * out.index_size, out.index_size == 2 ? (void *)&short_vertex : &vertex, out.index_size);
    }
    out.positions = positions + 1;
    out.indices = out.index_size ? indices + 1 : NULL;
    return out;
}

static void draw_and_read(cullis_isa isa, const cullis_camera *camera, const cullis_triangles *triangles, bool bake,
                          float *distances)
{
    cullis_depth *depth;
    cullis_occluder *baked;
    assert_ok(cullis_depth_create(&(cullis_depth_desc){.isa = isa}, &depth));
    assert_ok(cullis_occluder_create(&(cullis_occluder_desc){.triangles = *triangles}, &baked));
    assert_ok(cullis_depth_clear(depth, camera));
    assert_ok(bake ? cullis_depth_draw_occluder(depth, baked, NULL)
                   : cullis_depth_draw_triangles(depth, triangles, NULL, false));
    assert_ok(cullis_depth_read(depth, distances));

    bool *visible = malloc(triangles->triangle_count + 1);
    assert_non_null(visible);
    assert_ok(cullis_depth_test_triangles(depth, triangles, NULL, visible + 1));
    for (uint32_t i = 1; i <= triangles->triangle_count; i++)
        assert_true(visible[i]);
    free(visible);
    cullis_occluder_destroy(baked);
    cullis_depth_destroy(depth);
}

static const uint32_t counts[] = {0, 1, 7, 9, 17, 33, 72};

static void make_wall(void)
{
    clear_mesh(&shape);
    append_wall(&shape, -9.3f, 9.4f, -4.6f, 4.7f, -10, 6);
}

TEST(case_8_the_depth_buffer_reads_just_the_arrays_and_matches_scalar)
{
    static float expected[HEIGHT][WIDTH], distances[HEIGHT][WIDTH];
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    const cullis_camera camera = make_camera(&plan);
    make_wall();
    for (uint32_t step = 0; step < 2 * COUNT_OF(counts); step++) {
        cullis_triangles triangles = repack(counts[step / 2], 0);
        draw_and_read(CULLIS_ISA_AUTO, &camera, &triangles, step % 2, expected[0]);
        shape.triangle_count = triangles.triangle_count;
        reference_clear(&yard.picture, &camera);
        reference_draw(&yard.picture, &(surface){mesh_triangles(&shape), NULL, false, 0});
        for (uint32_t y = 0; y < HEIGHT; y++)
            for (uint32_t x = 0; x < WIDTH; x++) {
                assert_true(expected[y][x] >= reference_least_distance(&yard.picture, x, y));
                assert_true(expected[y][x] <= 1.001 * reference_distance(&yard.picture, x, y));
            }

        for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++)
            for (uint32_t form = 0; form < FORMS && cullis_isa_is_available(isa); form++) {
                triangles = repack(triangles.triangle_count, form);
                draw_and_read(isa, &camera, &triangles, step % 2, distances[0]);
                assert_memory_equal(distances, expected, sizeof distances);
            }
    }
}

TEST(case_8_the_scene_and_the_view_read_just_the_arrays_and_keep_no_pointer)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    const cullis_camera camera = make_camera(&plan);
    make_wall();
    for (uint32_t step = 0; step < 3 * FORMS * COUNT_OF(counts); step++) {
        yard_reset(NULL);
        yard_add_cube(-13.5f, -8.6f, -20, 0.1f); /* behind the first triangle */
        const cullis_triangles triangles = repack(counts[step / 3 / FORMS], step / 3 % FORMS);
        cullis_mesh_desc desc = {.bounds = &(cullis_box){{-10, -5, -10}, {10, 5, -10}}, .opaque = true};
        if (step % 3 == 0)
            desc.triangles = triangles;
        else if (step % 3 == 1)
            desc.occluder = triangles;
        else
            assert_ok(cullis_view_add_occluder(yard.views[BY_SOFTWARE], &triangles, NULL, false));
        cullis_mesh_id mesh;
        assert_ok(cullis_scene_add_mesh(yard.scene, &desc, &mesh));
        repack(0, 0);

        cullis_frame *frame;
        assert_ok(cullis_scene_add_object(yard.scene, &(cullis_object_desc){.mesh = mesh}, NULL));
        assert_ok(cullis_scene_commit(yard.scene));
        assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frame));
        assert_int_equal(cullis_frame_objects(frame).count, triangles.triangle_count ? 1 : 2);
    }
}

static int free_blocks(void **state UNUSED)
{
    free(blocks[0]);
    free(blocks[1]);
    return 0;
}

/* Each way that takes triangles is asked whether they hide a box behind them. */
static uint32_t ways_that_hide(cullis_triangles wall, const float *transform)
{
    const cullis_box behind = {{-1, -1, -21}, {1, 1, -19}};
    const camera_plan plan = plain_camera(64, 64);
    const cullis_camera camera = make_camera(&plan);
    cullis_occluder *baked;
    uint32_t ways = 0;
    assert_ok(cullis_occluder_create(&(cullis_occluder_desc){.triangles = wall}, &baked));
    for (int kind = 0; kind < 2; kind++) {
        assert_ok(cullis_depth_clear(yard.depth, &camera));
        assert_ok(kind ? cullis_depth_draw_occluder(yard.depth, baked, transform)
                       : cullis_depth_draw_triangles(yard.depth, &wall, transform, false));
        ways += !cullis_depth_box_is_visible(yard.depth, &behind, NULL);

        cullis_object_desc placed = {.transform = transform};
        cullis_frame *frame;
        yard_reset(NULL);
        assert_ok(cullis_scene_add_object(yard.scene, &(cullis_object_desc){.bounds = &behind}, NULL));
        assert_ok(cullis_scene_add_mesh(yard.scene, &(cullis_mesh_desc){wall, .opaque = true}, &placed.mesh));
        assert_ok(kind ? cullis_scene_add_object(yard.scene, &placed, NULL)
                       : cullis_view_add_occluder(yard.views[BY_SOFTWARE], &wall, transform, false));
        assert_ok(cullis_scene_commit(yard.scene));
        assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frame));
        ways += cullis_frame_objects(frame).count == (uint32_t)kind;
    }
    cullis_occluder_destroy(baked);
    return ways;
}

TEST(a_reversed_winding_makes_the_other_side_the_front)
{
    static const float corners[] = {-30, -30, -10, 30, -30, -10, 0, 30, -10};
    static const uint32_t orders[2][3] = {{0, 1, 2}, {0, 2, 1}};
    for (int kind = 0; kind < 8; kind++) {
        const bool clockwise = kind & 1, reversed = kind & 2;
        matrix transform = translation(0, 0, 0);
        transform.m[0] = kind & 4 ? -1 : 1;
        const cullis_triangles wall = {corners, 3, .indices = orders[clockwise], .triangle_count = 1,
                                       .reversed_winding = reversed};
        assert_int_equal(ways_that_hide(wall, transform.m), clockwise == reversed ? 4 : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(case_8_the_depth_buffer_reads_just_the_arrays_and_matches_scalar),
        WITH_FIXTURE(case_8_the_scene_and_the_view_read_just_the_arrays_and_keep_no_pointer),
        WITH_FIXTURE(a_reversed_winding_makes_the_other_side_the_front),
    };
    return cmocka_run_group_tests(tests, NULL, free_blocks);
}
