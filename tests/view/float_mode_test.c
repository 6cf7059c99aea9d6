/* Plays the same calls in each floating-point mode. A trap fails the test, as does another answer or a changed mode. */
#include <math.h>

#include "cullis/cullis.h"
#include "support/fake_backend.h"
#include "support/modes.h"
#include "support/trials.h"

enum { WIDTH = 256, HEIGHT = 64, BOX_COUNT = 96, FRAME_COUNT = 3 };

static uint32_t host_mode;
static uint64_t host_bits, default_bits;
static uint32_t jobs_run;

static struct {
    unsigned char bytes[1 << 19];
    size_t size;
} answers, expected;

/* The first half are usual. The rest have a side that is not. */
static cullis_box boxes[BOX_COUNT];
static float distances[WIDTH * HEIGHT];

/* A wall, then a triangle with no area, one through the eye, one too small for a normal float and two not finite. */
static const float corners[][9] = {{-9, -9, -5, 9, -9, -5, 0, 9, -5}, {1, 1, -2, 1, 1, -2, 1, 1, -2},
                                   {0, 0, 0, 1, 0, -1, 0, 0, -1},     {0, 0, -1, 1e-40f, 0, -1, 0, 1e-40f, -1},
                                   {NAN, 0, -1, 1, 0, -1, 0, 1, -1},  {INFINITY, 0, -1, 1, 0, -1, 0, 3e38f, -1}};
static const cullis_triangles triangles = {corners, 3 * COUNT_OF(corners), .triangle_count = COUNT_OF(corners)};
static const cullis_triangles finite_triangles = {corners, 12, .triangle_count = 4};
static const float shifted[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1f, 1e-40f, -0.3f, 1};

static void end_call(void)
{
    const uint64_t bits = mode_bits();
    set_mode(0);
    assert_int_equal(bits, host_bits);
}

static void note(const void *data, size_t size)
{
    assert_true(size <= sizeof answers.bytes - answers.size);
    if (size)
        memcpy(answers.bytes + answers.size, data, size);
    answers.size += size;
}

static void end_checked_call(cullis_result result)
{
    end_call();
    assert_ok(result);
}

/* Only the library runs in the host's mode. */
#define CALL(call) (set_mode(host_mode), (call), end_call())
#define CALL_OK(call) (set_mode(host_mode), end_checked_call(call))

/* Each job finds the mode that a worker thread of this host would have. */
static void run_jobs(void *user UNUSED, cullis_job *job, void *context, uint32_t count)
{
    end_call();
    for (uint32_t i = 0; i < count; i++, jobs_run++)
        CALL(job(context, i));
    set_mode(host_mode);
}

static cullis_binding bind(void *user UNUSED, uint32_t bucket UNUSED)
{
    assert_int_equal(mode_bits(), host_bits);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void note_line(void *user UNUSED, const float from[3], const float to[3] UNUSED, cullis_colour colour UNUSED)
{
    assert_int_equal(mode_bits(), default_bits);
    note(from, 3 * sizeof *from);
}

static void note_explanation(void *user UNUSED, const cullis_explanation *explanation)
{
    note(&explanation->reason, sizeof explanation->reason);
    note(&explanation->distance, sizeof explanation->distance);
}

static cullis_camera camera_at(const float eye[3])
{
    static const float forward[3] = {0.01f, 0, -1}, up[3] = {0, 1, 0};
    cullis_camera camera = {.width = WIDTH, .height = HEIGHT, .depth_range = CULLIS_DEPTH_ZERO_TO_ONE};
    CALL(cullis_camera_look(&camera, eye, forward, up));
    CALL(cullis_camera_perspective(&camera, 0.7f, 0.1f, INFINITY));
    note(camera.view, sizeof camera.view);
    note(camera.projection, sizeof camera.projection);
    return camera;
}

static void use_depth_buffer(cullis_isa isa)
{
    static const cullis_rect rects[] = {{{0, 0}, {0.1f, 0.1f}, 9}, {{0, 0}, {1, 1}, 0}, {{NAN, 0}, {1, 3e38f}, 1e-40f}};
    const cullis_camera camera = camera_at((const float[3]){0});
    cullis_depth *depth;
    cullis_occluder *occluder;
    bool visible[BOX_COUNT];
    CALL_OK(cullis_depth_create(&(cullis_depth_desc){.isa = isa}, &depth));
    CALL_OK(cullis_occluder_create(&(cullis_occluder_desc){.triangles = triangles}, &occluder));
    CALL_OK(cullis_depth_clear(depth, &camera));
    CALL_OK(cullis_depth_draw_triangles(depth, &triangles, NULL, true));
    CALL_OK(cullis_depth_draw_occluder(depth, occluder, shifted));
    CALL_OK(cullis_depth_test_boxes(depth, &(cullis_boxes){boxes, BOX_COUNT, 0, NULL}, visible));
    note(visible, sizeof visible);
    assert_non_null(memchr(visible, false, sizeof visible));
    for (int i = 0; i < BOX_COUNT; i++)
        CALL(visible[i] = cullis_depth_box_is_visible(depth, &boxes[i], shifted));
    note(visible, sizeof visible);
    CALL_OK(cullis_depth_test_triangles(depth, &triangles, shifted, visible));
    note(visible, COUNT_OF(corners));
    CALL_OK(cullis_depth_test_rects(depth, rects, COUNT_OF(rects), visible + 1));
    CALL(visible[0] = cullis_depth_rect_is_visible(depth, rects));
    note(visible, 1 + COUNT_OF(rects));
    CALL_OK(cullis_depth_read(depth, distances));
    note(distances, sizeof distances);
    CALL(cullis_occluder_destroy(occluder));
    CALL(cullis_depth_destroy(depth));
}

static void add_room(cullis_scene *scene)
{
    static const float opening[] = {-2, -1, -1, 2, -1, -1, 0, 2, -1};
    static const cullis_cell_desc room = {.bounds = {{-1, -1, -1}, {1, 1, 1}}};
    cullis_portal_desc door = {.opening = {opening, 3}};
    cullis_portal_id portal;
    CALL_OK(cullis_scene_add_cell(scene, &room, &door.cells[0]));
    CALL_OK(cullis_scene_add_portal(scene, &door, &portal));
    CALL_OK(cullis_scene_set_portal_open(scene, portal, true));
}

static void add_blocks(cullis_scene *scene)
{
    static const cullis_material materials[] = {{.empty = true}, {.occlusion = 1}};
    CALL_OK(cullis_scene_use_blocks(scene, &(cullis_blocks_desc){.materials = materials, .material_count = 2}));
    for (int32_t z = -3; z < -1; z++)
        CALL_OK(
            cullis_scene_set_chunk(scene, (cullis_chunk_position){1, 0, z}, &(cullis_chunk_blocks){.fill = 1}, NULL));
    CALL_OK(cullis_scene_set_block(scene, 16, 0, -17, 0));
    CALL_OK(cullis_scene_set_chunk_meshed(scene, (cullis_chunk_position){1, 0, -2}, cullis_scene_blocks_version(scene),
                                          NULL));
}

static cullis_scene *make_scene(cullis_object_id *wall)
{
    cullis_mesh_desc desc = {.triangles = finite_triangles, .opaque = true, .range = {.index_count = 3000}};
    cullis_scene *scene;
    cullis_mesh_id mesh;
    cullis_region_id region;
    CALL_OK(cullis_scene_create(NULL, &scene));
    CALL_OK(cullis_scene_add_region(scene, &(cullis_region_desc){.bounds = boxes}, &region));
    CALL_OK(cullis_scene_add_mesh(scene, &desc, &mesh));
    CALL_OK(cullis_scene_add_object(scene, &(cullis_object_desc){.mesh = mesh, .region = region}, wall));
    for (int i = 0; i < BOX_COUNT; i++) {
        const cullis_object_desc object = {.mesh = mesh, .bounds = &boxes[i], .max_distance = 40};
        CALL_OK(cullis_scene_add_object(scene, &object, NULL));
    }
    add_room(scene);
    add_blocks(scene);
    return scene;
}

static void draw(cullis_frame *frame)
{
    const cullis_drawer drawer = {.bind = bind};
    CALL_OK(cullis_frame_prepare(frame, NULL));
    CALL_OK(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
    CALL_OK(cullis_frame_test(frame, NULL, NULL));
    CALL_OK(cullis_frame_resolve(frame, NULL));
    CALL_OK(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
}

static void ask_about(cullis_frame *frame)
{
    cullis_tracker *tracker;
    cullis_events events;
    CALL_OK(cullis_tracker_create(NULL, &tracker));
    CALL_OK(cullis_tracker_update(tracker, &frame, 1, &events));
    note(events.appeared.ids, events.appeared.count * sizeof(uint32_t));
    CALL(cullis_tracker_destroy(tracker));

    cullis_explanation explanation;
    char text[CULLIS_EXPLANATION_SIZE];
    CALL_OK(cullis_frame_explain(frame, 1, &explanation));
    CALL(note(text, cullis_explanation_text(&explanation, text, sizeof text)));
    CALL_OK(cullis_frame_explain_all(frame, note_explanation, NULL));
    CALL_OK(cullis_debug_lines(frame, CULLIS_LINES_ALL, &(cullis_line_drawer){.line = note_line}));
}

static void use_view(cullis_isa isa, cullis_method method)
{
    static fake_backend fake;
    fake_init(&fake);
    fake.wall = (fake_wall){-1, 0, 0.9};
    const cullis_view_desc desc = {.settings = {.method = method, .statistics = true},
                                   .drawing = CULLIS_DRAWING_INSTANCED,
                                   .backend = &fake.backend,
                                   .jobs = {run_jobs, NULL, 2},
                                   .isa = isa};
    cullis_object_id wall;
    cullis_scene *scene = make_scene(&wall);
    cullis_view *view;
    CALL_OK(cullis_view_create(scene, &desc, &view));
    for (int i = 0; i < FRAME_COUNT; i++) {
        const cullis_camera camera = camera_at((const float[]){0.1f * (float)i, 0, 0});
        cullis_frame *frame;
        cullis_forecast forecast;
        CALL_OK(cullis_scene_commit(scene));
        CALL_OK(cullis_view_add_occluder(view, &triangles, shifted, false));
        CALL_OK(cullis_view_cull(view, &camera, &frame));
        const cullis_objects kept = cullis_frame_objects(frame);
        assert_in_range(kept.count, 2, BOX_COUNT);
        note(kept.ids, kept.count * sizeof *kept.ids);
        fake_next_frame(&fake);
        draw(frame);
        note(&fake.drawn_count, sizeof fake.drawn_count);
        ask_about(frame);
        CALL(cullis_frame_release(frame));
        CALL_OK(cullis_view_look_ahead(view, 30, &forecast));
        note(forecast.objects.ids, forecast.objects.count * sizeof(uint32_t));
        CALL_OK(cullis_scene_move_object(scene, wall, shifted));
    }
    CALL(cullis_view_destroy(view));
    CALL(cullis_scene_destroy(scene));
}

static void play(uint32_t mode, cullis_isa isa)
{
    set_mode(host_mode = mode);
    host_bits = mode_bits();
    set_mode(0);
    default_bits = mode_bits();
    answers.size = jobs_run = 0;
    use_depth_buffer(isa);
    use_view(isa, CULLIS_METHOD_SOFTWARE);
    use_view(isa, CULLIS_METHOD_QUERIES);
    assert_true(jobs_run > 0);
}

static void assert_mode_changes_nothing(uint32_t mode)
{
    for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++) {
        if (!cullis_isa_is_available(isa))
            continue;
        play(0, isa);
        expected = answers;
        play(mode, isa);
        assert_int_equal(answers.size, expected.size);
        assert_memory_equal(answers.bytes, expected.bytes, answers.size);
    }
}

TEST(the_usual_traps_may_be_on)
{
    assert_mode_changes_nothing(USUAL_TRAPS);
}

TEST(denormals_may_be_flushed)
{
    assert_mode_changes_nothing(FLUSHED);
}

TEST(rounding_may_be_directed)
{
    assert_mode_changes_nothing(ROUNDED_UP);
}

TEST(no_arithmetic_is_done_in_the_callers_mode)
{
    assert_mode_changes_nothing(USUAL_TRAPS | OTHER_TRAPS | FLUSHED | ROUNDED_UP);
}

static int make_boxes(void **state UNUSED)
{
    static const float unusual[] = {NAN, INFINITY, 3e38f, 1e17f};
    uint32_t dice = 1;
    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].min[axis] = (float)(axis == 2 ? random_real(&dice, -50, 0) : random_real(&dice, -6, 6));
            boxes[i].max[axis] = boxes[i].min[axis] + (float)random_below(&dice, 3);
        }
        if (i >= BOX_COUNT / 2)
            boxes[i].max[i % 3] = unusual[i % COUNT_OF(unusual)];
    }
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_traps_may_be_on),
        cmocka_unit_test(denormals_may_be_flushed),
        cmocka_unit_test(rounding_may_be_directed),
        cmocka_unit_test(no_arithmetic_is_done_in_the_callers_mode),
    };
    return cmocka_run_group_tests(tests, make_boxes, NULL);
}
