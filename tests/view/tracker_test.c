/* The tracker, against a plain record of what each frame kept. */
#include "support/yard_building.h"

static cullis_tracker *create_tracker(void)
{
    const cullis_hooks hooks = heap_hooks(&yard.heap);
    cullis_tracker *tracker;
    assert_ok(cullis_tracker_create(&hooks, &tracker));
    return tracker;
}

static void assert_list(cullis_objects list, const bool *wanted)
{
    static bool listed[YARD_OBJECTS];
    memset(listed, 0, sizeof listed);
    for (uint32_t i = 0; i < list.count; i++) {
        assert_true(list.ids[i] < yard.index_count && !listed[list.ids[i]]);
        listed[list.ids[i]] = true;
    }
    assert_memory_equal(listed, wanted, yard.index_count * sizeof *listed);
}

static bool kept[2][YARD_OBJECTS];
static uint32_t since_seen[YARD_OBJECTS];

static void check_update(cullis_tracker *tracker, cullis_frame *const *frames, uint32_t frame_count)
{
    static bool seen[YARD_OBJECTS], appeared[YARD_OBJECTS], vanished[YARD_OBJECTS];
    cullis_events events;
    assert_ok(cullis_tracker_update(tracker, frames, frame_count, &events));
    for (uint32_t i = 0; i < yard.index_count; i++) {
        seen[i] = (frame_count > 0 && kept[0][i]) || (frame_count > 1 && kept[1][i]);
        appeared[i] = seen[i] && since_seen[i];
        vanished[i] = !seen[i] && !since_seen[i];
        since_seen[i] = seen[i] ? 0 : since_seen[i] + (since_seen[i] != CULLIS_NEVER_SEEN);
        assert_int_equal(cullis_tracker_may_be_drawn(tracker, i), seen[i]);
        assert_int_equal(cullis_tracker_frames_since_seen(tracker, i), since_seen[i]);
    }
    assert_list(events.may_be_drawn, seen);
    assert_list(events.appeared, appeared);
    assert_list(events.vanished, vanished);
    assert_false(events.lagged);
}

TEST(events_are_what_changed_in_the_union_of_the_views)
{
    static building house;
    FOR_EACH_TRIAL (dice, 20) {
        random_building(dice, &house);
        cullis_tracker *tracker = create_tracker();
        memset(since_seen, 0xff, sizeof since_seen);
        assert_true(cullis_tracker_may_be_drawn(tracker, 0));
        for (int update = 0; update < 30; update++) {
            cullis_frame *frames[2];
            for (int view = 0; view < 2; view++) {
                const camera_plan plan = random_visitor(dice, &house);
                const cullis_camera camera = make_camera(&plan);
                frames[view] = yard_cull(yard.views[view], &camera, kept[view]);
            }
            check_update(tracker, frames, random_below(dice, 3));
            cullis_frame_release(frames[0]);
            cullis_frame_release(frames[1]);
            for (uint32_t count = random_below(dice, 10); count--;)
                add_block(&house, count, 1, 0, 0.1);
            if (yard.objects[house.props[update]].exists)
                yard_remove(house.props[update]);
        }
        assert_false(cullis_tracker_may_be_drawn(tracker, UINT32_MAX));
        assert_int_equal(cullis_tracker_frames_since_seen(tracker, UINT32_MAX), CULLIS_NEVER_SEEN);
        cullis_tracker_destroy(tracker);
    }
}

TEST(an_update_that_fails_changes_nothing_and_a_warm_one_allocates_nothing)
{
    const camera_plan plan = plain_camera(8, 8);
    const cullis_camera camera = make_camera(&plan);
    uint32_t object = yard_add_cube(0, 0, -5, 1);
    cullis_scene *other_scene;
    cullis_view *other_view;
    cullis_frame *frames[2] = {yard_cull(yard.views[BY_FRUSTUM], &camera, kept[0]), NULL};
    cullis_tracker *tracker = create_tracker();
    cullis_events events;
    assert_refused(cullis_tracker_update(tracker, frames, 2, &events), ARGUMENT, "null");
    assert_refused(cullis_tracker_update(tracker, frames, 1, NULL), ARGUMENT, "null");
    assert_ok(cullis_scene_create(NULL, &other_scene));
    assert_ok(cullis_view_create(other_scene, NULL, &other_view));
    assert_ok(cullis_view_cull(other_view, &camera, &frames[1]));
    assert_refused(cullis_tracker_update(tracker, frames, 2, &events), ARGUMENT, "one scene");
    cullis_frame_release(frames[1]);
    assert_refused(cullis_tracker_update(tracker, &frames[1], 1, &events), ARGUMENT, "released");
    cullis_view_destroy(other_view);
    cullis_scene_destroy(other_scene);

    for (heap_fail_nth(&yard.heap, 2); cullis_tracker_update(tracker, frames, 1, &events); heap_fail_nth(&yard.heap, 2))
        assert_int_equal(cullis_tracker_frames_since_seen(tracker, object), CULLIS_NEVER_SEEN);
    assert_true(yard.heap.failures > 1 && events.appeared.count == 1);
    heap_fail_nth(&yard.heap, 1);
    for (uint32_t update = 0; update < 4; update++)
        assert_ok(cullis_tracker_update(tracker, frames, update % 2, &events));
    cullis_tracker_destroy(tracker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(events_are_what_changed_in_the_union_of_the_views),
        WITH_FIXTURE(an_update_that_fails_changes_nothing_and_a_warm_one_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
