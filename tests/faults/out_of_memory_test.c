/* A short game that makes every call that can allocate, played once for each allocation that can fail in it, on the
 * CPU and on the GPU. A call that fails is made again, and the game must go on as if it had not. */
#include "support/jobs.h"
#include "support/meshes.h"
#include "view/stage.h"

enum { CUBES = 20, MOST_OBJECTS = 32, FRAMES = 4, FRAMES_TO_RECOVER = 3 };

/* Unoptimised, the whole sweep would take too long, so it takes every third fault. */
#ifdef NDEBUG
enum { STRIDE = 1 };
#else
enum { STRIDE = 3 };
#endif

static const struct {
    cullis_view_settings settings;
    cullis_drawing drawing;
    bool direct;
} WAYS[] = {
    {{.method = CULLIS_METHOD_FRUSTUM}, CULLIS_DRAWING_INSTANCED, true},
    {{.method = CULLIS_METHOD_SOFTWARE, .statistics = true}, CULLIS_DRAWING_PER_OBJECT, true},
    {{.method = CULLIS_METHOD_QUERIES, .statistics = true, .queries.cost = 1}, CULLIS_DRAWING_INDIRECT, false},
    {{.method = CULLIS_METHOD_QUERIES, .queries = {.cost = 1, .lagged = true}}, CULLIS_DRAWING_INDIRECT, true},
    {{.method = CULLIS_METHOD_HZB, .read_back = true, .statistics = true}, CULLIS_DRAWING_INDIRECT, true},
};

/* All that the host can tell of a frame. Sets of objects are bits. */
typedef struct outcome {
    uint32_t listed, drawn;
    uint32_t whole;
} outcome;

static struct {
    size_t way;
    cullis_tracker *tracker;
    cullis_region_id region;
    cullis_object_id cubes[CUBES];
    uint32_t visible; /* past the wall */
    size_t allocations_to_load;
    bool was_refused;
    outcome frames[FRAMES + FRAMES_TO_RECOVER];
} game;

static bool ran_out(cullis_result result)
{
    if (result == CULLIS_OK)
        return false;
    assert_fails_with(&stage.heap, result, MEMORY, "memory");
    heap_fail_nth(&stage.heap, 0);
    return game.was_refused = true;
}

#define RETRY(call) assert_false(ran_out(call) && ran_out(call))

static cullis_triangles wall_triangles(void)
{
    static test_mesh wall;
    if (!wall.triangle_count)
        append_wall(&wall, -20, 0, -20, 20, -10, 6);
    return mesh_triangles(&wall);
}

/* Even cubes are on the left, behind the wall. */
static matrix cube_place(uint32_t cube, float z)
{
    return translation(cube % 2 ? 10 : -10, (float)cube - 10, z);
}

static void load_region(void)
{
    static const float door[] = {-40, -40, -5, 40, -40, -5, 40, 40, -5, -40, 40, -5};
    const cullis_box room = {{-50, -50, -50}, {50, 50, -5}};
    cullis_portal_desc portal = {.opening = {door, 4}};
    RETRY(cullis_scene_add_region(stage.scene, &(cullis_region_desc){.bounds = &room}, &game.region));
    RETRY(cullis_scene_add_cell(stage.scene, &(cullis_cell_desc){room, NULL, game.region}, portal.cells));
    RETRY(cullis_scene_add_portal(stage.scene, &portal, NULL));
    RETRY(cullis_scene_add_object(stage.scene, &(cullis_object_desc){.bounds = &room, .region = game.region}, NULL));
}

static void load_blocks(void)
{
    static const cullis_material materials[] = {{.empty = true}, {.occlusion = 1}};
    static const uint8_t ids[16 * 16 * 16] = {1};
    const cullis_chunk_position position = {0, 0, -3};
    RETRY(cullis_scene_use_blocks(stage.scene, &(cullis_blocks_desc){materials, 2, .threshold = 1}));
    RETRY(cullis_scene_set_chunk(stage.scene, position, &(cullis_chunk_blocks){.ids = ids}, NULL));
    RETRY(cullis_scene_set_chunk_meshed(stage.scene, position, 1, &(cullis_object_desc){.bucket = 2}));
}

static void load(void)
{
    const cullis_box cube = {{-2, -2, -2}, {2, 2, 2}};
    const cullis_cluster halves[] = {{.index_count = 18}, {.first_index = 18, .index_count = 18}};
    cullis_mesh_desc desc = {.bounds = &cube, .range.index_count = 36};
    cullis_mesh_id wall, mesh;
    RETRY(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&stage.heap)}, &stage.scene));
    RETRY(cullis_tracker_create((cullis_hooks[]){heap_hooks(&stage.heap)}, &game.tracker));
    RETRY(cullis_scene_add_mesh(stage.scene, &desc, &mesh));
    desc = (cullis_mesh_desc){.bounds = &cube,
                              .range = desc.range,
                              .clusters = halves,
                              .cluster_count = 2,
                              .coarser = mesh,
                              .coarser_distance = 25};
    RETRY(cullis_scene_add_mesh(stage.scene, &desc, &mesh));
    desc = (cullis_mesh_desc){wall_triangles(), .opaque = true, .range = desc.range, .clusters = halves,
                              .cluster_count = 2};
    RETRY(cullis_scene_add_mesh(stage.scene, &desc, &wall));
    game.visible = 0;
    for (uint32_t i = 0; i < CUBES; i++) {
        const matrix place = cube_place(i, -20);
        const cullis_object_desc object = {mesh, place.m, .bucket = i % 3, .flags = i % 7 ? 0 : CULLIS_OBJECT_BLENDED,
                                           .group = i % 4};
        RETRY(cullis_scene_add_object(stage.scene, &object, &game.cubes[i]));
        game.visible |= i % 2 << i;
    }
    RETRY(cullis_scene_add_object(stage.scene, &(cullis_object_desc){.mesh = wall}, NULL));
    load_region();
    load_blocks();
}

static void edit(uint32_t frame)
{
    const matrix place = cube_place(frame, -22);
    const cullis_triangles triangles = wall_triangles();
    if (frame == 1) {
        RETRY(cullis_scene_move_object(stage.scene, game.cubes[1], place.m));
        RETRY(cullis_scene_remove_object(stage.scene, game.cubes[0]));
        RETRY(cullis_scene_set_block(stage.scene, 5, 5, -40, 1));
        RETRY(cullis_view_add_occluder(stage.view, &triangles, NULL, false));
    } else if (frame == 2) {
        const cullis_object_desc changed = {
            .bounds = &(cullis_box){{0}, {1, 1, 1}}, .transform = place.m, .bucket = 9, .max_distance = 99};
        RETRY(cullis_scene_change_object(stage.scene, game.cubes[2], &changed));
        RETRY(cullis_scene_remove_region(stage.scene, game.region));
        stage.camera.width *= 4;
    } else if (frame == 3) {
        RETRY(cullis_scene_remove_chunk(stage.scene, (cullis_chunk_position){0, 0, -3}));
        load_region();
    }
}

static uint32_t bits_of(cullis_objects objects)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < objects.count; i++) {
        assert_true(objects.ids[i] < MOST_OBJECTS && !(bits >> objects.ids[i] & 1));
        bits |= 1u << objects.ids[i];
    }
    return bits;
}

static void skip_explanation(void *user UNUSED, const cullis_explanation *why UNUSED)
{
}

static void skip_line(void *user UNUSED, const float from[3] UNUSED, const float to[3] UNUSED, cullis_colour c UNUSED)
{
}

static void inspect(const cullis_frame *frame)
{
    static float distances[64 * 64];
    RETRY(cullis_frame_explain(frame, 1, &(cullis_explanation){0}));
    RETRY(cullis_frame_explain_all(frame, skip_explanation, NULL));
    RETRY(cullis_debug_lines(frame, CULLIS_LINES_ALL, &(cullis_line_drawer){.line = skip_line}));
    if (cullis_frame_get_counters(frame).method != CULLIS_METHOD_SOFTWARE)
        return;
    RETRY(cullis_debug_block_depth(frame, distances));
    RETRY(cullis_view_look_ahead(stage.view, 8, &(cullis_forecast){0}));
}

static outcome play_frame(bool inspecting)
{
    cullis_frame *frame;
    cullis_events events;
    RETRY(cullis_scene_commit(stage.scene));
    RETRY(cullis_view_cull(stage.view, &stage.camera, &frame));
    fake_next_frame(&stage.gpu);
    RETRY(cullis_frame_prepare(frame, NULL));
    RETRY(cullis_tracker_update(game.tracker, &frame, 1, &events));
    if (inspecting)
        inspect(frame);
    const cullis_frame_counters counters = finish_frame(frame);

    outcome seen = {.listed = bits_of(events.may_be_drawn),
                    .whole = !counters.direct && !counters.degraded && !counters.untested};
    for (uint32_t i = 0; i < stage.gpu.drawn_count; i++)
        seen.drawn |= 1u << stage.gpu.drawn[i].id;
    bool gpu_lists = counters.method == CULLIS_METHOD_HZB && !counters.unconditional;
    assert_int_equal(seen.listed & game.visible, game.visible);
    assert_true(counters.degraded || (gpu_lists ? stage.gpu.draw_commands : !(game.visible & ~seen.drawn)));
    return seen;
}

/* Returns whether the fault came. */
static bool play_game(size_t failing_allocation, uint32_t failing_gpu_call)
{
    fake_init(&stage.gpu);
    stage.gpu.width = stage.gpu.height = 16;
    stage.gpu.backend.capabilities.max_storage = 1 << 24;
    stage.gpu.backend.capabilities.timers = true;
    stage.gpu.backend.capabilities.direct = WAYS[game.way].direct;
    stage.gpu.fail_in = failing_gpu_call;
    stage.camera.width = 64;
    stage.drawing = WAYS[game.way].drawing;
    put_wall(-1, 0, 10);
    game.was_refused = false;
    stage.heap.allocations = stage.heap.failures = 0;
    heap_fail_nth(&stage.heap, failing_allocation);

    load();
    game.allocations_to_load = stage.heap.allocations;
    const cullis_view_desc desc = {
        WAYS[game.way].settings, stage.drawing, &stage.gpu.backend, {run_backward, NULL, 2}, CULLIS_ISA_AUTO};
    RETRY(cullis_view_create(stage.scene, &desc, &stage.view));
    bool came = false;
    for (uint32_t frame = 0; frame < COUNT_OF(game.frames); frame++) {
        if (frame == FRAMES) {
            came = stage.heap.failures || (failing_gpu_call && !stage.gpu.fail_in);
            stage.heap.fail_at = stage.gpu.fail_in = 0;
        }
        edit(frame);
        game.frames[frame] = play_frame(frame == 1);
    }
    cullis_tracker_destroy(game.tracker);
    assert_ok(tear_down(NULL));
    stage.view = NULL;
    stage.scene = NULL;
    return came;
}

static void sweep(bool on_gpu)
{
    cullis_scene_destroy(stage.scene);
    size_t faults = 0;
    for (game.way = 0; game.way < COUNT_OF(WAYS); game.way++) {
        const size_t last = COUNT_OF(game.frames) - 1;
        play_game(0, 0);
        const outcome expected = game.frames[last];
        const size_t first = game.way && !on_gpu ? game.allocations_to_load : 0; /* loading is the same each time */
        assert_true(expected.whole);
        for (size_t nth = first + 1; play_game(on_gpu ? 0 : nth, on_gpu ? (uint32_t)nth : 0); nth += STRIDE, faults++) {
            assert_memory_equal(&game.frames[last], &expected, sizeof expected);
            if (on_gpu || game.was_refused)
                continue;
            /* The call made do without, so let it find no memory from there on. */
            stage.heap.stays_full = true;
            play_game(nth, 0);
            stage.heap.stays_full = false;
            assert_memory_equal(&game.frames[last], &expected, sizeof expected);
        }
    }
    print_message("%zu faults\n", faults);
    assert_true(faults * STRIDE > 100);
}

TEST(any_one_allocation_may_fail)
{
    sweep(false);
}

TEST(any_one_call_to_the_gpu_may_fail)
{
    sweep(true);
}

TEST(a_pyramid_that_finds_no_memory_can_be_built_again)
{
    stage.gpu.backend.capabilities.max_storage = 1 << 24;
    const cullis_pyramid_desc desc = {&stage.gpu.backend, heap_hooks(&stage.heap)};
    cullis_pyramid *pyramid;
    heap_fail_nth(&stage.heap, 1);
    assert_true(ran_out(cullis_pyramid_create(&desc, &pyramid)));
    for (uint32_t nth = 1; !stage.gpu.fail_in; nth++) {
        const cullis_depth_image depth = {.image = 1};
        cullis_handle buffer = 0;
        assert_ok(cullis_pyramid_create(&desc, &pyramid));
        stage.gpu.fail_in = nth;
        if (cullis_pyramid_build(pyramid, NULL, &stage.camera, &depth, &buffer) != CULLIS_OK) {
            assert_true(!buffer && !stage.gpu.fail_in);
            assert_ok(cullis_pyramid_build(pyramid, NULL, &stage.camera, &depth, &buffer));
        }
        assert_true(buffer && fake_live_objects(&stage.gpu) == 1);
        cullis_pyramid_destroy(pyramid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(any_one_allocation_may_fail),
        WITH_FIXTURE(any_one_call_to_the_gpu_may_fail),
        WITH_FIXTURE(a_pyramid_that_finds_no_memory_can_be_built_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
