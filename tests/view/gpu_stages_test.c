/* Doors, LODs, `auto`, explanations and the tracker, where they meet a backend. */
#include "view/stage.h"

enum { LATENCY = 3, SETTLED = 4 * LATENCY };

/* The camera's room, and one beyond a door 10 ahead. */
static cullis_portal_id add_rooms(float door_x, bool closed)
{
    const float corners[] = {door_x - 9, -9, -10, door_x + 9, -9, -10, door_x + 9, 9, -10, door_x - 9, 9, -10};
    const cullis_box rooms[] = {{{-60, -60, -10}, {60, 60, 10}}, {{-60, -60, -60}, {60, 60, -10}}};
    cullis_portal_desc desc = {.opening = {corners, 4}, .closed = closed};
    for (int i = 0; i < 2; i++)
        assert_ok(cullis_scene_add_cell(stage.scene, &(cullis_cell_desc){.bounds = rooms[i]}, &desc.cells[i]));
    cullis_portal_id door;
    assert_ok(cullis_scene_add_portal(stage.scene, &desc, &door));
    return door;
}

static void open_slow_queries(bool lagged, bool ignore_cells)
{
    stage.gpu.result_delay = LATENCY;
    open_queries((cullis_query_settings){0});
    const cullis_view_settings settings = {
        .method = CULLIS_METHOD_QUERIES, .queries = {.cost = 1, .lagged = lagged}, .ignore_cells = ignore_cells};
    assert_ok(cullis_view_configure(stage.view, &settings));
}

TEST(a_closed_door_costs_no_query_and_the_room_is_drawn_in_the_frame_that_it_opens)
{
    const cullis_portal_id door = add_rooms(0, true);
    add_crowd(400);
    for (int lagged = 0; lagged < 2; lagged++) {
        open_slow_queries(lagged, false);
        put_wall(-1, 1, 10);
        assert_ok(cullis_scene_set_portal_open(stage.scene, door, true));
        assert_true(play(SETTLED).kept == 400 && !stage.gpu.drawn_count);
        assert_ok(cullis_scene_set_portal_open(stage.scene, door, false));
        cullis_frame_counters counters = play(1);
        assert_true(!counters.kept && !counters.queries);
        assert_ok(cullis_scene_set_portal_open(stage.scene, door, true));
        put_wall(0, 0, 10);
        for (int frame = 0; frame < SETTLED; frame++) {
            play(1);
            assert_int_equal(stage.gpu.drawn_count, 400);
        }
    }
}

/* The cube is in the camera's own room, so only the door's version can tell that it may show. */
TEST(no_result_from_before_a_door_in_sight_changed_survives_it)
{
    const cullis_portal_id door = add_rooms(0, true);
    const cullis_object_id cube = add_cube(0, 0, -8);
    for (int way = 0; way < 8; way++) {
        bool opening = way % 2 == 0, ignoring_cells = way & 2, frame_left_out = way & 4;
        open_slow_queries(true, ignoring_cells);
        put_wall(-1, 1, 5);
        assert_int_equal(play(SETTLED).withheld, 1);
        put_wall(0, 0, 5);
        assert_ok(cullis_scene_set_portal_open(stage.scene, door, opening));
        assert_ok(cullis_scene_commit(stage.scene));
        if (frame_left_out)
            cullis_frame_release(cull_frame());
        for (int frame = 0; frame < SETTLED; frame++) {
            play(1);
            assert_non_null(drawn(cube));
        }
    }
}

TEST(a_door_out_of_sight_voids_no_result)
{
    const cullis_portal_id door = add_rooms(40, true);
    add_cube(0, 0, -8);
    put_wall(-1, 1, 5);
    for (int ignoring_cells = 0; ignoring_cells < 2; ignoring_cells++) {
        open_slow_queries(true, ignoring_cells);
        play(SETTLED);
        assert_ok(cullis_scene_set_portal_open(stage.scene, door, !ignoring_cells));
        assert_int_equal(play(1).withheld, 1);
    }
}

TEST(draws_use_the_range_of_the_lod_that_was_chosen_at_the_cull)
{
    const cullis_mesh_desc desc = {.bounds = &(cullis_box){{0, 0, 0}, {1, 1, 1}},
                                   .range = {900, 300, 0},
                                   .coarser = stage.meshes[2],
                                   .coarser_distance = 20};
    cullis_mesh_id mesh;
    assert_ok(cullis_scene_add_mesh(stage.scene, &desc, &mesh));
    const cullis_object_id near_one = add_object((cullis_object_desc){.mesh = mesh}, 0, 0, -10);
    const cullis_object_id far_one = add_object((cullis_object_desc){.mesh = mesh}, 0, 0, -30);
    for (int way = 0; way < 4; way++) {
        open_view(way % 2 ? CULLIS_METHOD_QUERIES : CULLIS_METHOD_SOFTWARE,
                  way / 2 ? CULLIS_DRAWING_INDIRECT : CULLIS_DRAWING_INSTANCED);
        look(0, 0, 0, -1);
        cullis_frame *first = cull_frame();
        look(0, 50, 0, -1);
        cullis_frame *second = cull_frame();
        draw_frame(first);
        assert_true(drawn(near_one)->first_index == 900 && drawn(far_one)->first_index == 2 * MESH_INDICES);
        draw_frame(second);
        assert_true(drawn(near_one)->first_index == 2 * MESH_INDICES && stage.gpu.drawn_count == 2);
    }
}

TEST(auto_picks_what_the_scene_and_the_backend_offer)
{
    add_crowd(400);
    open_view(CULLIS_METHOD_AUTO, CULLIS_DRAWING_NONE);
    cullis_frame *frame = cull_frame();
    assert_int_equal(cullis_frame_get_counters(frame).method, CULLIS_METHOD_FRUSTUM);
    open_view(CULLIS_METHOD_AUTO, CULLIS_DRAWING_PER_OBJECT);
    assert_int_equal(play(2).method, CULLIS_METHOD_QUERIES);
    stage.gpu.backend.capabilities.conditions = false;
    open_view(CULLIS_METHOD_AUTO, CULLIS_DRAWING_INDIRECT);
    assert_int_equal(play(2).method, CULLIS_METHOD_FRUSTUM);
    assert_ok(cullis_view_configure(stage.view, &(cullis_view_settings){.queries.lagged = true}));
    assert_int_equal(play(2).method, CULLIS_METHOD_QUERIES);

    const float corners[] = {-900, -900, 0, 900, -900, 0, 0, 900, 0};
    const cullis_mesh_desc wall = {.triangles = {.positions = corners, .vertex_count = 3, .triangle_count = 1},
                                   .opaque = true};
    cullis_mesh_id mesh;
    assert_ok(cullis_scene_add_mesh(stage.scene, &wall, &mesh));
    add_object((cullis_object_desc){.mesh = mesh}, 0, 0, -10);
    const cullis_frame_counters counters = play(20);
    assert_true(counters.method == CULLIS_METHOD_SOFTWARE && counters.kept == 1);
}

TEST(a_camera_that_one_depth_buffer_cannot_answer_for_gets_no_query)
{
    const cullis_object_id cube = add_cube(0, 0, -20);
    const cullis_camera plain = stage.camera;
    put_wall(-1, 1, 10);
    open_slow_queries(true, false);
    assert_int_equal(play(SETTLED).withheld, 1);
    stage.camera.other_eye = &plain;
    assert_true(!play(1).queries && drawn(cube));
}

TEST(the_indoor_profile_makes_more_queries_than_the_aerial_one)
{
    add_crowd(8);
    put_wall(-1, -0.7, 10);
    uint32_t queries[2] = {0};
    for (int indoor = 0; indoor < 2; indoor++) {
        open_queries((cullis_query_settings){0});
        const cullis_view_settings settings = {CULLIS_METHOD_QUERIES,
                                               .profile = indoor ? CULLIS_PROFILE_INDOOR : CULLIS_PROFILE_AERIAL};
        assert_ok(cullis_view_configure(stage.view, &settings));
        for (int frame = 0; frame < 60; frame++)
            queries[indoor] += play(1).queries;
    }
    assert_true(queries[1] > queries[0]);
}

static cullis_frame *prepared_frame(void)
{
    cullis_frame *frame = cull_frame();
    fake_next_frame(&stage.gpu);
    assert_ok(cullis_frame_prepare(frame, NULL));
    return frame;
}

static cullis_explanation explain_next_frame(cullis_object_id object)
{
    cullis_frame *frame = prepared_frame();
    cullis_explanation why;
    assert_ok(cullis_frame_explain(frame, object.index, &why));
    finish_frame(frame);
    assert_true(why.drawn == CULLIS_DRAWN_IF_UNCOVERED || (why.drawn == CULLIS_DRAWN) == !!drawn(object));
    return why;
}

TEST(explanations_follow_an_object_through_its_queries)
{
    const cullis_object_id cube = add_cube(0, 0, -20);
    for (int lagged = 0; lagged < 2; lagged++) {
        open_slow_queries(lagged, false);
        put_wall(-1, 1, 10);
        cullis_explanation why = explain_next_frame(cube);
        assert_true(why.state == CULLIS_STATE_PENDING && why.evidence == CULLIS_EVIDENCE_NONE && why.drawn);
        play(SETTLED);
        why = explain_next_frame(cube);
        assert_true(why.state == CULLIS_STATE_OCCLUDED && why.evidence == CULLIS_EVIDENCE_QUERY && !why.samples);
        assert_in_range(why.evidence_age, LATENCY, 2 * LATENCY);
        assert_int_equal(why.drawn, lagged ? CULLIS_NOT_DRAWN : CULLIS_DRAWN_IF_UNCOVERED);
        assert_int_equal(why.reason, lagged ? CULLIS_DROPPED_OCCLUDED : CULLIS_KEPT);
        put_wall(0, 0, 10);
        play(SETTLED);
        why = explain_next_frame(cube);
        assert_true(why.state == CULLIS_STATE_VISIBLE && why.samples && why.drawn == CULLIS_DRAWN);
    }
}

TEST(an_object_over_the_capacity_is_explained_so)
{
    const cullis_object_id near_one = add_cube(0, 0, -10), far_one = add_cube(3, 0, -20);
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= CULLIS_METHOD_QUERIES; method++) {
        open_view(method, CULLIS_DRAWING_INDIRECT);
        assert_ok(cullis_view_configure(stage.view, &(cullis_view_settings){method, .batch_capacity = 1}));
        assert_int_equal(explain_next_frame(near_one).reason, CULLIS_KEPT);
        assert_int_equal(explain_next_frame(far_one).reason, CULLIS_DROPPED_CAPACITY);
    }
}

TEST(the_tracker_marks_late_events_and_its_set_is_never_late)
{
    const cullis_object_id cube = add_cube(0, 0, -20);
    cullis_tracker *tracker;
    assert_ok(cullis_tracker_create(NULL, &tracker));
    open_slow_queries(false, false);
    for (int hidden = 1; hidden >= 0; hidden--) {
        put_wall(-hidden, hidden, 10);
        uint32_t events_seen = 0;
        for (int i = 0; i < SETTLED; i++) {
            cullis_frame *frame = prepared_frame();
            cullis_events events;
            assert_ok(cullis_tracker_update(tracker, &frame, 1, &events));
            assert_true(events.lagged && cullis_tracker_may_be_drawn(tracker, cube.index));
            events_seen += hidden ? events.vanished.count : events.appeared.count;
            finish_frame(frame);
        }
        assert_int_equal(events_seen, 1);
        assert_int_equal(cullis_tracker_frames_since_seen(tracker, cube.index) > 0, hidden);
    }
    cullis_tracker_destroy(tracker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_closed_door_costs_no_query_and_the_room_is_drawn_in_the_frame_that_it_opens),
        WITH_FIXTURE(no_result_from_before_a_door_in_sight_changed_survives_it),
        WITH_FIXTURE(a_door_out_of_sight_voids_no_result),
        WITH_FIXTURE(draws_use_the_range_of_the_lod_that_was_chosen_at_the_cull),
        WITH_FIXTURE(auto_picks_what_the_scene_and_the_backend_offer),
        WITH_FIXTURE(a_camera_that_one_depth_buffer_cannot_answer_for_gets_no_query),
        WITH_FIXTURE(the_indoor_profile_makes_more_queries_than_the_aerial_one),
        WITH_FIXTURE(explanations_follow_an_object_through_its_queries),
        WITH_FIXTURE(an_object_over_the_capacity_is_explained_so),
        WITH_FIXTURE(the_tracker_marks_late_events_and_its_set_is_never_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
