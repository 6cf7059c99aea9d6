/* Random histories of edits and commits, with a look after each commit. */
#include "support/clutter.h"

static clutter things;

/* The index count if there is none. */
static uint32_t any_object(uint32_t *dice)
{
    for (int tries = 0; tries < 8 && yard.index_count; tries++) {
        uint32_t object = random_below(dice, yard.index_count);
        if (yard.objects[object].exists)
            return object;
    }
    return yard.index_count;
}

static void nudge(uint32_t *dice, uint32_t object)
{
    matrix transform = yard.objects[object].transform;
    for (int axis = 0; axis < 3; axis++)
        transform.m[12 + axis] += transform.m[axis] * (float)random_real(dice, -1, 1);
    yard_move(object, transform);
}

static void replace_mesh(uint32_t *dice)
{
    cullis_mesh_id *mesh = &things.meshes[random_below(dice, CLUTTER_MESHES)], old = *mesh;
    *mesh = add_random_mesh(dice);
    for (uint32_t object = 0; object < yard.index_count; object++) {
        if (!yard.objects[object].exists || yard.objects[object].mesh != &yard.meshes[old.index])
            continue;
        assert_int_equal(cullis_scene_remove_mesh(yard.scene, old), CULLIS_ERROR_ORDER);
        if (one_in(dice, 2))
            yard_remove(object);
        else
            yard_change(object, random_object(dice, &things));
    }
    yard_remove_mesh(old);
}

typedef enum edit_kind { ADD, REMOVE, NUDGE, JUMP, CHANGE, EDIT_KINDS } edit_kind;

static void edit(uint32_t *dice, edit_kind kind)
{
    uint32_t object = any_object(dice);
    if (kind == ADD || object == yard.index_count) {
        yard_add(random_object(dice, &things));
    } else if (kind == REMOVE) {
        yard_remove(object);
    } else if (kind == NUDGE) {
        nudge(dice, object);
    } else if (kind == JUMP) {
        random_object(dice, &things);
        yard_move(object, things.transform);
    } else {
        yard_change(object, random_object(dice, &things));
    }
}

/* Each round favours one kind of edit, so that the scene swells and shrinks. */
static void edit_round(uint32_t *dice, uint32_t most_edits)
{
    edit_kind favourite = (edit_kind)random_below(dice, EDIT_KINDS);
    for (uint32_t count = random_below(dice, most_edits); count--;)
        edit(dice, one_in(dice, 3) ? (edit_kind)random_below(dice, EDIT_KINDS) : favourite);
    if (one_in(dice, 6))
        replace_mesh(dice);
}

static void look_about(uint32_t *dice)
{
    camera_plan plan = things.plan;
    if (one_in(dice, 2))
        plan.forward[0] += random_real(dice, -1, 1) * (plan.orthographic ? 0.1 : plan.half_size[0]);
    yard_look(&plan);
}

TEST(after_any_edits_what_shows_is_kept_and_what_is_out_of_view_is_not)
{
    FOR_EACH_TRIAL (dice, 50) {
        camera_plan plan = random_camera(dice);
        if (one_in(dice, 3))
            random_vector(dice, 1e9, plan.origin);
        begin_clutter(dice, &things, &plan, one_in(dice, 4) ? 0 : random_below(dice, 80));
        for (int round = 0; round < 6; round++) {
            look_about(dice);
            edit_round(dice, 60);
        }
    }
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.8);
}

/* Enough for a tree of several levels, which is then changed a piece at a time. */
TEST(a_deep_tree_stays_right_through_many_commits)
{
    FOR_EACH_TRIAL (dice, 3) {
        camera_plan plan = random_camera(dice);
        plan.width = plan.width % 48 + 1;
        plan.height = plan.height % 32 + 1;
        begin_clutter(dice, &things, &plan, 300);
        for (int round = 1; round <= 60; round++) {
            edit_round(dice, 200);
            assert_ok(cullis_scene_commit(yard.scene));
            if (round % 30 == 0)
                look_about(dice);
        }
        for (uint32_t object = 0, left = yard.index_count; object < yard.index_count; object++, left--) {
            if (yard.objects[object].exists)
                yard_remove(object);
            if (left == 40 || left <= 3)
                look_about(dice);
        }
        edit_round(dice, 60);
        look_about(dice);
    }
}

/* Fails unless the view keeps just the cubes that are left in the columns that it looks down on. */
static void assert_sees_columns(cullis_view *view, uint32_t side, uint32_t first_left)
{
    camera_plan plan = plain_camera(16, 16);
    plan.orthographic = true;
    plan.half_size[0] = 50;
    plan.half_size[1] = 1e4;
    const cullis_camera camera = make_camera(&plan);
    cullis_frame *frame;
    assert_ok(cullis_view_cull(view, &camera, &frame));
    const cullis_objects kept = cullis_frame_objects(frame);
    uint32_t expected = 0;
    for (uint32_t i = first_left; i < side * side; i++)
        expected += i % side <= 12;
    assert_int_equal(kept.count, expected);
    for (uint32_t i = 0; i < kept.count; i++)
        assert_true(kept.ids[i] >= first_left && kept.ids[i] % side <= 12);
    cullis_frame_release(frame);
}

TEST(a_load_too_large_to_build_at_once_is_whole_and_can_be_edited)
{
    enum { SIDE = 260, COUNT = SIDE * SIDE };
    static cullis_object_id cubes[COUNT];
    cullis_object_id outlier;
    cullis_scene *scene;
    cullis_view *view;
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&yard.heap)}, &scene));
    assert_ok(cullis_view_create(scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_FRUSTUM}, &view));
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t row = i / SIDE;
        float x = 4 * (float)(i % SIDE), y = 4 * (float)row;
        const cullis_box bounds = {{x, y, -10}, {x + 1, y + 1, -9}};
        assert_ok(cullis_scene_add_object(scene, &(cullis_object_desc){.bounds = &bounds}, &cubes[i]));
    }
    const cullis_box alone_in_its_slice = {{2500, 0, -10}, {2501, 1, -9}};
    assert_ok(cullis_scene_add_object(scene, &(cullis_object_desc){.bounds = &alone_in_its_slice}, &outlier));
    assert_ok(cullis_scene_commit(scene));
    assert_sees_columns(view, SIDE, 0);
    assert_ok(cullis_scene_remove_object(scene, outlier));
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_ok(cullis_scene_remove_object(scene, cubes[i]));
        if ((i + 1) % (COUNT / 4) == 0) {
            assert_ok(cullis_scene_commit(scene));
            assert_sees_columns(view, SIDE, i + 1);
        }
    }
    cullis_view_destroy(view);
    cullis_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(after_any_edits_what_shows_is_kept_and_what_is_out_of_view_is_not),
        WITH_FIXTURE(a_deep_tree_stays_right_through_many_commits),
        WITH_FIXTURE(a_load_too_large_to_build_at_once_is_whole_and_can_be_edited),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
