/* A game thread edits, commits and culls while a render thread draws. Most telling under ThreadSanitizer. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "view/stage.h"

enum { FRAMES = 400 };

static cullis_frame *frames[FRAMES];
static atomic_int culled_count;

/* Frame i sees i + 1 objects. Nothing else orders this thread after the other, so a frame's release has to. */
static void *run_game(void *scene)
{
    const cullis_object_desc desc = {.bounds = &(cullis_box){{0, 0, -21}, {1, 1, -20}}};
    for (int i = 0; i < FRAMES; i++) {
        stage.camera.cut = i % 50 == 0;
        if (cullis_scene_add_object(scene, &desc, NULL) == CULLIS_OK && cullis_scene_commit(scene) == CULLIS_OK)
            while (cullis_view_cull(stage.view, &stage.camera, &frames[i]) == CULLIS_ERROR_BUSY)
                sched_yield();
        atomic_store_explicit(&culled_count, i + 1, memory_order_release);
    }
    return NULL;
}

static void run_both_sides(cullis_view_settings settings, cullis_drawing drawing)
{
    /* With the C library's heap, as the counting one is for a single thread. */
    cullis_scene_destroy(stage.scene);
    assert_ok(cullis_scene_create(NULL, &stage.scene));
    open_view(settings.method, drawing);
    assert_ok(cullis_view_configure(stage.view, &settings));
    put_wall(-1, 1, 10);
    atomic_store(&culled_count, 0);
    pthread_t game;
    assert_ok(pthread_create(&game, NULL, run_game, stage.scene));
    for (int i = 0; i < FRAMES; i++) {
        while (atomic_load_explicit(&culled_count, memory_order_acquire) <= i)
            sched_yield();
        fake_next_frame(&stage.gpu);
        assert_ok(cullis_frame_prepare(frames[i], NULL));
        assert_int_equal(finish_frame(frames[i]).kept, i + 1);
        assert_true(stage.gpu.drawn_count <= 1); /* the new one */
    }
    assert_ok(pthread_join(game, NULL));
}

TEST(culling_and_drawing_run_at_once_with_queries)
{
    run_both_sides((cullis_view_settings){.method = CULLIS_METHOD_QUERIES}, CULLIS_DRAWING_PER_OBJECT);
}

TEST(culling_and_drawing_run_at_once_with_hzb)
{
    stage.gpu.backend.capabilities.max_storage = 1 << 24;
    stage.gpu.backend.capabilities.timers = true;
    run_both_sides((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true, .statistics = true},
                   CULLIS_DRAWING_INDIRECT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(culling_and_drawing_run_at_once_with_queries),
        WITH_FIXTURE(culling_and_drawing_run_at_once_with_hzb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
