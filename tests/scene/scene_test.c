/* The scene's calls: ids, when edits take effect, and what is refused. */
#include <math.h>

#include "support/bad_input.h"
#include "support/yard.h"

static const cullis_box unit = {{0, 0, -6}, {1, 1, -5}}, inverted = {{0, 1, 0}, {1, 0, 1}};

static void look(void)
{
    const camera_plan plan = plain_camera(64, 48);
    yard_look(&plan);
}

static cullis_frame *cull_without_commit(void)
{
    const camera_plan plan = plain_camera(64, 48);
    const cullis_camera camera = make_camera(&plan);
    cullis_frame *frame;
    assert_ok(cullis_view_cull(yard.views[BY_SOFTWARE], &camera, &frame));
    return frame;
}

static uint32_t listed(const cullis_frame *frame)
{
    uint32_t bits = 0;
    const cullis_objects list = cullis_frame_objects(frame);
    for (uint32_t i = 0; i < list.count; i++)
        bits |= 1u << list.ids[i];
    return bits;
}

TEST(edits_wait_for_the_commit_and_a_frame_outlasts_it)
{
    uint32_t wall = yard_add_wall(-20, 0, -20, 20, -10), hidden = yard_add_cube(-9, 0, -20, 1);
    uint32_t moved = yard_add_cube(9, 0, -20, 1), disabled = yard_add_cube(5, 0, -20, 1);
    cullis_frame *empty = cull_without_commit();
    look();
    cullis_mesh_id mesh = yard.objects[wall].mesh->id;
    yard_remove(wall);
    yard_remove_mesh(mesh);
    yard_move(moved, translation(0, 0, 20));
    yard_change(disabled, (cullis_object_desc){.bounds = &unit, .flags = CULLIS_OBJECT_DISABLED});
    uint32_t added = yard_add_cube(0, 0, -20, 1);
    cullis_frame *before = cull_without_commit();
    look();
    assert_int_equal(listed(empty), 0);
    assert_int_equal(listed(before), 1u << wall | 1u << moved | 1u << disabled);
    assert_int_equal(listed(cull_without_commit()), 1u << hidden | 1u << added);
}

TEST(an_index_is_given_out_again_only_after_a_commit)
{
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(yard_add_cube(0, 0, -5, 1), i);
    yard_remove(1);
    assert_int_equal(yard_add_cube(0, 0, -5, 1), 3);
    look();
    assert_dropped(1);
    assert_int_equal(yard_add_cube(0, 0, -5, 1), 1);
    assert_int_equal(yard_add_cube(0, 0, -5, 1), 4);
    look();
    assert_visible(1);
}

static void assert_object_refused(cullis_object_id id)
{
    const matrix away = translation(0, 0, 99);
    assert_refused(cullis_scene_move_object(yard.scene, id, away.m), ARGUMENT, "object");
    assert_refused(cullis_scene_change_object(yard.scene, id, &(cullis_object_desc){.bounds = &unit}), ARGUMENT,
                   "object");
    assert_refused(cullis_scene_remove_object(yard.scene, id), ARGUMENT, "object");
}

static void assert_mesh_refused(cullis_mesh_id id)
{
    assert_refused(cullis_scene_remove_mesh(yard.scene, id), ARGUMENT, "mesh");
    assert_refused(cullis_scene_add_object(yard.scene, &(cullis_object_desc){.mesh = id}, NULL), ARGUMENT, "mesh");
}

TEST(stale_ids_are_refused_even_once_their_index_is_in_use_again)
{
    uint32_t object = yard_add_wall(-1, 1, -1, 1, -5);
    const cullis_object_id stale = yard.objects[object].id;
    const cullis_mesh_id stale_mesh = yard.objects[object].mesh->id;
    for (int round = 0; round < 3; round++) {
        cullis_mesh_id mesh = yard.objects[object].mesh->id;
        assert_refused(cullis_scene_remove_mesh(yard.scene, mesh), ORDER, "mesh");
        yard_remove(object);
        yard_remove_mesh(mesh);
        for (int stage = 0; stage < 3; stage++) {
            if (stage == 1)
                look();
            if (stage == 2)
                assert_int_equal(yard_add_wall(-1, 1, -1, 1, -5), object);
            assert_object_refused(stale);
            assert_mesh_refused(stale_mesh);
        }
        look();
        assert_visible(object);
    }
}

TEST(ids_that_this_scene_never_gave_are_refused)
{
    uint32_t object = yard_add_wall(-1, 1, -1, 1, -5);
    cullis_scene *other;
    cullis_mesh_id foreign_mesh;
    cullis_object_id foreign, own = yard.objects[object].id;
    assert_ok(cullis_scene_create(NULL, &other));
    assert_ok(cullis_scene_add_mesh(other, &(cullis_mesh_desc){.bounds = &unit}, &foreign_mesh));
    assert_ok(cullis_scene_add_object(other, &(cullis_object_desc){.mesh = foreign_mesh}, &foreign));
    cullis_scene_destroy(other);

    const cullis_object_id ids[] = {
        foreign, {0, 0}, {1, own.generation}, {UINT32_MAX, own.generation}, {0, own.generation + 1}};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_object_refused(ids[i]);
    assert_mesh_refused(foreign_mesh);
    assert_mesh_refused((cullis_mesh_id){0, 0});
    assert_mesh_refused((cullis_mesh_id){UINT32_MAX, yard.objects[object].mesh->id.generation});
    look();
    assert_visible(object);
}

static cullis_result add_mesh(cullis_mesh_desc desc)
{
    cullis_mesh_id mesh;
    return cullis_scene_add_mesh(yard.scene, &desc, &mesh);
}

static cullis_result add_triangles(const cullis_triangles *triangles)
{
    return add_mesh((cullis_mesh_desc){.triangles = *triangles});
}

static cullis_result add_stand_in(const cullis_triangles *triangles)
{
    return add_mesh((cullis_mesh_desc){.bounds = &unit, .occluder = *triangles});
}

TEST(bad_meshes_are_refused)
{
    cullis_mesh_id mesh;
    assert_bad_triangles_refused(&yard.heap, add_triangles);
    assert_bad_triangles_refused(&yard.heap, add_stand_in);
    assert_refused(cullis_scene_add_mesh(yard.scene, NULL, &mesh), ARGUMENT, "desc");
    assert_refused(cullis_scene_add_mesh(yard.scene, &(cullis_mesh_desc){.bounds = &unit}, NULL), ARGUMENT, "mesh");
    assert_refused(add_mesh((cullis_mesh_desc){.opaque = true}), ARGUMENT, "bounds");
    assert_refused(add_mesh((cullis_mesh_desc){.bounds = &inverted}), ARGUMENT, "bounds.min");
    static const float priorities[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(priorities); i++)
        assert_refused(add_mesh((cullis_mesh_desc){.bounds = &unit, .occluder_priority = priorities[i]}), ARGUMENT,
                       "occluder_priority");
    assert_int_equal(yard_add_mesh((cullis_mesh_desc){.bounds = &unit}, NULL, NULL).index, 0);
}

TEST(bad_objects_are_refused_and_change_nothing)
{
    static const struct {
        cullis_object_desc desc;
        cullis_result result;
        const char *words;
    } faults[] = {{{.margin = 1}, CULLIS_ERROR_ARGUMENT, "bounds"},
                  {{.bounds = &inverted}, CULLIS_ERROR_ARGUMENT, "bounds.min"},
                  {{.bounds = &unit, .margin = -1}, CULLIS_ERROR_ARGUMENT, "margin"},
                  {{.bounds = &unit, .transform = transposed_matrix}, CULLIS_ERROR_ARGUMENT, "transform"},
                  {{.bounds = &unit, .flags = 1u << 31}, CULLIS_ERROR_ARGUMENT, "flags"},
                  {{.bounds = &unit, .bucket = CULLIS_MAX_BUCKETS}, CULLIS_ERROR_LIMIT, "bucket"}};
    uint32_t wall = yard_add_wall(-20, 20, -20, 20, -10), hidden = yard_add_cube(0, 0, -20, 1);
    const cullis_object_id id = yard.objects[wall].id;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_int_equal(cullis_scene_add_object(yard.scene, &faults[i].desc, NULL), faults[i].result);
        assert_true(heap_logged(&yard.heap, faults[i].words));
        assert_int_equal(cullis_scene_change_object(yard.scene, id, &faults[i].desc), faults[i].result);
        assert_true(heap_logged(&yard.heap, faults[i].words));
    }
    assert_refused(cullis_scene_add_object(yard.scene, NULL, NULL), ARGUMENT, "desc");
    assert_refused(cullis_scene_change_object(yard.scene, id, NULL), ARGUMENT, "desc");
    assert_refused(cullis_scene_move_object(yard.scene, id, NULL), ARGUMENT, "transform");
    assert_refused(cullis_scene_move_object(yard.scene, id, transposed_matrix), ARGUMENT, "transform");
    look();
    assert_occluded(hidden);
}

TEST(a_scene_that_is_null_or_badly_described_is_refused)
{
    cullis_scene *scene = NULL;
    cullis_scene_desc desc = {.hooks = heap_hooks(&yard.heap)};
    assert_refused(cullis_scene_create(&desc, NULL), ARGUMENT, "scene");
    desc.origin[2] = INFINITY;
    assert_refused(cullis_scene_create(&desc, &scene), ARGUMENT, "origin");
    desc.origin[2] = 0;
    desc.hooks.allocate = NULL;
    assert_refused(cullis_scene_create(&desc, &scene), ARGUMENT, "hooks.allocate");
    assert_null(scene);

    const cullis_object_desc object = {.bounds = &unit};
    const cullis_object_id id = {0, 1};
    const matrix transform = translation(0, 0, 0);
    cullis_mesh_id mesh = {0, 1};
    const cullis_result results[] = {cullis_scene_add_mesh(NULL, &(cullis_mesh_desc){.bounds = &unit}, &mesh),
                                     cullis_scene_remove_mesh(NULL, mesh),
                                     cullis_scene_add_object(NULL, &object, NULL),
                                     cullis_scene_move_object(NULL, id, transform.m),
                                     cullis_scene_change_object(NULL, id, &object),
                                     cullis_scene_remove_object(NULL, id),
                                     cullis_scene_commit(NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_int_equal(results[i], CULLIS_ERROR_ARGUMENT);
    cullis_scene_destroy(NULL);
}

TEST(an_object_that_is_not_finite_is_visible_and_hides_nothing_until_it_is_mended)
{
    static const float spoilers[] = {NAN, INFINITY, -INFINITY};
    uint32_t wall = yard_add_wall(-20, 20, -20, 20, -10), behind = yard_add_cube(0, 0, -20, 1);
    for (int i = 0; i < 12; i++) {
        matrix transform = translation(0, 0, 0);
        transform.m[i / 3 * 4 + i % 3] = spoilers[(i + i / 3) % 3];
        yard_move(wall, transform);
        look();
        assert_visible(wall);
        assert_visible(behind);
        yard_move(wall, translation(0, 0, 0));
        look();
        assert_occluded(behind);
    }
}

TEST(bounds_that_are_not_finite_are_always_visible)
{
    static test_mesh shape;
    yard_add_wall(-20, 20, -20, 20, -10);
    look();
    const matrix behind_the_eye = translation(0, 0, 50);
    for (int step = 0; step < 12; step++) {
        cullis_box bounds = unit;
        (step % 6 < 3 ? bounds.min : bounds.max)[step % 3] = step < 6 ? NAN : step < 9 ? -INFINITY : INFINITY;
        const cullis_mesh_id mesh = yard_add_mesh((cullis_mesh_desc){.bounds = &bounds}, NULL, NULL);
        yard_add((cullis_object_desc){.mesh = mesh, .transform = behind_the_eye.m});
        yard_add((cullis_object_desc){.bounds = &bounds, .transform = behind_the_eye.m});
    }
    yard_add((cullis_object_desc){.bounds = &unit, .transform = behind_the_eye.m, .margin = NAN});
    yard_add((cullis_object_desc){.bounds = &unit, .transform = behind_the_eye.m, .margin = INFINITY});
    append_wall(&shape, 0, 1, 0, INFINITY, 50, 1);
    yard_add_solid(&shape);
    look();
    for (uint32_t object = 0; object < yard.index_count; object++)
        assert_visible(object);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(edits_wait_for_the_commit_and_a_frame_outlasts_it),
        WITH_FIXTURE(an_index_is_given_out_again_only_after_a_commit),
        WITH_FIXTURE(stale_ids_are_refused_even_once_their_index_is_in_use_again),
        WITH_FIXTURE(ids_that_this_scene_never_gave_are_refused),
        WITH_FIXTURE(bad_meshes_are_refused),
        WITH_FIXTURE(bad_objects_are_refused_and_change_nothing),
        WITH_FIXTURE(a_scene_that_is_null_or_badly_described_is_refused),
        WITH_FIXTURE(an_object_that_is_not_finite_is_visible_and_hides_nothing_until_it_is_mended),
        WITH_FIXTURE(bounds_that_are_not_finite_are_always_visible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
