/* Objects that show at one sample and no other, with a wall just behind. Random scenes seldom come that close. */
#include <math.h>

#include "support/yard.h"

#define HOLE 0.15 /* pixels from the sample to each side */

static test_mesh shape, walls;

typedef struct peephole {
    double at[2]; /* in pixels */
    double distance;
} peephole;

/* The sample of a surface that lies farthest in a random direction, or is the nearest to the eye. */
static bool find_outermost(uint32_t *dice, const camera_plan *plan, const surface *drawn, peephole *hole)
{
    const cullis_camera camera = make_camera(plan);
    double direction[3], best = -INFINITY;
    random_vector(dice, 1, direction);
    bool by_depth = one_in(dice, 4);
    reference_clear(&yard.picture, &camera);
    reference_draw(&yard.picture, drawn);
    for (uint32_t y = 0; y < plan->height; y++)
        for (uint32_t x = 0; x < plan->width; x++) {
            double distance = reference_distance(&yard.picture, x, y);
            double score = by_depth ? -distance : direction[0] * x + direction[1] * y;
            if (distance < INFINITY && score > best) {
                best = score;
                *hole = (peephole){{x + (double)plan->samples[0][0], y + (double)plan->samples[0][1]}, distance};
            }
        }
    return best > -INFINITY;
}

/* Faces the eye. Its sides are in pixels, and its distance is as the depth buffer measures it. */
static void append_screen(const camera_plan *plan, double left, double right, double bottom, double top,
                          double distance)
{
    static const uint32_t indices[6] = {0, 1, 3, 0, 3, 2};
    float corners[4][3];
    for (int i = 0; i < 4; i++) {
        double x = 2 * (i & 1 ? right : left) / plan->width - 1, y = 2 * (i & 2 ? top : bottom) / plan->height - 1;
        camera_point(plan, x, plan->conventions & FLIPPED_Y ? -y : y,
                     distance + (plan->orthographic ? plan->near_plane : 0), corners[i]);
    }
    append_triangles(&walls, (cullis_triangles){corners, 4, .indices = indices, .triangle_count = 2});
}

static void build_walls(uint32_t *dice, const camera_plan *plan, const peephole *hole)
{
    double x = hole->at[0], y = hole->at[1], right = plan->width + 2.0, top = plan->height + 2.0;
    double nearest = plan->orthographic ? 0 : plan->near_plane;
    double front = nearest + (hole->distance - nearest) * random_real(dice, 0.01, 0.9);
    clear_mesh(&walls);
    walls.two_sided = true;
    append_screen(plan, -2, right, -2, top, hole->distance * (1 + random_scale(dice, -24, -8)));
    append_screen(plan, -2, x - HOLE, -2, top, front);
    append_screen(plan, x + HOLE, right, -2, top, front);
    append_screen(plan, -2, right, -2, y - HOLE, front);
    append_screen(plan, -2, right, y + HOLE, top, front);
}

/* The yard asks the depth buffer only about boxes. */
static void assert_triangles_and_rect_visible(const surface *drawn)
{
    bool visible[MOST_TRIANGLES], any = false;
    assert_ok(cullis_depth_test_triangles(yard.depth, &drawn->triangles, drawn->transform, visible));
    for (uint32_t i = 0; i < drawn->triangles.triangle_count; i++)
        any |= visible[i];
    assert_true(any);
    cullis_rect rect;
    assert_true(reference_bounds(&yard.picture, drawn, &rect) && cullis_depth_rect_is_visible(yard.depth, &rect));
}

TEST(one_sample_is_enough_to_be_visible)
{
    uint32_t tried = 0, shown = 0;
    FOR_EACH_TRIAL (dice, 1500) {
        camera_plan plan = random_camera(dice);
        plan.sample_count = 1;
        for (int axis = 0; axis < 2; axis++)
            plan.samples[0][axis] = one_in(dice, 2) ? 0.5f : (float)random_below(dice, 17) / 16;

        uint32_t kind = random_below(dice, 3);
        const cullis_box bounds = random_box(dice);
        double distance = random_distance(dice, &plan, 0, 1.02),
               size = random_scale(dice, -6, one_in(dice, 8) ? 12 : 0);
        matrix transform = random_placement(dice, &plan, &bounds, distance, size);
        if (kind == 0) {
            random_triangles(dice, &plan, 1, &shape);
            transform = translation(0, 0, 0);
        } else {
            clear_mesh(&shape);
            append_box(&shape, bounds);
        }
        shape.two_sided = true;
        const surface drawn = {mesh_triangles(&shape), transform.m, true, 0};
        peephole hole = {0};
        if (!find_outermost(dice, &plan, &drawn, &hole))
            continue;

        yard_reset(NULL);
        cullis_object_desc desc = {.transform = transform.m, .bounds = kind == 2 ? &bounds : NULL};
        desc.mesh = yard_add_mesh((cullis_mesh_desc){.opaque = one_in(dice, 2)}, &shape, NULL);
        uint32_t object = yard_add(desc);
        build_walls(dice, &plan, &hole);
        yard_add_solid(&walls);
        yard_look(&plan);
        if (reference_shows(&yard.picture, &drawn))
            assert_triangles_and_rect_visible(&drawn);
        tried++;
        shown += yard.objects[object].shows;
    }
    assert_share("objects that floats let show", shown, tried, 0.7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(one_sample_is_enough_to_be_visible),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
