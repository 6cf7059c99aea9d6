#include <math.h>

#include "common/memory.h"
#include "level/ray.h"
#include "level/shapes.h"
#include "support/check.h"

static void a_ray_meets_the_nearest_triangles_in_order(void **state)
{
    (void)state;
    enum { BOX, SPIRE, HEDGE };
    static const mesh_recipe RECIPES[] = {
        [BOX] = {.shapes = {{.kind = SHAPE_BOX, .size = {1, 1, 1}}}},
        [SPIRE] = {.shapes = {{.kind = SHAPE_BOX, .size = {1, 1, 1}, .taper = {0.9f, 0.9f}}}},
        [HEDGE] = {.alpha = LEVEL_CUT_OUT, .shapes = {{.kind = SHAPE_BOX, .size = {1, 1, 1}}}},
    };
    /* The ray goes through the spire's bounds, but past its tip. */
    static const struct {
        uint32_t mesh;
        float z, scale;
    } ROW[] = {{BOX, -20, 4}, {SPIRE, -3, 1}, {BOX, -10, 1}, {BOX, 5, 1}, {HEDGE, -5, 1}, {BOX, -30, 1}};
    level world = {0};
    level_scene placed;
    shapes_add_meshes(&world, RECIPES, COUNT_OF(RECIPES));
    for (size_t i = 0; i < COUNT_OF(ROW); i++) {
        const float size = ROW[i].scale, transform[16] = {[0] = size, [5] = size, [10] = size, [14] = ROW[i].z, 1};
        level_add_object(&world, ROW[i].mesh, transform, 0);
    }
    assert_int_equal(level_scene_create(&world, (cullis_hooks){0}, &placed), CULLIS_OK);

    level_ray ray = {.origin = {0.4, 0.8, 0}, .direction = {0, 0, -1}, .reach = 25};
    ray_hit hits[8];
    assert_int_equal(ray_cast(&world, &placed, ray, hits, 8), 3);
    assert_true(hits[0].object == 4 && hits[1].object == 2 && hits[2].object == 0);
    assert_true(fabsf(hits[0].distance - 4.5f) < 1e-4f && fabsf(hits[2].distance - 18) < 1e-4f);
    ray.through_cut_outs = true;
    assert_int_equal(ray_cast(&world, &placed, ray, hits, 1), 1);
    assert_int_equal(hits[0].object, 2);
    level_scene_destroy(&placed);
    level_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ray_meets_the_nearest_triangles_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
