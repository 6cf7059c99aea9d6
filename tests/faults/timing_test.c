/* Every order of moves, reuse, cuts, dropped frames and a stalling GPU, through a whole view. Lagged queries leave out
 * what the gate holds hidden, so there a stale result that committed would lose the cube. */
#include "scene/scene.h"
#include "support/orders.h"
#include "view/stage.h"
#include "view/view.h"

#ifdef NDEBUG
enum { DEPTH = 5 };
#else
enum { DEPTH = 3 };
#endif

enum { WAIT, MOVE, REUSE, CUT, MOVE_IN_A_DROPPED_FRAME, STALL, EVENT_COUNT };

static struct {
    cullis_object_id cube;
    bool on_the_left, wall_on_the_left;
} world;

static void add_the_cube(void)
{
    const cullis_object_desc desc = {.bounds = &(cullis_box){{-4, -4, -4}, {4, 4, 4}}, .mesh = stage.meshes[0]};
    world.cube = add_object(desc, world.on_the_left ? -10 : 10, 0, -20);
}

static void place_wall(bool on_the_left)
{
    world.wall_on_the_left = on_the_left;
    put_wall(on_the_left ? -1 : 0, on_the_left ? 0 : 1, 10);
}

static void happen(uint32_t event)
{
    world.on_the_left ^= event == MOVE || event == REUSE || event == MOVE_IN_A_DROPPED_FRAME;
    if (event == MOVE || event == MOVE_IN_A_DROPPED_FRAME)
        move_cube(world.cube, world.on_the_left ? -10 : 10, 0, -20);
    if (event == MOVE_IN_A_DROPPED_FRAME)
        cullis_frame_release(cull_frame());
    if (event == REUSE) {
        assert_ok(cullis_scene_remove_object(stage.scene, world.cube));
        assert_ok(cullis_scene_commit(stage.scene));
        add_the_cube();
        assert_int_equal(world.cube.index, 0);
    }
    if (event == CUT)
        place_wall(!world.wall_on_the_left);
    stage.camera.cut = event == CUT;
    stage.gpu.stalled ^= event == STALL;
}

/* Each counter of 32 bits wraps among the events. */
static void begin(bool lagged, uint32_t frames_before)
{
    open_queries((cullis_query_settings){.cost = 1, .lagged = lagged});
    stage.view->side.prepared_count = stage.view->frame_count = UINT32_MAX - frames_before - 1;
    stage.view->cut_count = stage.view->side.cut_count = UINT32_MAX;
    stage.scene->world.commit = UINT32_MAX - frames_before - 3;
    stage.gpu.stalled = false;
    world.on_the_left = false;
    happen(REUSE);
    place_wall(true);
    play(frames_before);
}

TEST(a_visible_cube_is_drawn_in_any_order_of_events)
{
    stage.gpu.width = stage.gpu.height = 8;
    stage.gpu.result_delay = 2;
    add_the_cube();
    for (int lagged = 0; lagged < 2; lagged++) {
        order turns = {.depth = DEPTH};
        uint32_t saved = 0;
        do {
            begin(lagged, 4);
            while (order_goes_on(&turns)) {
                happen(order_choose(&turns, EVENT_COUNT));
                play(1);
                assert_true(world.on_the_left == world.wall_on_the_left || drawn(world.cube));
                saved += !drawn(world.cube);
            }
        } while (next_order(&turns));
        assert_true(saved > turns.count / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_visible_cube_is_drawn_in_any_order_of_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
