/* The scene and the culling side of a view when memory runs out, and once they are warm. */
#include "support/jobs.h"
#include "support/yard.h"

enum { CUBES = 400, WIDTH = 320, HEIGHT = 40 };

static test_mesh wall;
static cullis_scene *scene;
static cullis_view *view;
static cullis_object_id cubes[CUBES];

static bool ran_out(cullis_result result)
{
    if (result != CULLIS_OK)
        assert_refused(result, MEMORY, "memory");
    return result != CULLIS_OK;
}

/* Only one allocation fails, so the second try must do. */
#define RETRY(call) assert_false(ran_out(call) && ran_out(call))

/* Even cubes are on the left, behind the wall. */
static matrix cube_place(uint32_t cube, uint32_t turn)
{
    float x = 2 + (float)((cube * 7 + turn * 31) % 101) / 8;
    return translation(cube % 2 ? x : -x, 0, -20 - (float)((cube + turn) % 13));
}

static void add_cubes(uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const matrix place = cube_place(i, 0);
        const cullis_object_desc desc = {.bounds = &(cullis_box){{0, 0, 0}, {0.5f, 0.5f, 0.5f}}, .transform = place.m};
        RETRY(cullis_scene_add_object(scene, &desc, &cubes[i]));
    }
}

static void move_cubes(uint32_t turn)
{
    for (uint32_t i = 0; i < CUBES; i++) {
        const matrix place = cube_place(i, turn);
        RETRY(cullis_scene_move_object(scene, cubes[i], place.m));
    }
}

static uint32_t kept_count(const cullis_camera *camera, uint32_t *odd_cubes)
{
    cullis_frame *frame;
    RETRY(cullis_view_cull(view, camera, &frame));
    const cullis_objects list = cullis_frame_objects(frame);
    *odd_cubes = 0;
    for (uint32_t i = 0; i < list.count; i++)
        *odd_cubes += list.ids[i] && list.ids[i] % 2 == 0;
    cullis_frame_release(frame);
    return list.count;
}

/* A commit that fails leaves the scene as it was. One that succeeds short of memory may keep more than it need. */
static void commit_and_check(uint32_t cube_count, uint32_t sample_count)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.sample_count = sample_count;
    const cullis_camera camera = make_camera(&plan);
    uint32_t odd_cubes, before = kept_count(&camera, &odd_cubes);
    if (ran_out(cullis_scene_commit(scene))) {
        assert_int_equal(kept_count(&camera, &odd_cubes), before);
        assert_ok(cullis_scene_commit(scene));
    }
    uint32_t kept = kept_count(&camera, &odd_cubes);
    assert_int_equal(odd_cubes, cube_count / 2);
    assert_in_range(kept - odd_cubes, 1, 1 + yard.heap.failures);
}

/* Loads a few, adds more than the tree has room for a few at a time, and moves them all. */
static void build(void)
{
    const cullis_view_desc view_desc = {.jobs = {run_backward, NULL, 3}};
    clear_mesh(&wall);
    append_wall(&wall, -20, 0, -20, 20, -10, 24);
    cullis_mesh_id mesh;
    RETRY(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&yard.heap)}, &scene));
    RETRY(cullis_view_create(scene, &view_desc, &view));
    RETRY(cullis_scene_add_mesh(scene, &(cullis_mesh_desc){.triangles = mesh_triangles(&wall), .opaque = true}, &mesh));
    RETRY(cullis_scene_add_object(scene, &(cullis_object_desc){.mesh = mesh}, NULL));
    for (uint32_t count = 0, next = 25; count < CUBES; count = next, next *= 2) {
        add_cubes(count, next);
        commit_and_check(next, 1);
    }
    move_cubes(1);
    commit_and_check(CUBES, 2);
}

static void add_deforming_occluder(void)
{
    const cullis_triangles triangles = mesh_triangles(&wall);
    RETRY(cullis_view_add_occluder(view, &triangles, NULL, false));
}

static void destroy(void)
{
    cullis_view_destroy(view);
    cullis_scene_destroy(scene);
}

TEST(any_one_allocation_can_fail)
{
    size_t n = 0, blocks = yard.heap.live_blocks;
    do {
        yard.heap.failures = 0;
        heap_fail_nth(&yard.heap, ++n);
        build();
        add_deforming_occluder();
        destroy();
        assert_int_equal(yard.heap.live_blocks, blocks);
    } while (yard.heap.failures);
    assert_true(n > 40);
}

TEST(frames_allocate_nothing_once_warm)
{
    build();
    size_t allocations = 0;
    for (uint32_t turn = 2; turn < 60; turn++) {
        if (turn == 4)
            allocations = yard.heap.allocations;
        const cullis_view_settings settings = {.effort = turn % 2 ? 64 : 1};
        assert_ok(cullis_view_configure(view, &settings));
        move_cubes(turn);
        add_deforming_occluder();
        commit_and_check(CUBES, 1 + turn % 2);

        assert_ok(cullis_scene_remove_object(scene, cubes[turn]));
        assert_ok(cullis_scene_commit(scene));
        add_cubes(turn, turn + 1);
        assert_ok(cullis_scene_commit(scene));
    }
    assert_int_equal(yard.heap.allocations, allocations);
    destroy();
}

enum { SLOTS = 4, REGION_CUBES = 40 };

/* A room with a window, and a row of cubes that shows through it. The rooms stand side by side, 100 ahead. */
static void load_region(cullis_region_id *region, uint32_t slot, cullis_mesh_id mesh)
{
    static const float window[] = {-5, -5, 5, 5, -5, 5, 5, 5, 5, -5, 5, 5};
    const cullis_region_desc desc = {{12.0 * slot, 0, -100}, &(cullis_box){{-5, -5, -5}, {5, 5, 5}}};
    cullis_portal_desc portal = {.opening = {window, 4}};
    if (!region->generation)
        RETRY(cullis_scene_add_region(scene, &desc, region));
    portal.region = *region;
    RETRY(cullis_scene_add_cell(scene, &(cullis_cell_desc){*desc.bounds, NULL, *region}, portal.cells));
    RETRY(cullis_scene_add_portal(scene, &portal, NULL));
    for (uint32_t i = 0; i < REGION_CUBES; i++) {
        const matrix place = translation((float)i / 50 - 2, 0, 0);
        const cullis_object_desc cube = {.mesh = mesh, .transform = place.m, .region = *region, .layers = 1 + i % 2};
        RETRY(cullis_scene_add_object(scene, &cube, NULL));
    }
}

/* Each frame unloads one region and loads another. Returns how many allocations came after the first `warm` frames. */
static size_t stream(uint32_t warm, uint32_t frame_count)
{
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    const cullis_camera camera = make_camera(&plan);
    cullis_region_id regions[SLOTS] = {{0}};
    cullis_mesh_desc lod = {.bounds = &(cullis_box){{0, 0, 0}, {1, 1, 1}}};
    cullis_mesh_id mesh;
    RETRY(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&yard.heap)}, &scene));
    RETRY(cullis_view_create(scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, &view));
    RETRY(cullis_scene_add_mesh(scene, &lod, &mesh));
    lod = (cullis_mesh_desc){.bounds = lod.bounds, .coarser = mesh, .coarser_distance = 50};
    RETRY(cullis_scene_add_mesh(scene, &lod, &mesh));
    size_t allocations = 0;
    for (uint32_t frame = 0, odd_cubes; frame < frame_count; frame++) {
        allocations = frame == warm ? yard.heap.allocations : allocations;
        cullis_region_id *old = &regions[(frame + 1) % SLOTS];
        if (old->generation && frame % 3) {
            RETRY(cullis_scene_unload_region(scene, *old));
        } else if (old->generation) {
            RETRY(cullis_scene_remove_region(scene, *old));
            *old = (cullis_region_id){0};
        }
        load_region(&regions[frame % SLOTS], frame % SLOTS, mesh);
        RETRY(cullis_scene_commit(scene));
        assert_int_equal(kept_count(&camera, &odd_cubes), REGION_CUBES * (frame < SLOTS - 1 ? frame + 1 : SLOTS - 1));
        cullis_forecast forecast;
        RETRY(cullis_view_look_ahead(view, 10, &forecast));
    }
    allocations = yard.heap.allocations - allocations;
    destroy();
    return allocations;
}

TEST(any_one_allocation_of_streaming_can_fail)
{
    size_t n = 0, blocks = yard.heap.live_blocks;
    do {
        yard.heap.failures = 0;
        heap_fail_nth(&yard.heap, ++n);
        stream(0, SLOTS + 1);
        assert_int_equal(yard.heap.live_blocks, blocks);
    } while (yard.heap.failures);
    assert_true(n > 60);
}

TEST(steady_streaming_stops_allocating)
{
    assert_int_equal(stream(4 * SLOTS, 200), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(any_one_allocation_can_fail),
        WITH_FIXTURE(frames_allocate_nothing_once_warm),
        WITH_FIXTURE(any_one_allocation_of_streaming_can_fail),
        WITH_FIXTURE(steady_streaming_stops_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
