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

TEST(culling_and_drawing_run_at_once)
{
    /* With the C library's heap, as the counting one is for a single thread. */
    cullis_scene_destroy(stage.scene);
    assert_ok(cullis_scene_create(NULL, &stage.scene));
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_PER_OBJECT);
    put_wall(-1, 1, 10);
    pthread_t game;
    assert_ok(pthread_create(&game, NULL, run_game, stage.scene));
    for (int i = 0; i < FRAMES; i++) {
        while (atomic_load_explicit(&culled_count, memory_order_acquire) <= i)
            sched_yield();
        assert_int_equal(draw_frame(frames[i]).kept, i + 1);
        assert_true(stage.gpu.drawn_count <= 1); /* the new one */
    }
    assert_ok(pthread_join(game, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(culling_and_drawing_run_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
