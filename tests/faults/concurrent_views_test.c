/* Views of every method run their whole loops at once, from cold, while the scene is edited. Their jobs run in reverse
 * on the view's thread, or on threads of their own. Most telling under ThreadSanitizer. */
#include "support/job_threads.h"
#include "support/jobs.h"
#include "support/meshes.h"
#include "view/stage.h"

enum { CUBES = 40, COMMITS = 6, FRAMES_A_COMMIT = 3 };

static struct viewer {
    cullis_view_settings settings;
    cullis_jobs jobs;
    cullis_view *view;
    cullis_tracker *tracker;
    fake_backend gpu;
    uint32_t kept;
} viewers[6];

static cullis_object_id cubes[CUBES];

static cullis_binding bind(void *user UNUSED, uint32_t bucket UNUSED)
{
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void run_frame(struct viewer *self)
{
    const cullis_drawer drawer = {.bind = bind};
    cullis_frame *frame;
    cullis_events events;
    fake_next_frame(&self->gpu);
    assert_ok(cullis_view_cull(self->view, &stage.camera, &frame));
    assert_ok(cullis_view_look_ahead(self->view, 4, &(cullis_forecast){0}));
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_ok(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
    assert_ok(cullis_frame_test(frame, &(cullis_depth_image){.image = 1}, NULL));
    assert_ok(cullis_frame_resolve(frame, NULL));
    assert_ok(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
    assert_ok(cullis_frame_explain(frame, 1, &(cullis_explanation){0}));
    assert_ok(cullis_tracker_update(self->tracker, &frame, 1, &events));
    self->kept = events.may_be_drawn.count;
    cullis_frame_release(frame);
}

/* Even cubes are on the left, behind the wall. */
static matrix cube_place(uint32_t cube, uint32_t turn)
{
    return translation(cube % 2 ? 10 : -10, (float)((cube + turn) % 9), -20);
}

static void edit(uint32_t turn)
{
    for (uint32_t i = 0; i < CUBES; i++) {
        const matrix place = cube_place(i, turn);
        const cullis_object_desc desc = {
            .bounds = &(cullis_box){{0}, {1, 1, 1}}, .transform = place.m, .layers = i % 3};
        assert_ok(turn ? cullis_scene_change_object(stage.scene, cubes[i], &desc)
                       : cullis_scene_add_object(stage.scene, &desc, &cubes[i]));
    }
}

static void edit_or_view(void *turn, uint32_t index)
{
    if (index == COUNT_OF(viewers)) {
        edit(*(uint32_t *)turn);
        return;
    }
    struct viewer *self = &viewers[index];
    if (!self->view) {
        fake_init(&self->gpu);
        self->gpu.backend.capabilities.max_storage = 1 << 24;
        self->gpu.backend.capabilities.timers = true;
        const cullis_view_desc desc = {self->settings, CULLIS_DRAWING_INDIRECT, &self->gpu.backend, self->jobs,
                                       CULLIS_ISA_AUTO};
        assert_ok(cullis_view_create(stage.scene, &desc, &self->view));
        assert_ok(cullis_tracker_create(NULL, &self->tracker));
    }
    for (int frame = 0; frame < FRAMES_A_COMMIT; frame++)
        run_frame(self);
}

TEST(views_of_every_method_run_at_once_while_the_scene_is_edited)
{
    /* With the C library's heap, as the counting one is for a single thread. */
    cullis_scene_destroy(stage.scene);
    assert_ok(cullis_scene_create(NULL, &stage.scene));
    float corners[8][3];
    const cullis_mesh_desc wall = {box_triangles(&(cullis_box){{-20, -20, -11}, {0, 20, -10}}, corners),
                                   .opaque = true};
    assert_ok(cullis_scene_add_mesh(stage.scene, &wall, &stage.meshes[0]));
    add_cube(0, 0, 0);
    edit(0);
    stage.camera.width = 400;

    const cullis_method methods[] = {CULLIS_METHOD_SOFTWARE, CULLIS_METHOD_SOFTWARE, CULLIS_METHOD_SOFTWARE,
                                     CULLIS_METHOD_FRUSTUM,  CULLIS_METHOD_QUERIES,  CULLIS_METHOD_HZB};
    for (size_t i = 0; i < COUNT_OF(viewers); i++)
        viewers[i].settings = (cullis_view_settings){.method = methods[i], .read_back = true, .statistics = true};
    viewers[1].jobs = (cullis_jobs){run_backward, NULL, 3};
    viewers[2].jobs = (cullis_jobs){run_on_threads, NULL, 3};
    for (uint32_t turn = 1; turn <= COMMITS; turn++) {
        assert_ok(cullis_scene_commit(stage.scene));
        run_on_threads(NULL, edit_or_view, &turn, COUNT_OF(viewers) + 1);
        for (size_t i = 0; i < COUNT_OF(viewers); i++)
            assert_int_equal(viewers[i].kept, 1 + (methods[i] == CULLIS_METHOD_SOFTWARE ? CUBES / 2 : CUBES));
    }
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        cullis_view_destroy(viewers[i].view);
        cullis_tracker_destroy(viewers[i].tracker);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(views_of_every_method_run_at_once_while_the_scene_is_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
