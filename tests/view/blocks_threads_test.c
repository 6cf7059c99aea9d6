/* Edits to a block world while its views cull. Most telling under ThreadSanitizer. */
#include <pthread.h>

#include "support/terrain.h"

typedef struct watcher {
    pthread_t thread;
    block_stage stage;
    cullis_camera camera;
    bool right;
} watcher;

/* The views are warm, since the counting heap is for one thread. */
static void *watch(void *argument)
{
    watcher *own = argument;
    const bool *expected = terrain.kept[own->stage];
    uint32_t count = 0;
    for (uint32_t object = 0; object < TERRAIN_OBJECTS; object++)
        count += expected[object];
    for (int i = 0; i < 8; i++) {
        cullis_frame *frame = NULL;
        own->right &= cullis_view_cull(terrain.views[own->stage], &own->camera, &frame) == CULLIS_OK;
        const cullis_objects list = cullis_frame_objects(frame);
        own->right &= list.count == count;
        for (const uint32_t *id = list.ids; id < list.ids + list.count; id++)
            own->right &= expected[*id];
        cullis_frame_release(frame);
    }
    return NULL;
}

TEST(edits_wait_for_the_commit_while_views_cull)
{
    FOR_EACH_TRIAL (dice, 5) {
        terrain_begin((terrain_plan){.chunk_counts = {3, 2, 4}});
        terrain_generate(dice);
        terrain_load_all();
        camera_plan plan = plain_camera(96, 54);
        memcpy(plan.eye, (const double[]){24, 30.5, 60}, sizeof plan.eye);
        terrain_look(&plan);

        watcher watchers[BLOCK_STAGE_COUNT];
        for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++) {
            watchers[stage] = (watcher){.stage = stage, .camera = terrain_camera(&plan), .right = true};
            assert_ok(pthread_create(&watchers[stage].thread, NULL, watch, &watchers[stage]));
        }
        FILL(20, 8, 0, 28, 32, 64, AIR);
        for (uint32_t i = 0; i < terrain.chunk_count; i += 2)
            unload_chunk(&terrain.chunks[i]);
        terrain_load_all();
        for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++) {
            assert_ok(pthread_join(watchers[stage].thread, NULL));
            assert_true(watchers[stage].right);
        }
        terrain_look(&plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {WITH_FIXTURE(edits_wait_for_the_commit_while_views_cull)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
