/* How time and memory grow with the scene: the generated city at two sizes, through the public API. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/cglm.h>
#include <cullis/cullis.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/meter.h"
#include "common/random.h"
#include "level/city.h"
#include "level/level_scene.h"

enum { PASSES = 3, MOVERS = 10000, MOVE_FRAMES = 120, REGION_OBJECTS = 2000, REGION_LOADS = 40 };

static const uint32_t BLOCKS[] = {17, 53};

static void must(cullis_result result)
{
    if (result != CULLIS_OK) {
        fprintf(stderr, "scale_bench: %s\n", cullis_result_text(result));
        exit(2);
    }
}

static double time_tour(cullis_view *view)
{
    camera_path path = {0};
    city_tour(&path);
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = clock_ms();
        for (uint32_t i = 0; i < path.count; i++) {
            const cullis_camera camera = shot_camera(&path.shots[i], 1920, 1080);
            cullis_frame *frame;
            must(cullis_view_cull(view, &camera, &frame));
            cullis_frame_release(frame);
        }
        best = fmin(best, (clock_ms() - start) / path.count);
    }
    path_free(&path);
    return best;
}

typedef struct wanderer {
    cullis_object_id id;
    mat4 transform;
    float step[2];
} wanderer;

/* Each object turns, and goes its own way at a car's speed. They are the last that were added, or else picked at
 * random. */
static double time_moves(const level_scene *placed, const level *world, bool scattered)
{
    dice random = {1};
    wanderer *movers = allocate_array(MOVERS, sizeof *movers);
    for (wanderer *mover = movers; mover < movers + MOVERS; mover++) {
        uint32_t object =
            scattered ? roll(&random, world->object_count) : world->object_count - MOVERS + (uint32_t)(mover - movers);
        *mover = (wanderer){
            placed->ids[object], {{0}}, {roll_between(&random, -0.2f, 0.2f), roll_between(&random, -0.2f, 0.2f)}};
        memcpy(mover->transform, world->objects[object].transform, sizeof mover->transform);
    }
    double total = 0;
    for (int frame = -1; frame < MOVE_FRAMES; frame++) { /* the first takes them out of the fixed trees */
        for (wanderer *mover = movers; mover < movers + MOVERS; mover++) {
            glm_rotate_y(mover->transform, 0.01f, mover->transform);
            mover->transform[3][0] += mover->step[0];
            mover->transform[3][2] += mover->step[1];
        }
        double start = clock_ms();
        for (const wanderer *mover = movers; mover < movers + MOVERS; mover++)
            must(cullis_scene_move_object(placed->scene, mover->id, *mover->transform));
        must(cullis_scene_commit(placed->scene));
        total += frame < 0 ? 0 : clock_ms() - start;
    }
    free(movers);
    return total / MOVE_FRAMES;
}

/* The worst of each, with the commit. The scene grows with each load. */
static void time_streaming(cullis_scene *scene, double *load_ms, double *unload_ms)
{
    dice random = {2};
    cullis_region_id regions[REGION_LOADS];
    *load_ms = *unload_ms = 0;
    for (int i = 0; i < REGION_LOADS; i++) {
        double start = clock_ms();
        must(cullis_scene_add_region(scene, &(cullis_region_desc){.origin = {100.0 * i, 0, 1e4}}, &regions[i]));
        for (int object = 0; object < REGION_OBJECTS; object++) {
            float x = roll_between(&random, 0, 100), z = roll_between(&random, 0, 100);
            const cullis_box box = {{x, 0, z}, {x + 1, 2, z + 1}};
            must(cullis_scene_add_object(scene, &(cullis_object_desc){.bounds = &box, .region = regions[i]}, NULL));
        }
        must(cullis_scene_commit(scene));
        *load_ms = fmax(*load_ms, clock_ms() - start);
    }
    for (int i = 0; i < REGION_LOADS; i++) {
        double start = clock_ms();
        must(cullis_scene_remove_region(scene, regions[i]));
        must(cullis_scene_commit(scene));
        *unload_ms = fmax(*unload_ms, clock_ms() - start);
    }
}

int main(void)
{
    printf("%9s %9s %11s %11s %9s %9s %9s %9s %10s\n", "objects", "setup ms", "bytes held", "bytes peak", "cull ms",
           "moves ms", "scattered", "load ms", "unload ms");
    for (size_t size = 0; size < COUNT_OF(BLOCKS); size++) {
        level world = {0};
        city_build(BLOCKS[size], CITY_DEFAULT_SEED, &world);
        meter counts = {0};
        level_scene placed;
        cullis_view *view;
        must(level_scene_create(&world, meter_hooks(&counts), &placed));
        must(cullis_view_create(placed.scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, &view));
        double cull_ms = time_tour(view), move_ms = time_moves(&placed, &world, false), load_ms, unload_ms;
        const meter used = counts;
        double scattered_ms = time_moves(&placed, &world, true);
        time_streaming(placed.scene, &load_ms, &unload_ms);
        printf("%9u %9.0f %11.1f %11.1f %9.3f %9.3f %9.3f %9.3f %10.3f\n", world.object_count, placed.setup_ms,
               (double)used.bytes / world.object_count, (double)used.peak_bytes / world.object_count, cull_ms, move_ms,
               scattered_ms, load_ms, unload_ms);
        cullis_view_destroy(view);
        level_scene_destroy(&placed);
        level_free(&world);
    }
    return 0;
}
