/* All that the headers allow to run at once on the culling side. Most telling under ThreadSanitizer. */
#include "support/clutter.h"
#include "support/job_threads.h"
#include "support/yard_building.h"

enum { THREADS = 4, WIDTH = 500, HEIGHT = 60 };

static clutter things;
static building house;
static cullis_camera camera;

static void begin(uint32_t *dice)
{
    camera_plan plan = random_camera(dice);
    plan.width = WIDTH;
    plan.height = HEIGHT;
    begin_clutter(dice, &things, &plan, 150);
    yard_look(&things.plan);
    camera = make_camera(&things.plan);
}

TEST(jobs_on_threads_keep_the_same_objects)
{
    FOR_EACH_TRIAL (dice, 20) {
        begin(dice);
        cullis_view *view;
        const cullis_view_desc desc = {.jobs = {run_on_threads, NULL, 2 + random_below(dice, 4)}};
        assert_ok(cullis_view_create(yard.scene, &desc, &view));
        for (int frame = 0; frame < 4; frame++)
            assert_same_objects(view, &things.plan, BY_SOFTWARE);
        cullis_view_destroy(view);
    }
}

typedef struct crowd {
    cullis_view *views[THREADS];
    bool right[THREADS];
    bool (*edit)(void);
} crowd;

static bool edit_objects(void)
{
    const matrix away = translation(0, 0, 0);
    bool right = true;
    for (uint32_t i = 0; i < yard.index_count; i++) {
        const cullis_object_desc desc = {.mesh = things.meshes[i % CLUTTER_MESHES]};
        cullis_mesh_id mesh;
        right &= !cullis_scene_add_object(yard.scene, &desc, NULL) &&
                 !cullis_scene_add_mesh(yard.scene, &(cullis_mesh_desc){.bounds = &things.bounds}, &mesh) &&
                 !cullis_scene_move_object(yard.scene, yard.objects[i].id, away.m) &&
                 !cullis_scene_remove_object(yard.scene, yard.objects[i].id);
    }
    return right;
}

static bool edit_regions_and_cells(void)
{
    static const float opening[] = {0, 0, 1, 1, 0, 1, 0, 1, 1};
    bool right = true;
    for (const doorway *door = house.doorways; door < house.doorways + house.doorway_count; door++)
        right &= !cullis_scene_set_portal_open(yard.scene, door->portal, !door->open);
    for (int i = 0; i < 100; i++) {
        cullis_cell_desc cell = {.bounds = {{0, 0, 0}, {1, 1, 1}}};
        cullis_portal_desc portal = {.opening = {opening, 3}};
        right &= !cullis_scene_add_region(yard.scene, &(cullis_region_desc){0}, &cell.region) &&
                 !cullis_scene_add_cell(yard.scene, &cell, portal.cells) &&
                 !cullis_scene_add_portal(yard.scene, &portal, NULL);
        const cullis_object_desc desc = {.mesh = house.block, .region = cell.region, .layers = 2, .max_distance = 1};
        right &= !cullis_scene_add_object(yard.scene, &desc, NULL);
    }
    return right && !cullis_scene_remove_region(yard.scene, house.region);
}

/* The first edits, and the others cull. The views are warm, since the counting heap is for one thread. */
static void edit_or_cull(void *context, uint32_t index)
{
    crowd *all = context;
    cullis_frame *frame = NULL;
    bool right = true;
    if (index) {
        right = cullis_view_cull(all->views[index], &camera, &frame) == CULLIS_OK;
        cullis_objects list = cullis_frame_objects(frame);
        for (uint32_t i = 0; i < list.count; i++)
            right &= yard.objects[list.ids[i]].kept[BY_SOFTWARE];
        for (uint32_t i = 0; i < yard.index_count; i++)
            list.count -= yard.objects[i].kept[BY_SOFTWARE];
        right &= list.count == 0;
    }
    cullis_frame_release(frame);
    all->right[index] = index ? right : all->edit();
}

static void cull_during(bool (*edit)(void), const camera_plan *plan)
{
    crowd all = {.edit = edit};
    for (int i = 1; i < THREADS; i++) {
        assert_ok(cullis_view_create(yard.scene, NULL, &all.views[i]));
        assert_same_objects(all.views[i], plan, BY_SOFTWARE);
    }
    run_on_threads(NULL, edit_or_cull, &all, THREADS);
    for (int i = 0; i < THREADS; i++) {
        cullis_view_destroy(all.views[i]);
        assert_true(all.right[i]);
    }
}

TEST(views_cull_at_once_while_the_scene_is_edited)
{
    FOR_EACH_TRIAL (dice, 20) {
        begin(dice);
        cull_during(edit_objects, &things.plan);
    }
}

TEST(views_cull_at_once_while_regions_and_cells_are_edited)
{
    FOR_EACH_TRIAL (dice, 20) {
        random_building(dice, &house);
        const camera_plan plan = random_visitor(dice, &house);
        yard_look(&plan);
        camera = make_camera(&plan);
        cull_during(edit_regions_and_cells, &plan);
    }
}

static void ask_depth_buffer(void *context, uint32_t index)
{
    static float distances[THREADS][WIDTH * HEIGHT];
    bool right = cullis_depth_read(yard.depth, distances[index]) == CULLIS_OK;
    for (const yard_object *object = yard.objects; object < yard.objects + yard.index_count; object++)
        if (!(object->flags & CULLIS_OBJECT_DISABLED))
            right &=
                cullis_depth_box_is_visible(yard.depth, &object->bounds, object->transform.m) == object->kept[BY_BAKED];
    ((bool *)context)[index] = right;
}

TEST(threads_test_and_read_one_depth_buffer_at_once)
{
    FOR_EACH_TRIAL (dice, 20) {
        begin(dice);
        bool right[THREADS] = {false};
        run_on_threads(NULL, ask_depth_buffer, right, THREADS);
        for (int i = 0; i < THREADS; i++)
            assert_true(right[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(jobs_on_threads_keep_the_same_objects),
        WITH_FIXTURE(views_cull_at_once_while_the_scene_is_edited),
        WITH_FIXTURE(views_cull_at_once_while_regions_and_cells_are_edited),
        WITH_FIXTURE(threads_test_and_read_one_depth_buffer_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
