/* Edits to a block world: bad input, and memory. */
#include <math.h>

#include "support/terrain.h"

#define assert_refused(call, result, words) assert_fails_with(&terrain.heap, call, result, words)

static camera_plan near_room(void)
{
    camera_plan plan = plain_camera(64, 48);
    memcpy(plan.eye, (const double[]){8, 8, 40}, sizeof plan.eye);
    return plan;
}

/* Two rooms, at each end of three chunks of stone. */
static void plan_rooms(void)
{
    terrain_begin((terrain_plan){.chunk_counts = {1, 1, 3}});
    FILL(0, 0, 0, 16, 16, 48, STONE);
    FILL(4, 4, 4, 12, 12, 12, AIR);
    FILL(4, 4, 36, 12, 12, 44, AIR);
    PUT(4, 4, 36, GLASS);
}

TEST(bad_descriptions_are_refused)
{
    cullis_scene *scene;
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&terrain.heap)}, &scene));
    const cullis_material good = {0}, bad[] = {{.occlusion = 1.5f}, {.occlusion = NAN}, {.empty = true, .occlusion = 1},
                                               {.margin = -1},      {.margin = 17},     {.margin = NAN}};
    assert_refused(cullis_scene_set_block(scene, 0, 0, 0, 0), ORDER, "use_blocks");
    assert_refused(cullis_scene_use_blocks(scene, NULL), ARGUMENT, "desc");
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(cullis_scene_use_blocks(scene, &(cullis_blocks_desc){.materials = &bad[i], .material_count = 1}),
                       ARGUMENT, i < 3 ? "occlusion" : "margin");
    cullis_blocks_desc desc = {.materials = &good, .chunk_size = {16, 24, 16}, .threshold = NAN};
    assert_refused(cullis_scene_use_blocks(scene, &desc), ARGUMENT, "material_count");
    desc.material_count = 1;
    assert_refused(cullis_scene_use_blocks(scene, &desc), ARGUMENT, "threshold");
    desc.threshold = 0;
    assert_refused(cullis_scene_use_blocks(scene, &desc), ARGUMENT, "chunk_size");
    desc.chunk_size[1] = CULLIS_MAX_CHUNK_SIDE + 16;
    assert_refused(cullis_scene_use_blocks(scene, &desc), LIMIT, "chunk_size");
    desc.chunk_size[0] = desc.chunk_size[1] = CULLIS_MAX_CHUNK_SIDE;
    assert_refused(cullis_scene_use_blocks(scene, &desc), LIMIT, "chunk_size");
    desc.chunk_size[0] = 0;
    assert_int_equal(cullis_scene_use_blocks(NULL, &desc), CULLIS_ERROR_ARGUMENT);
    assert_ok(cullis_scene_use_blocks(scene, &desc));
    assert_refused(cullis_scene_use_blocks(scene, &desc), ORDER, "already");
    cullis_scene_destroy(scene);
}

static void refuse_bad_blocks(cullis_scene *scene, cullis_chunk_position position)
{
    static uint8_t ids[16 * 16 * 16] = {STONE, [16 * 16 * 16 - 1] = BLOCK_ID_COUNT};
    assert_refused(cullis_scene_set_chunk(scene, position, NULL, NULL), ARGUMENT, "blocks");
    assert_refused(cullis_scene_set_chunk(scene, position, &(cullis_chunk_blocks){.ids = ids}, NULL), ARGUMENT, "id");
    assert_refused(cullis_scene_set_chunk(scene, position, &(cullis_chunk_blocks){.ids = ids, .id_size = 3}, NULL),
                   ARGUMENT, "id_size");
    assert_refused(cullis_scene_set_chunk(scene, position, &(cullis_chunk_blocks){.fill = UINT32_MAX}, NULL), ARGUMENT,
                   "material_count");
}

TEST(bad_edits_are_refused_and_change_nothing)
{
    plan_rooms();
    terrain_load_all();
    cullis_scene *scene = terrain.scene;
    const terrain_chunk *middle = &terrain.chunks[1];
    const cullis_chunk_position here = middle->position, absent = {0, 0, 3}, far = {0, INT32_MIN, 0};
    const uint64_t version = cullis_scene_blocks_version(scene);
    refuse_bad_blocks(scene, here);
    refuse_bad_blocks(scene, absent);
    assert_refused(cullis_scene_set_chunk(scene, far, &(cullis_chunk_blocks){0}, NULL), LIMIT, "position");
    assert_refused(cullis_scene_set_block(scene, CULLIS_MAX_BLOCK_COORDINATE, 0, 0, AIR), LIMIT, "position");
    assert_refused(cullis_scene_set_block(scene, -1, 0, 0, AIR), ARGUMENT, "not loaded");
    assert_refused(cullis_scene_set_block(scene, 8, 8, 20, BANNER), ARGUMENT, "material_count");
    assert_refused(cullis_scene_remove_chunk(scene, absent), ARGUMENT, "not loaded");
    assert_refused(cullis_scene_set_chunk_meshed(scene, absent, version, NULL), ARGUMENT, "not loaded");
    assert_refused(cullis_scene_set_chunk_meshed(scene, here, version + 1, NULL), ARGUMENT, "version");
    assert_refused(cullis_scene_set_chunk_meshed(scene, here, version - 1, NULL), ORDER, "older");
    assert_refused(cullis_scene_set_chunk_meshed(scene, here, version, &(cullis_object_desc){.margin = 1}), ARGUMENT,
                   "drawn_as");
    assert_refused(cullis_scene_set_chunk_meshed(scene, here, version, &(cullis_object_desc){.mesh = {3, 1}}), ARGUMENT,
                   "mesh");
    assert_refused(cullis_scene_remove_object(scene, middle->object), ARGUMENT, "chunk");
    assert_refused(cullis_scene_move_object(scene, middle->object, (const float[16]){[15] = 1}), ARGUMENT, "chunk");
    assert_refused(cullis_scene_change_object(scene, middle->object, &(cullis_object_desc){0}), ARGUMENT, "chunk");
    assert_int_equal(cullis_scene_set_block(NULL, 0, 0, 0, AIR), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_scene_remove_chunk(NULL, here), CULLIS_ERROR_ARGUMENT);

    assert_true(cullis_scene_blocks_version(scene) == version);
    const camera_plan plan = near_room();
    terrain_look(&plan);
    cullis_frame *frame = terrain_cull(terrain.views[PROJECTED], &plan, terrain.kept[PROJECTED]);
    assert_int_equal(cullis_frame_get_counters(frame).objects, 3);
    assert_int_equal(cullis_frame_get_counters(frame).kept, 1);
    cullis_frame_release(frame);
}

/* A call that finds no memory has changed nothing, so it is made again. */
#define INSIST(call)                                                                                                   \
    do {                                                                                                               \
        cullis_result result = call;                                                                                   \
        assert_true(result == CULLIS_OK || (result == CULLIS_ERROR_MEMORY && (call) == CULLIS_OK));                    \
    } while (0)

/* Returns whether the chunk at the origin is kept. */
static bool commit_and_cull(cullis_scene *scene, cullis_view *view)
{
    const camera_plan plan = near_room();
    const cullis_camera camera = make_camera(&plan);
    cullis_frame *frame = NULL;
    INSIST(cullis_scene_commit(scene));
    INSIST(cullis_view_cull(view, &camera, &frame));
    const cullis_objects list = cullis_frame_objects(frame);
    bool kept = false;
    for (uint32_t i = 0; i < list.count; i++)
        kept |= list.ids[i] == 0;
    cullis_frame_release(frame);
    return kept;
}

/* Returns whether the far room was hidden before the tunnel was dug. */
static bool load_build_and_dig(cullis_scene *scene, cullis_view *view, const uint8_t *ids)
{
    for (int32_t z = 0; z < 3; z++) {
        const cullis_chunk_blocks blocks = {.ids = ids + (size_t)z * 16 * 16, .strides = {1, (size_t)16 * 48, 16}};
        INSIST(cullis_scene_set_chunk(scene, (cullis_chunk_position){0, 0, z}, &blocks, NULL));
    }
    for (int32_t y = 1; y < 3; y++)
        INSIST(cullis_scene_set_chunk(scene, (cullis_chunk_position){0, y, 0}, &(cullis_chunk_blocks){0}, NULL));
    for (int32_t z = 0; z < 3; z++)
        INSIST(cullis_scene_set_chunk_meshed(scene, (cullis_chunk_position){0, 0, z},
                                             cullis_scene_blocks_version(scene), &(cullis_object_desc){.bucket = 1}));
    bool hidden = !commit_and_cull(scene, view);
    INSIST(cullis_scene_set_block(scene, 0, 16, 0, STONE));
    INSIST(cullis_scene_remove_chunk(scene, (cullis_chunk_position){0, 2, 0}));
    for (int32_t z = 12; z < 36; z++)
        INSIST(cullis_scene_set_block(scene, 8, 8, z, AIR));
    assert_true(commit_and_cull(scene, view));
    INSIST(cullis_scene_set_chunk(scene, (cullis_chunk_position){0, 0, 0}, &(cullis_chunk_blocks){.ids = ids}, NULL));
    return hidden; /* with that edit left waiting */
}

TEST(every_allocation_may_fail)
{
    static const cullis_material materials[] = {[AIR] = {.empty = true}, [STONE] = {.occlusion = 1}, [GLASS] = {0}};
    static uint8_t ids[16 * 48 * 16];
    plan_rooms();
    for (int32_t i = 0; i < (int32_t)sizeof ids; i++)
        ids[i] = (uint8_t)block_at(i % 16, i / 16 / 48, i / 16 % 48);
    for (size_t nth = 1, failures = 1; failures; nth++) {
        test_heap heap = {0};
        cullis_scene *scene;
        cullis_view *view;
        assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&heap)}, &scene));
        assert_ok(cullis_view_create(scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, &view));
        heap_fail_nth(&heap, nth);
        INSIST(cullis_scene_use_blocks(scene, &(cullis_blocks_desc){.materials = materials, .material_count = 3}));
        assert_true(load_build_and_dig(scene, view, ids) || heap.failures);
        cullis_view_destroy(view);
        cullis_scene_destroy(scene);
        assert_int_equal(heap.live_blocks, 0);
        failures = heap.failures;
    }
}

TEST(a_section_that_finds_no_memory_hides_nothing)
{
    enum { LAYERS = 80 };
    terrain_begin((terrain_plan){.chunk_counts = {1, LAYERS, 3}});
    FILL(0, 0, 0, 16, 16 * LAYERS, 48, STONE);
    FILL(4, 4, 4, 12, 12, 16, AIR);
    FILL(4, 4, 32, 12, 12, 44, AIR);
    PUT(2, 2, 20, AIR);
    terrain_load_all();
    const camera_plan plan = near_room();
    terrain_look(&plan);
    /* Use up the spare masks. */
    for (int32_t y = 16; y < 16 * LAYERS; y += 16)
        PUT(8, y + 8, 8, GLASS);
    terrain_look(&plan);
    assert_false(terrain.kept[PROPAGATED][0]);

    PUT(2, 2, 20, STONE);
    heap_fail_nth(&terrain.heap, 1);
    assert_ok(cullis_scene_commit(terrain.scene));
    assert_int_equal(terrain.heap.failures, 1);
    FILL(7, 7, 16, 9, 9, 32, AIR);
    terrain_mesh_all();
    terrain_look(&plan);
    assert_true(terrain.seen[0]);
}

TEST(a_warm_frame_allocates_nothing_while_digging_and_building)
{
    uint32_t dice[1] = {1};
    terrain_begin((terrain_plan){.chunk_counts = {3, 2, 3}});
    terrain_generate(dice);
    terrain_load_all();
    camera_plan plan = near_room();
    plan.eye[1] = 31;
    terrain_look(&plan);
    const size_t allocations = terrain.heap.allocations;
    for (int frame = 0; frame < 100; frame++) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = (int32_t)random_below(dice, (uint32_t)terrain.size[axis]);
        PUT(at[0], at[1], at[2], (block_id)random_below(dice, BANNER));
        if (one_in(dice, 2))
            mesh_chunk(chunk_at(at[0], at[1], at[2]));
        turn_camera(&plan, 7 * frame);
        terrain_look(&plan);
    }
    assert_int_equal(terrain.heap.allocations, allocations);
}

TEST(streaming_does_not_grow_the_scene)
{
    plan_rooms();
    size_t blocks = 0;
    for (int round = 0; round < 100; round++) {
        terrain_load_all();
        assert_ok(cullis_scene_commit(terrain.scene));
        for (int i = 0; i < 3; i++)
            unload_chunk(&terrain.chunks[i]);
        if (round % 2)
            assert_ok(cullis_scene_commit(terrain.scene));
        blocks = round == 79 ? terrain.heap.live_blocks : blocks;
    }
    assert_int_equal(terrain.heap.live_blocks, blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(bad_descriptions_are_refused),
        WITH_FIXTURE(bad_edits_are_refused_and_change_nothing),
        WITH_FIXTURE(every_allocation_may_fail),
        WITH_FIXTURE(a_section_that_finds_no_memory_hides_nothing),
        WITH_FIXTURE(a_warm_frame_allocates_nothing_while_digging_and_building),
        WITH_FIXTURE(streaming_does_not_grow_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
