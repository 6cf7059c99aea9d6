/* Each limit can be reached, and what is past it is refused before anything is allocated or read. */
#include <math.h>

#include "scene/scene.h"
#include "view/stage.h"

enum { MOST_BYTES = 64 << 20 };

static const cullis_box UNIT = {{0, 0, 0}, {1, 1, 1}};
static const float DOOR[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

#define assert_over_limit(call, words)                                                                                 \
    do {                                                                                                               \
        size_t allocations = stage.heap.allocations;                                                                   \
        assert_fails_with(&stage.heap, call, LIMIT, words);                                                            \
        assert_int_equal(stage.heap.allocations, allocations);                                                         \
    } while (0)

/* For a pool that claims to have given out so many ids. With one fewer, only memory stands in the way. */
#define assert_pool_holds(pool, most, call)                                                                            \
    do {                                                                                                               \
        const uint32_t count = (pool).count;                                                                           \
        (pool).count = most;                                                                                           \
        assert_over_limit(call, #most);                                                                                \
        (pool).count--;                                                                                                \
        heap_fail_nth(&stage.heap, 1);                                                                                 \
        assert_fails_with(&stage.heap, call, MEMORY, "memory");                                                        \
        (pool).count = count;                                                                                          \
        assert_ok(call);                                                                                               \
    } while (0)

TEST(a_scene_that_is_full_takes_no_more)
{
    cullis_scene *scene = stage.scene;
    cullis_mesh_id mesh;
    cullis_region_id region;
    cullis_portal_desc portal = {.opening = {DOOR, 3}};
    assert_pool_holds(scene->object_ids, CULLIS_MAX_OBJECTS,
                      cullis_scene_add_object(scene, &(cullis_object_desc){.bounds = &UNIT}, NULL));
    assert_pool_holds(scene->mesh_ids, CULLIS_MAX_MESHES,
                      cullis_scene_add_mesh(scene, &(cullis_mesh_desc){.bounds = &UNIT}, &mesh));
    assert_pool_holds(scene->region_ids, CULLIS_MAX_REGIONS,
                      cullis_scene_add_region(scene, &(cullis_region_desc){0}, &region));
    assert_pool_holds(scene->cells.cell_ids, CULLIS_MAX_CELLS,
                      cullis_scene_add_cell(scene, &(cullis_cell_desc){.bounds = UNIT}, portal.cells));
    assert_pool_holds(scene->cells.portal_ids, CULLIS_MAX_PORTALS, cullis_scene_add_portal(scene, &portal, NULL));
}

/* The arrays are far shorter than is claimed. */
TEST(counts_past_their_limits_are_refused_unread)
{
    cullis_scene *scene = stage.scene;
    cullis_mesh_id mesh;
    for (uint32_t past = 1; past; past <<= 31) {
        const cullis_triangles triangles = {DOOR, 3, .triangle_count = CULLIS_MAX_TRIANGLES + past};
        const cullis_mesh_desc clustered = {
            .bounds = &UNIT, .clusters = &(cullis_cluster){0}, .cluster_count = CULLIS_MAX_CLUSTERS + past};
        const cullis_blocks_desc blocks = {.materials = &(cullis_material){0},
                                           .material_count = CULLIS_MAX_MATERIALS + past};
        cullis_camera camera = stage.camera;
        camera.sample_positions = (const float[]){0, 0};
        camera.sample_count = CULLIS_MAX_SAMPLES + past;
        assert_over_limit(cullis_scene_add_mesh(scene, &(cullis_mesh_desc){.triangles = triangles}, &mesh), "triangle");
        assert_over_limit(cullis_scene_add_mesh(scene, &clustered, &mesh), "cluster_count");
        assert_over_limit(cullis_scene_use_blocks(scene, &blocks), "material_count");
        assert_over_limit(
            cullis_scene_add_portal(scene, &(cullis_portal_desc){.opening = {DOOR, CULLIS_MAX_CORNERS + past}}, NULL),
            "corner_count");
        open_view(CULLIS_METHOD_SOFTWARE, CULLIS_DRAWING_NONE);
        assert_over_limit(cullis_view_cull(stage.view, &camera, &(cullis_frame *){NULL}), "sample_count");
    }
}

TEST(chunk_sizes_whose_product_wraps_are_refused)
{
    static const uint32_t SIZES[][3] = {{4096, 4096, 256}, {1 << 16, 1 << 16, 16}, {1u << 31, 1u << 31, 16}};
    cullis_blocks_desc desc = {.materials = &(cullis_material){0}, .material_count = 1};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        memcpy(desc.chunk_size, SIZES[i], sizeof desc.chunk_size);
        assert_over_limit(cullis_scene_use_blocks(stage.scene, &desc), "chunk_size");
    }
}

TEST(a_size_that_overflows_never_reaches_the_allocator)
{
    const cullis_hooks hooks = heap_hooks(&stage.heap);
    const size_t allocations = stage.heap.allocations;
    assert_null(cullis_allocate(&hooks, SIZE_MAX / 64 + 2, 64));
    assert_null(cullis_allocate(&hooks, SIZE_MAX - 8, 1));
    assert_int_equal(stage.heap.allocations, allocations);
}

TEST(the_longest_viewport_is_culled_and_the_largest_needs_only_memory)
{
    stage.heap.most_bytes = MOST_BYTES;
    add_cube(0, 0, -5);
    open_view(CULLIS_METHOD_SOFTWARE, CULLIS_DRAWING_PER_OBJECT);
    for (int tall = 0; tall < 2; tall++) {
        stage.camera.width = tall ? 16 : CULLIS_MAX_VIEWPORT;
        stage.camera.height = tall ? CULLIS_MAX_VIEWPORT : 16;
        assert_int_equal(play(1).kept, 1);
    }
    cullis_frame *frame;
    stage.camera.width = CULLIS_MAX_VIEWPORT + 1;
    assert_over_limit(cullis_view_cull(stage.view, &stage.camera, &frame), "camera.width");
    stage.camera.width--;
    stage.heap.most_bytes = stage.heap.live_bytes;
    assert_fails_with(&stage.heap, cullis_view_cull(stage.view, &stage.camera, &frame), MEMORY, "memory");
}

TEST(the_last_bucket_is_drawn)
{
    stage.heap.most_bytes = MOST_BYTES;
    add_object((cullis_object_desc){.bucket = CULLIS_MAX_BUCKETS - 1}, 0, 0, -5);
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INDIRECT);
    play(1);
    assert_drawn(0);
}

TEST(a_scene_has_as_many_views_as_memory_allows)
{
    enum { VIEWS = 500 };
    static cullis_view *views[VIEWS];
    stage.heap.most_bytes = MOST_BYTES;
    add_cube(0, 0, -5);
    assert_ok(cullis_scene_commit(stage.scene));
    for (int i = 0; i < VIEWS; i++) {
        cullis_frame *frame;
        assert_ok(cullis_view_create(stage.scene, NULL, &views[i]));
        for (int held = 0; held < CULLIS_MAX_FRAMES; held++)
            assert_ok(cullis_view_cull(views[i], &stage.camera, &frame));
        assert_int_equal(cullis_frame_objects(frame).count, 1);
        assert_fails_with(&stage.heap, cullis_view_cull(views[i], &stage.camera, &frame), BUSY, "CULLIS_MAX_FRAMES");
    }
    for (int i = 0; i < VIEWS; i++)
        cullis_view_destroy(views[i]);
}

/* Two doors part each room from the next, so a walk that followed every path would never end. */
TEST(portals_have_no_greatest_depth)
{
    enum { ROOMS = 5000 };
    stage.heap.most_bytes = MOST_BYTES;
    cullis_camera_perspective(&stage.camera, 1, 0.1f, INFINITY);
    cullis_portal_id last_doors[2];
    cullis_portal_desc portal = {0};
    for (int room = 0; room < ROOMS; room++) {
        const float z = 2 - 4 * (float)room;
        portal.cells[0] = portal.cells[1];
        assert_ok(cullis_scene_add_cell(stage.scene, &(cullis_cell_desc){.bounds = {{-2, -2, z - 4}, {2, 2, z}}},
                                        &portal.cells[1]));
        for (int side = 0; room && side < 2; side++) {
            const float x = (float)side - 1, door[] = {x, -1, z, x + 1, -1, z, x + 1, 1, z, x, 1, z};
            portal.opening = (cullis_polygon){door, 4};
            assert_ok(cullis_scene_add_portal(stage.scene, &portal, &last_doors[side]));
        }
    }
    add_cube(0, 0, 4 - 4 * ROOMS);
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_PER_OBJECT);
    assert_int_equal(play(1).cells, ROOMS);
    assert_drawn(0);
    for (int side = 0; side < 2; side++)
        assert_ok(cullis_scene_set_portal_open(stage.scene, last_doors[side], false));
    assert_int_equal(play(1).cells, ROOMS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_scene_that_is_full_takes_no_more),
        WITH_FIXTURE(counts_past_their_limits_are_refused_unread),
        WITH_FIXTURE(chunk_sizes_whose_product_wraps_are_refused),
        WITH_FIXTURE(a_size_that_overflows_never_reaches_the_allocator),
        WITH_FIXTURE(the_longest_viewport_is_culled_and_the_largest_needs_only_memory),
        WITH_FIXTURE(the_last_bucket_is_drawn),
        WITH_FIXTURE(a_scene_has_as_many_views_as_memory_allows),
        WITH_FIXTURE(portals_have_no_greatest_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
