/* The depth buffer against the reference, with random cameras, occluders and questions. */
#include <math.h>

#include "support/meshes.h"
#include "support/reference.h"
#include "support/trials.h"

enum { MOST_BUFFERS = 5, QUESTIONS = 24 };

typedef struct tally {
    uint32_t found, expected;
} tally;

/* One buffer for each instruction set. They live through all trials, as a host's would through its frames. */
static cullis_depth *buffers[MOST_BUFFERS];
static uint32_t buffer_count;

static reference picture;
static camera_plan plan;
static test_mesh mesh;
static cullis_occluder *baked;
static float *distances;
static tally hidden_boxes, hidden_rects, hidden_triangles, known_pixels;

static int set_up(void **state UNUSED)
{
    buffer_count = 0;
    for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++)
        if (cullis_isa_is_available(isa))
            assert_ok(cullis_depth_create(&(cullis_depth_desc){.isa = isa}, &buffers[buffer_count++]));
    hidden_boxes = hidden_rects = hidden_triangles = known_pixels = (tally){0};
    return 0;
}

static int tear_down(void **state UNUSED)
{
    end_trials();
    while (buffer_count)
        cullis_depth_destroy(buffers[--buffer_count]);
    cullis_occluder_destroy(baked);
    reference_release(&picture);
    free(distances);
    baked = NULL;
    distances = NULL;
    return 0;
}

static void clear(void)
{
    const cullis_camera camera = make_camera(&plan);
    reference_clear(&picture, &camera);
    for (uint32_t i = 0; i < buffer_count; i++)
        assert_ok(cullis_depth_clear(buffers[i], &camera));
}

static void draw(const float *transform, bool bake)
{
    const cullis_occluder_desc desc = {.triangles = mesh_triangles(&mesh), .two_sided = mesh.two_sided};
    reference_draw(&picture, &(surface){desc.triangles, transform, mesh.two_sided, 0});
    if (bake)
        assert_ok(cullis_occluder_create(&desc, &baked));
    for (uint32_t i = 0; i < buffer_count; i++)
        assert_ok(bake ? cullis_depth_draw_occluder(buffers[i], baked, transform)
                       : cullis_depth_draw_triangles(buffers[i], &desc.triangles, transform, mesh.two_sided));
    cullis_occluder_destroy(baked);
    baked = NULL;
}

static void draw_loose_triangles(uint32_t *dice)
{
    random_triangles(dice, &plan, 1 + random_below(dice, one_in(dice, 8) ? 80 : 6), &mesh);
    draw(NULL, one_in(dice, 2));
}

static void draw_placed_mesh(uint32_t *dice)
{
    random_mesh(dice, &mesh);
    const cullis_box bounds = mesh_bounds(&mesh);
    double distance = random_distance(dice, &plan, 0, 0.7), size = random_scale(dice, -3, one_in(dice, 8) ? 12 : 2);
    const matrix transform = random_placement(dice, &plan, &bounds, distance, size);
    draw(transform.m, one_in(dice, 2));
}

static void draw_anything(uint32_t *dice)
{
    (one_in(dice, 2) ? draw_loose_triangles : draw_placed_mesh)(dice);
}

static void draw_spoilt_triangles(uint32_t *dice)
{
    static const float spoilers[] = {NAN, INFINITY, -INFINITY};
    if (one_in(dice, 2))
        random_triangles(dice, &plan, 1 + random_below(dice, 40), &mesh);
    else
        random_mesh(dice, &mesh);
    const cullis_box bounds = mesh_bounds(&mesh);
    for (uint32_t count = 1 + random_below(dice, 3); count--;) {
        uint32_t at = random_below(dice, 3 * mesh.vertex_count);
        mesh.positions[at / 3][at % 3] = spoilers[random_below(dice, COUNT_OF(spoilers))];
    }
    matrix transform = translation(0, 0, 0);
    if (bounds.max[1] <= 2 && bounds.min[1] >= -2)
        transform = random_placement(dice, &plan, &bounds, random_distance(dice, &plan, 0, 0.7), 1);
    if (one_in(dice, 8))
        transform.m[4 * random_below(dice, 4)] = spoilers[mesh.vertex_count % COUNT_OF(spoilers)];
    draw(transform.m, one_in(dice, 2));
}

static void check_distances(void)
{
    size_t count = (size_t)plan.width * plan.height, size = count * sizeof *distances;
    free(distances);
    distances = malloc(2 * size);
    assert_non_null(distances);
    for (uint32_t i = 0; i < buffer_count; i++) {
        assert_ok(cullis_depth_read(buffers[i], distances + (i ? count : 0)));
        if (i && memcmp(distances, distances + count, size) != 0)
            fail_msg("instruction set %u of %u holds other distances than the first", i + 1, buffer_count);
    }
    add_to_digest(distances, size);
    for (uint32_t y = 0; y < plan.height; y++)
        for (uint32_t x = 0; x < plan.width; x++) {
            double read = distances[y * plan.width + x], exact = reference_distance(&picture, x, y);
            if (!(read >= reference_least_distance(&picture, x, y)))
                fail_msg("pixel %u, %u of %ux%u holds %.9g, but the nearest occluder is at %.9g", x, y, plan.width,
                         plan.height, read, reference_least_distance(&picture, x, y));
            if (x % 8 == 4 && y % 8 == 4 && exact < INFINITY) {
                known_pixels.expected++;
                known_pixels.found += read < 2 * exact;
            }
        }
}

typedef struct answers {
    bool visible[MOST_BUFFERS][QUESTIONS];
} answers;

static void judge(const char *what, const answers *given, uint32_t index, bool shows, const surface *shape,
                  tally *hidden)
{
    bool visible = given->visible[0][index];
    for (uint32_t i = 1; i < buffer_count; i++)
        if (given->visible[i][index] != visible)
            fail_msg("instruction set %u of %u disagrees about %s %u", i + 1, buffer_count, what, index);
    add_to_digest(&visible, sizeof visible);
    if (shows && !visible)
        fail_msg("%s %u shows, and was hidden", what, index);
    cullis_rect rect;
    if (!shows && reference_bounds(&picture, shape, &rect) && reference_clearly_hides(&picture, &rect)) {
        hidden->expected++;
        hidden->found += !visible;
    }
}

/* The boxes share a transform, and are spread out around where it leads. */
static void check_boxes(uint32_t *dice)
{
    uint32_t count = 1 + random_below(dice, QUESTIONS);
    double distance = random_distance(dice, &plan, 0.1, 1.05), size = random_scale(dice, -3, 1);
    const matrix transform = random_placement(dice, &plan, &(cullis_box){{0}, {0}}, distance, size);
    cullis_box boxes[QUESTIONS];
    for (uint32_t i = 0; i < count; i++) {
        double scale = random_scale(dice, -7, one_in(dice, 16) ? 10 : 0), at[3];
        random_vector(dice, 1, at);
        boxes[i] = random_box(dice);
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].min[axis] = (float)(boxes[i].min[axis] * scale + at[axis]);
            boxes[i].max[axis] = (float)(boxes[i].max[axis] * scale + at[axis]);
        }
    }
    answers given = {0};
    for (uint32_t i = 0; i < buffer_count; i++)
        assert_ok(cullis_depth_test_boxes(buffers[i], &(cullis_boxes){boxes, count, 0, transform.m}, given.visible[i]));
    for (uint32_t i = 0; i < count; i++) {
        float corners[8][3];
        judge("box", &given, i, reference_shows_box(&picture, &boxes[i], transform.m, 0),
              &(surface){box_triangles(&boxes[i], corners), transform.m, true, 0}, &hidden_boxes);
        assert_int_equal(cullis_depth_box_is_visible(buffers[buffer_count - 1], &boxes[i], transform.m),
                         given.visible[0][i]);
    }
}

/* Asks about each triangle of the mesh, and about the rectangle around it. */
static void check_triangles(const float *transform)
{
    cullis_triangles asked = mesh_triangles(&mesh);
    asked.triangle_count = asked.triangle_count < QUESTIONS ? asked.triangle_count : QUESTIONS;
    surface shapes[QUESTIONS];
    cullis_rect rects[QUESTIONS];
    for (uint32_t i = 0; i < asked.triangle_count; i++) {
        shapes[i] = (surface){asked, transform, true, 0};
        shapes[i].triangles.indices = mesh.indices[i];
        shapes[i].triangles.triangle_count = 1;
        reference_bounds(&picture, &shapes[i], &rects[i]);
    }
    answers by_triangle = {0}, by_rect = {0};
    for (uint32_t i = 0; i < buffer_count; i++) {
        assert_ok(cullis_depth_test_triangles(buffers[i], &asked, transform, by_triangle.visible[i]));
        assert_ok(cullis_depth_test_rects(buffers[i], rects, asked.triangle_count, by_rect.visible[i]));
    }
    for (uint32_t i = 0; i < asked.triangle_count; i++) {
        bool shows = reference_shows(&picture, &shapes[i]);
        judge("triangle", &by_triangle, i, shows, &shapes[i], &hidden_triangles);
        judge("rectangle", &by_rect, i, shows, &shapes[i], &hidden_rects);
        assert_int_equal(cullis_depth_rect_is_visible(buffers[0], &rects[i]), by_rect.visible[0][i]);
    }
}

static void check_questions(uint32_t *dice)
{
    check_boxes(dice);
    random_triangles(dice, &plan, 6, &mesh);
    check_triangles(NULL);
    random_mesh(dice, &mesh);
    const cullis_box bounds = mesh_bounds(&mesh);
    double distance = random_distance(dice, &plan, 0.1, 1.05), size = random_scale(dice, -6, 0);
    const matrix transform = random_placement(dice, &plan, &bounds, distance, size);
    check_triangles(transform.m);
}

/* Draws and asks in turn. Without the shares, a buffer that hid nothing would pass. */
static void run_trials(uint32_t count, void (*draw_some)(uint32_t *dice), bool multisampled)
{
    FOR_EACH_TRIAL (dice, count) {
        plan = random_camera(dice);
        if (multisampled)
            random_samples(dice, &plan);
        clear();
        for (uint32_t draws = 1 + random_below(dice, 5); draws--;) {
            draw_some(dice);
            if (!draws || one_in(dice, 3))
                check_questions(dice);
        }
        check_distances();
    }
    assert_share("hidden boxes found", hidden_boxes.found, hidden_boxes.expected, 0.8);
    assert_share("hidden triangles found", hidden_triangles.found, hidden_triangles.expected, 0.8);
    assert_share("hidden rectangles found", hidden_rects.found, hidden_rects.expected, 0.8);
    assert_share("covered pixels known", known_pixels.found, known_pixels.expected, 0.8);
}

TEST(loose_triangles_hide_only_what_is_behind_them)
{
    run_trials(600, draw_loose_triangles, false);
}

TEST(placed_meshes_hide_only_what_is_behind_them)
{
    run_trials(600, draw_placed_mesh, false);
}

TEST(what_shows_at_any_sample_is_visible)
{
    run_trials(300, draw_anything, true);
}

TEST(triangles_that_are_not_finite_are_left_out_and_the_rest_drawn)
{
    run_trials(200, draw_spoilt_triangles, false);
}

TEST(an_occluder_never_hides_its_own_triangles)
{
    FOR_EACH_TRIAL (dice, 400) {
        plan = random_camera(dice);
        clear();
        random_triangles(dice, &plan, 1 + random_below(dice, 4), &mesh);
        draw(NULL, one_in(dice, 2));
        check_triangles(NULL);
    }
}

TEST(full_hd_is_as_right_as_small_sizes)
{
    FOR_EACH_TRIAL (dice, 2) {
        plan = random_camera(dice);
        plan.half_size[1] = plan.half_size[0] * 1080 / 1920;
        plan.width = 1920;
        plan.height = 1080;
        clear();
        for (int draws = 0; draws < 4; draws++)
            draw_anything(dice);
        check_questions(dice);
        check_distances();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(loose_triangles_hide_only_what_is_behind_them),
        WITH_FIXTURE(placed_meshes_hide_only_what_is_behind_them),
        WITH_FIXTURE(what_shows_at_any_sample_is_visible),
        WITH_FIXTURE(triangles_that_are_not_finite_are_left_out_and_the_rest_drawn),
        WITH_FIXTURE(an_occluder_never_hides_its_own_triangles),
        WITH_FIXTURE(full_hd_is_as_right_as_small_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
