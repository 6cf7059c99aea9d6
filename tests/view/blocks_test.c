/* Block worlds built by hand. Every look is checked against the ray walk too. */
#include <math.h>

#include "support/meshes.h"
#include "support/terrain.h"

static uint32_t object_at(int32_t x, int32_t y, int32_t z)
{
    return chunk_at(x, y, z)->object.index;
}

#define assert_shows(object) assert_true(terrain.seen[object])
#define assert_walled_off(object) assert_false(terrain.kept[PROPAGATED][object] || terrain.kept[PROJECTED][object])
#define assert_occluded(object) assert_true(terrain.kept[PROPAGATED][object] && !terrain.kept[PROJECTED][object])

/* It looks along z. */
static camera_plan eye_at(double x, double y, double z)
{
    camera_plan plan = plain_camera(128, 96);
    memcpy(plan.eye, (const double[]){x, y, z}, sizeof plan.eye);
    plan.forward[2] = 1;
    return plan;
}

static void look_from(double x, double y, double z)
{
    const camera_plan plan = eye_at(x, y, z);
    terrain_look(&plan);
}

/* Five chunks of stone in a row, with a room in the first and in the last, and `between` from one to the other. */
static void plan_rooms(terrain_plan plan, block_id between)
{
    memcpy(plan.chunk_counts, (const int32_t[]){1, 1, 5}, sizeof plan.chunk_counts);
    terrain_begin(plan);
    FILL(0, 0, 0, 16, 16, 80, STONE);
    FILL(4, 4, 4, 12, 12, 76, AIR);
    FILL(4, 4, 12, 12, 12, 68, between);
}

static void build_rooms(block_id between)
{
    plan_rooms((terrain_plan){0}, between);
    terrain_load_all();
}

static uint32_t far_room(void)
{
    return object_at(8, 8, 72);
}

static void look_from_near_room(void)
{
    look_from(8, 8, 8);
}

/* One tunnel into the chunk at (1, 0, 1) comes from low x and the other from low z. Just one goes on. */
TEST(case_32_a_chunk_is_entered_through_two_faces_and_one_leads_on)
{
    for (int through = 0; through < 2; through++) {
        terrain_begin((terrain_plan){.chunk_counts = {3, 1, 3}});
        FILL(0, 0, 0, 48, 16, 48, STONE);
        FILL(1, 4, 1, 15, 12, 15, AIR);
        for (int32_t along = 8; along < 40; along++) {
            int32_t x = through ? along : along * 3 / 5, z = through ? along * 3 / 5 : along;
            FILL(x - 1, 6, z - 1, x + 2, 10, z + 2, AIR);
        }
        /* The dead end runs higher up. */
        FILL(10, 11, 10, through ? 12 : 20, 13, through ? 20 : 12, AIR);
        FILL(through ? 10 : 18, 11, through ? 18 : 10, 20, 13, 20, AIR);
        terrain_load_all();
        camera_plan plan = eye_at(through ? 5 : 3, 8, through ? 3 : 5);
        plan.forward[0] = 1;
        terrain_look(&plan);
        assert_shows(through ? object_at(40, 8, 24) : object_at(24, 8, 40));
        assert_walled_off(object_at(40, 8, 40));
    }
}

TEST(case_33_a_tunnel_is_open_while_its_mesh_is_late)
{
    build_rooms(STONE);
    look_from_near_room();
    assert_walled_off(far_room());
    FILL(7, 7, 12, 9, 9, 68, AIR);
    for (int frame = 0; frame < 5; frame++) {
        look_from_near_room();
        assert_true(terrain.kept[PROPAGATED][far_room()] && terrain.kept[PROJECTED][far_room()]);
        mesh_chunk(&terrain.chunks[frame]);
    }
    look_from_near_room();
    assert_shows(far_room());
}

TEST(case_33_a_chunk_that_is_not_loaded_is_open)
{
    build_rooms(AIR);
    FILL(4, 4, 34, 12, 12, 46, STONE);
    terrain_mesh_all();
    look_from_near_room();
    assert_walled_off(far_room());
    unload_chunk(chunk_at(8, 8, 40));
    look_from_near_room();
    assert_shows(far_room());
}

TEST(case_34_the_eye_is_outside_the_world_on_a_border_or_in_rock)
{
    terrain_begin((terrain_plan){.chunk_counts = {4, 2, 3}, .first_chunk = {-2, -1, -1}});
    FILL(0, 0, 0, 64, 20, 48, STONE);
    FILL(20, 4, 30, 50, 9, 40, AIR);
    terrain_load_all();
    const double xs[] = {32, 31.999, 48}, ys[] = {-40, 0, 10, 22, 32, 90}; /* the world's x is 32 less */
    for (size_t i = 0; i < COUNT_OF(xs) * COUNT_OF(ys); i++) {
        camera_plan plan = eye_at(xs[i % 3], ys[i / 3], 16);
        plan.forward[1] = (8 - plan.eye[1]) / 20;
        terrain_look(&plan);
        assert_shows(plan.eye[1] < 20 ? object_at(40, 8, 34) : object_at(40, 19, 20));
    }
}

TEST(case_35_a_block_does_not_hide_its_column)
{
    terrain_begin((terrain_plan){.chunk_counts = {1, 1, 3}, .first_chunk = {0, 0, -1}});
    PUT(6, 0, 16, STONE);
    PUT(6, 0, 26, STONE);
    PUT(6, 0, 42, STONE); /* as far again, so that it has a chunk to itself */
    terrain_load_all();
    uint32_t second = terrain_add_mob((cullis_box){{5.99f, 0, 25.99f}, {7, 1, 27}});
    terrain_configure((cullis_view_settings){.effort = 64});
    camera_plan plan = eye_at(0.5, 0.5, 13);
    plan.forward[0] = 0.8;
    terrain_look(&plan);
    assert_shows(second);
    assert_shows(object_at(6, 0, 42));
}

TEST(nothing_is_hidden_behind_any_depth_of_what_is_seen_through)
{
    for (block_id id = GLASS; id <= ICE; id++) {
        build_rooms(id);
        look_from_near_room();
        assert_shows(far_room());
    }
}

TEST(a_material_occludes_from_the_threshold_on)
{
    const float thresholds[] = {0.81f, 0.8f, 0.01f};
    for (size_t i = 0; i < 2 * COUNT_OF(thresholds); i++) {
        plan_rooms((terrain_plan){.threshold = thresholds[i / 2]}, i % 2 ? GLASS : ICE);
        terrain_load_all();
        assert_ok(cullis_scene_commit(terrain.scene));
        const camera_plan plan = eye_at(8, 8, 8);
        for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++) {
            cullis_frame_release(terrain_cull(terrain.views[stage], &plan, terrain.kept[stage]));
            assert_int_equal(terrain.kept[stage][far_room()], i < 2 || i % 2);
        }
    }
}

TEST(a_model_that_sticks_out_is_kept_where_its_block_is_not)
{
    for (block_id id = GLASS; id <= BANNER; id += BANNER - GLASS) {
        terrain_begin((terrain_plan){.chunk_counts = {2, 1, 3}, .banners = true});
        FILL(0, 0, 0, 32, 16, 48, STONE);
        FILL(2, 2, 2, 14, 14, 30, AIR);
        PUT(8, 8, 32, id); /* behind two blocks of stone */
        PUT(16, 8, 8, id); /* likewise, and beside a narrow frustum */
        terrain_load_all();
        camera_plan plan = eye_at(13.5, 8, 4);
        plan.half_size[0] = 0.01;
        terrain_look(&plan);
        assert_int_equal(terrain.kept[PROJECTED][object_at(16, 8, 8)], id == BANNER);
        look_from_near_room();
        assert_int_equal(terrain.kept[PROJECTED][object_at(8, 8, 32)], id == BANNER);
    }
}

TEST(placed_blocks_hide_nothing_until_that_version_is_meshed)
{
    build_rooms(AIR);
    terrain_chunk *middle = chunk_at(8, 8, 40);
    FILL(4, 4, 40, 8, 12, 41, STONE);
    start_mesh(middle);
    FILL(8, 4, 40, 12, 12, 41, STONE);
    look_from_near_room();
    assert_shows(far_room());
    finish_mesh(middle, NULL);
    look_from_near_room();
    assert_shows(far_room());
    mesh_chunk(middle);
    look_from_near_room();
    assert_walled_off(far_room());
}

TEST(a_new_chunk_hides_nothing_until_it_is_meshed)
{
    build_rooms(AIR);
    terrain_chunk *middle = chunk_at(8, 8, 40);
    unload_chunk(middle);
    FILL(4, 4, 34, 12, 12, 46, STONE);
    load_chunk(middle, NULL);
    look_from_near_room();
    assert_shows(far_room());
    terrain_mesh_all();
    look_from_near_room();
    assert_walled_off(far_room());
}

TEST(an_eye_in_a_block_that_only_the_old_mesh_has_sees_through_rock)
{
    build_rooms(STONE);
    PUT(8, 8, 12, AIR);
    look_from(8.5, 8.5, 12.5);
    assert_shows(far_room());
    terrain_mesh_all();
    look_from(8.5, 8.5, 12.5);
    assert_walled_off(far_room());
}

TEST(a_tunnel_meshed_on_one_side_of_a_seam_opens_into_rock)
{
    build_rooms(STONE);
    FILL(7, 7, 12, 9, 9, 18, AIR);
    mesh_chunk(chunk_at(8, 8, 8));
    look_from_near_room();
    assert_shows(far_room());
    mesh_chunk(chunk_at(8, 8, 16));
    look_from_near_room();
    assert_walled_off(far_room());
}

TEST(a_mesh_shows_blocks_that_came_and_went_between_commits)
{
    for (block_id id = STONE; id <= GLASS; id++) {
        terrain_begin((terrain_plan){.chunk_counts = {1, 1, 1}});
        terrain_load_all();
        PUT(8, 8, 12, id);
        mesh_chunk(terrain.chunks);
        PUT(8, 8, 12, AIR);
        look_from_near_room();
        assert_shows(object_at(8, 8, 12));
    }
}

/* A field, with a wall at z = 31 that is too low to part any chunk's faces, and a hut far behind it. */
static uint32_t build_field(bool with_wall)
{
    terrain_begin((terrain_plan){.chunk_counts = {3, 1, 6}});
    FILL(0, 0, 0, 48, 1, 48, STONE);
    FILL(0, 1, 31, 48, with_wall ? 12 : 1, 32, STONE);
    FILL(22, 1, 86, 26, 5, 90, STONE);
    terrain_load_all();
    return object_at(24, 2, 88);
}

TEST(blocks_hide_mobs_and_the_chunks_that_propagation_keeps)
{
    uint32_t hut = build_field(true);
    uint32_t before = terrain_add_mob((cullis_box){{23, 1, 29}, {24, 3, 30.9f}});
    uint32_t behind = terrain_add_mob((cullis_box){{23, 1, 33}, {24, 3, 34}});
    uint32_t tall = terrain_add_mob((cullis_box){{25, 1, 33}, {26, 15, 34}});
    look_from(24, 3, 8);
    assert_shows(before);
    assert_shows(tall);
    assert_occluded(behind);
    assert_occluded(hut);
}

TEST(a_vehicle_hides_chunks)
{
    static test_mesh hull;
    uint32_t hut = build_field(false);
    look_from(24, 3, 8);
    assert_shows(hut);
    append_box(&hull, (cullis_box){{20, 1, 12}, {28, 6, 14}});
    cullis_object_desc desc = {0};
    const cullis_mesh_desc mesh = {.bounds = &(cullis_box){{19, 1, 11}, {29, 7, 15}},
                                   .occluder = mesh_triangles(&hull)};
    assert_ok(cullis_scene_add_mesh(terrain.scene, &mesh, &desc.mesh));
    assert_ok(cullis_scene_add_object(terrain.scene, &desc, NULL));
    assert_ok(cullis_scene_commit(terrain.scene));
    const camera_plan plan = eye_at(24, 3, 8);
    cullis_frame_release(terrain_cull(terrain.views[PROJECTED], &plan, terrain.kept[PROJECTED]));
    assert_occluded(hut);
}

static cullis_frame *cull_from(double x, double y, double z)
{
    const camera_plan plan = eye_at(x, y, z);
    assert_ok(cullis_scene_commit(terrain.scene));
    return terrain_cull(terrain.views[PROJECTED], &plan, terrain.kept[PROJECTED]);
}

static cullis_reason reason_for(const cullis_frame *frame, uint32_t object)
{
    cullis_explanation told;
    assert_ok(cullis_frame_explain(frame, object, &told));
    return told.reason;
}

/* It is coarser from 20 on. */
static cullis_mesh_id add_mesh_with_lod(void)
{
    cullis_mesh_desc mesh = {.bounds = &(cullis_box){{0, 0, 0}, {16, 16, 16}}};
    cullis_mesh_id id;
    assert_ok(cullis_scene_add_mesh(terrain.scene, &mesh, &id));
    mesh.coarser = id;
    mesh.coarser_distance = 20;
    assert_ok(cullis_scene_add_mesh(terrain.scene, &mesh, &id));
    return id;
}

TEST(a_coarser_mesh_may_fill_its_chunk)
{
    uint32_t hut = build_field(true);
    look_from(24, 11, 8);
    assert_occluded(hut);
    const cullis_object_desc drawn_as = {.mesh = add_mesh_with_lod()};
    terrain_chunk *chunks[] = {chunk_at(24, 2, 88), chunk_at(24, 2, 70)};
    for (int i = 0; i < 2; i++) {
        start_mesh(chunks[i]);
        finish_mesh(chunks[i], &drawn_as);
    }
    look_from(24, 11, 8);
    assert_true(terrain.kept[PROJECTED][hut]);
    assert_walled_off(chunks[1]->object.index); /* it has only ever been air */
}

TEST(a_chunk_that_is_drawn_coarser_or_not_at_all_hides_nothing)
{
    build_rooms(AIR);
    FILL(4, 4, 40, 12, 12, 41, STONE);
    terrain_chunk *middle = chunk_at(8, 8, 40); /* 24 from the eye */
    const cullis_mesh_id fine = add_mesh_with_lod();
    terrain_configure((cullis_view_settings){.layers = 1});
    const struct {
        cullis_object_desc drawn_as;
        cullis_reason reason;
        uint32_t lod;
    } cases[] = {{{.mesh = fine}, CULLIS_KEPT, 1},
                 {{.mesh = fine, .lod_scale = 2}, CULLIS_KEPT, 0},
                 {{.max_distance = 20}, CULLIS_DROPPED_DISTANCE, 0},
                 {{.max_distance = 30}, CULLIS_KEPT, 0},
                 {{.min_pixels = 200}, CULLIS_DROPPED_SIZE, 0},
                 {{.layers = 2}, CULLIS_DROPPED_LAYERS, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_mesh(middle);
        finish_mesh(middle, &cases[i].drawn_as);
        mesh_chunk(middle); /* which changes nothing of that */
        cullis_frame *frame = cull_from(8, 8, 8);
        bool kept = cases[i].reason == CULLIS_KEPT;
        assert_int_equal(terrain.kept[PROJECTED][middle->object.index], kept);
        assert_int_equal(reason_for(frame, middle->object.index), cases[i].reason);
        assert_true(!kept || cullis_frame_lod(frame, middle->object.index) == cases[i].lod);
        assert_int_equal(terrain.kept[PROJECTED][far_room()], !kept || cases[i].lod);
        cullis_frame_release(frame);
    }
}

TEST(culled_chunks_are_counted_by_distance)
{
    build_rooms(STONE);
    terrain_configure((cullis_view_settings){.statistics = true});
    cullis_frame *frame = cull_from(8, 8, 6);
    const cullis_frame_counters counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    const uint32_t rings[CULLIS_CHUNK_RINGS] = {1, 1, 2}; /* at 10, 26, 42 and 58 */
    assert_int_equal(counters.kept, 1);
    assert_int_equal(counters.stages.in_frustum, 5);
    assert_true(memcmp(counters.stages.culled_chunks, rings, sizeof rings) == 0);
    assert_true(fabsf(counters.stages.culled_chunk_depth - 34) < 0.01f);
}

TEST(chunks_are_explained)
{
    uint32_t hut = build_field(true);
    cullis_frame *frame = cull_from(24, 3, 20);
    assert_int_equal(reason_for(frame, object_at(24, 3, 31)), CULLIS_KEPT);
    assert_int_equal(reason_for(frame, object_at(24, 3, 8)), CULLIS_DROPPED_FRUSTUM);
    assert_int_equal(reason_for(frame, object_at(24, 3, 70)), CULLIS_DROPPED_DISABLED); /* air */
    assert_int_equal(reason_for(frame, hut), CULLIS_DROPPED_OCCLUDED);
    cullis_frame_release(frame);

    build_rooms(STONE);
    frame = cull_from(8, 8, 8);
    assert_int_equal(reason_for(frame, far_room()), CULLIS_DROPPED_CELLS);
    cullis_frame_release(frame);
}

TEST(the_look_ahead_names_the_chunk_that_a_climb_uncovers)
{
    uint32_t hut = build_field(true);
    for (int climbing = 0; climbing < 2; climbing++) {
        look_from(24, 9 - climbing, 20);
        look_from(24, 9, 20);
        assert_occluded(hut);
        cullis_forecast forecast;
        assert_ok(cullis_view_look_ahead(terrain.views[PROJECTED], 6, &forecast));
        bool named = false;
        for (uint32_t i = 0; i < forecast.objects.count; i++)
            named |= forecast.objects.ids[i] == hut;
        assert_int_equal(named, climbing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(case_32_a_chunk_is_entered_through_two_faces_and_one_leads_on),
        WITH_FIXTURE(case_33_a_tunnel_is_open_while_its_mesh_is_late),
        WITH_FIXTURE(case_33_a_chunk_that_is_not_loaded_is_open),
        WITH_FIXTURE(case_34_the_eye_is_outside_the_world_on_a_border_or_in_rock),
        WITH_FIXTURE(case_35_a_block_does_not_hide_its_column),
        WITH_FIXTURE(nothing_is_hidden_behind_any_depth_of_what_is_seen_through),
        WITH_FIXTURE(a_material_occludes_from_the_threshold_on),
        WITH_FIXTURE(a_model_that_sticks_out_is_kept_where_its_block_is_not),
        WITH_FIXTURE(placed_blocks_hide_nothing_until_that_version_is_meshed),
        WITH_FIXTURE(a_new_chunk_hides_nothing_until_it_is_meshed),
        WITH_FIXTURE(an_eye_in_a_block_that_only_the_old_mesh_has_sees_through_rock),
        WITH_FIXTURE(a_tunnel_meshed_on_one_side_of_a_seam_opens_into_rock),
        WITH_FIXTURE(a_mesh_shows_blocks_that_came_and_went_between_commits),
        WITH_FIXTURE(blocks_hide_mobs_and_the_chunks_that_propagation_keeps),
        WITH_FIXTURE(a_vehicle_hides_chunks),
        WITH_FIXTURE(a_coarser_mesh_may_fill_its_chunk),
        WITH_FIXTURE(a_chunk_that_is_drawn_coarser_or_not_at_all_hides_nothing),
        WITH_FIXTURE(culled_chunks_are_counted_by_distance),
        WITH_FIXTURE(chunks_are_explained),
        WITH_FIXTURE(the_look_ahead_names_the_chunk_that_a_climb_uncovers),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
