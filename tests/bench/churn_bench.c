/* An endless road that is streamed in and out while everything on it changes. Memory and time must stay level. The
 * methods that need a GPU run on the tests' fake backend, so all of the time is the library's or that fake's. */
#include <math.h>
#include <stdio.h>

#include "common/clock.h"
#include "cullis/cullis.h"
#include "support/fake_backend.h"
#include "support/heap.h"
#include "support/meshes.h"
#include "support/trials.h"

enum {
    PERIODS = 10,
    STRETCHES = 8, /* that are loaded */
    LENGTH = 64,   /* of one, and its width */
    FRAMES_A_STRETCH = 32,
    OBJECTS = 1000, /* of one; the first few are buildings */
    BUILDINGS = 24,
    MOVES = 200, /* in a frame */
    REPLACEMENTS = 20,
    CHUNK = 16,
    CHUNKS_A_SIDE = LENGTH / CHUNK,
    VIEWS = 3,
    MOST_FRAMES = 10000000
};

#define MOST_GROWTH 1.02 /* of memory, for the odd array that passes its highest mark late */

typedef struct stretch {
    int32_t number;
    cullis_region_id region;
    cullis_mesh_id meshes[2]; /* the second is the first's coarser LOD */
    cullis_portal_id door;
    cullis_object_id objects[OBJECTS];
} stretch;

static struct {
    uint32_t dice;
    test_heap heap;
    fake_backend gpu;
    cullis_scene *scene;
    cullis_view *views[VIEWS];
    cullis_tracker *tracker;
    stretch stretches[STRETCHES];
} road = {.dice = 1};

static matrix random_spot(uint32_t object)
{
    double at[3];
    random_vector(&road.dice, LENGTH / 2.0 - 8, at);
    matrix placed = translation((float)at[0] + LENGTH / 2.0f, 0, (float)(at[2] + copysign(8, at[2])));
    placed.m[0] = placed.m[5] = placed.m[10] = (float)random_real(&road.dice, 1, 2) * (object < BUILDINGS ? 3 : 0.3f);
    return placed;
}

static void add_object(stretch *owner, uint32_t object)
{
    const matrix placed = random_spot(object);
    const cullis_object_desc desc = {.mesh = owner->meshes[0],
                                     .transform = placed.m,
                                     .region = owner->region,
                                     .bucket = random_below(&road.dice, 4),
                                     .flags = object % 32 == 31 ? CULLIS_OBJECT_BLENDED : 0};
    assert_ok(cullis_scene_add_object(road.scene, &desc, &owner->objects[object]));
}

/* They are the ground. */
static cullis_chunk_position chunk_of(const stretch *owner, int32_t i)
{
    return (cullis_chunk_position){owner->number * CHUNKS_A_SIDE + i % CHUNKS_A_SIDE, -1,
                                   i / CHUNKS_A_SIDE - CHUNKS_A_SIDE / 2};
}

static void mesh_chunk(cullis_chunk_position position)
{
    assert_ok(cullis_scene_set_chunk_meshed(road.scene, position, cullis_scene_blocks_version(road.scene), NULL));
}

static void load(stretch *owner, int32_t number)
{
    static const float DOORWAY[] = {1, 0, 4, 2, 0, 4, 2, 2, 4, 1, 2, 4};
    owner->number = number;
    assert_ok(cullis_scene_add_region(road.scene, &(cullis_region_desc){.origin = {(double)number * LENGTH}},
                                      &owner->region));
    float corners[8][3];
    cullis_mesh_desc mesh = {.triangles = box_triangles(&(cullis_box){{-1, 0, -1}, {1, 3, 1}}, corners),
                             .opaque = true,
                             .range = {.index_count = 36}};
    assert_ok(cullis_scene_add_mesh(road.scene, &mesh, &owner->meshes[1]));
    mesh.coarser = owner->meshes[1];
    mesh.coarser_distance = 100;
    assert_ok(cullis_scene_add_mesh(road.scene, &mesh, &owner->meshes[0]));
    for (uint32_t object = 0; object < OBJECTS; object++)
        add_object(owner, object);

    cullis_portal_desc door = {.opening = {DOORWAY, 4}, .region = owner->region};
    assert_ok(cullis_scene_add_cell(road.scene, &(cullis_cell_desc){{{0, 0, 4}, {9, 4, 12}}, NULL, owner->region},
                                    door.cells));
    assert_ok(cullis_scene_add_portal(road.scene, &door, &owner->door));
    for (int32_t i = 0; i < CHUNKS_A_SIDE * CHUNKS_A_SIDE; i++) {
        assert_ok(cullis_scene_set_chunk(road.scene, chunk_of(owner, i), &(cullis_chunk_blocks){.fill = 1}, NULL));
        mesh_chunk(chunk_of(owner, i));
    }
}

static void unload(const stretch *owner)
{
    assert_ok(cullis_scene_remove_region(road.scene, owner->region));
    for (int i = 0; i < 2; i++)
        assert_ok(cullis_scene_remove_mesh(road.scene, owner->meshes[i]));
    for (int32_t i = 0; i < CHUNKS_A_SIDE * CHUNKS_A_SIDE; i++)
        assert_ok(cullis_scene_remove_chunk(road.scene, chunk_of(owner, i)));
}

static void churn(void)
{
    for (int i = 0; i < MOVES + REPLACEMENTS; i++) {
        stretch *owner = &road.stretches[random_below(&road.dice, STRETCHES)];
        uint32_t object = random_below(&road.dice, OBJECTS);
        if (i < MOVES) {
            assert_ok(cullis_scene_move_object(road.scene, owner->objects[object], random_spot(object).m));
        } else {
            assert_ok(cullis_scene_remove_object(road.scene, owner->objects[object]));
            add_object(owner, object);
        }
    }
    const stretch *owner = &road.stretches[random_below(&road.dice, STRETCHES)];
    assert_ok(cullis_scene_set_portal_open(road.scene, owner->door, one_in(&road.dice, 2)));
    const cullis_chunk_position dug = chunk_of(owner, (int32_t)random_below(&road.dice, CHUNKS_A_SIDE * CHUNKS_A_SIDE));
    const int32_t block = (int32_t)random_below(&road.dice, CHUNK * CHUNK);
    assert_ok(cullis_scene_set_block(road.scene, dug.x * CHUNK + block % CHUNK, -1, dug.z * CHUNK + block / CHUNK, 0));
    mesh_chunk(dug);
}

static cullis_binding bind_nothing(void *user UNUSED, uint32_t bucket UNUSED)
{
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void draw(cullis_frame *frame)
{
    const cullis_drawer drawer = {.bind = bind_nothing};
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_ok(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
    assert_ok(cullis_frame_test(frame, &(cullis_depth_image){.image = 1}, NULL));
    assert_ok(cullis_frame_resolve(frame, NULL));
    assert_ok(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
    assert_false(cullis_frame_get_counters(frame).degraded || cullis_frame_get_counters(frame).untested);
}

static void play(uint32_t number)
{
    if (number % FRAMES_A_STRETCH == 0 && number) {
        stretch *passed = &road.stretches[(number / FRAMES_A_STRETCH - 1) % STRETCHES];
        unload(passed);
        load(passed, passed->number + STRETCHES);
    }
    churn();
    assert_ok(cullis_scene_commit(road.scene));

    cullis_camera camera = {.origin = {(double)number * LENGTH / FRAMES_A_STRETCH, 1.7, 0},
                            .width = 1280,
                            .height = 720,
                            .depth_range = CULLIS_DEPTH_ZERO_TO_ONE};
    cullis_camera_look(&camera, (float[3]){0}, (float[]){1, 0, sinf((float)number / 8)}, (float[]){0, 1, 0});
    cullis_camera_perspective(&camera, 1, 0.1f, 1000);
    cullis_frame *frames[VIEWS];
    cullis_events events;
    fake_next_frame(&road.gpu);
    for (int i = 0; i < VIEWS; i++) {
        assert_ok(cullis_view_cull(road.views[i], &camera, &frames[i]));
        draw(frames[i]);
    }
    assert_ok(cullis_tracker_update(road.tracker, frames, VIEWS, &events));
    for (int i = 0; i < VIEWS; i++)
        cullis_frame_release(frames[i]);
}

static void open_road(void)
{
    static const cullis_material MATERIALS[] = {{.empty = true}, {.occlusion = 1}};
    const cullis_hooks hooks = heap_hooks(&road.heap);
    fake_init(&road.gpu);
    road.gpu.backend.capabilities.max_storage = 1 << 27;
    road.gpu.lag = 2;
    road.gpu.width = road.gpu.height = 8;
    road.gpu.wall = (fake_wall){-1, 0, 0.99};
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = hooks}, &road.scene));
    assert_ok(cullis_scene_use_blocks(
        road.scene, &(cullis_blocks_desc){.materials = MATERIALS, .material_count = COUNT_OF(MATERIALS)}));
    assert_ok(cullis_tracker_create(&hooks, &road.tracker));
    for (int i = 0; i < VIEWS; i++) {
        const cullis_view_desc desc = {
            .settings = {.method = (cullis_method)(CULLIS_METHOD_SOFTWARE + i), .read_back = true},
            .drawing = CULLIS_DRAWING_INDIRECT,
            .backend = &road.gpu.backend};
        assert_ok(cullis_view_create(road.scene, &desc, &road.views[i]));
    }
    for (int32_t i = 0; i < STRETCHES; i++)
        load(&road.stretches[i], i);
}

static size_t gpu_bytes(void)
{
    size_t bytes = 0;
    for (const fake_object *object = road.gpu.objects; object < road.gpu.objects + FAKE_HANDLES; object++)
        bytes += object->kind == FAKE_BUFFER ? object->capacity : 0;
    return bytes;
}

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **arguments)
{
    const unsigned long frames = count > 1 ? strtoul(arguments[1], NULL, 10) : 100000;
    if (count > 2 || frames < PERIODS || frames > MOST_FRAMES) {
        fprintf(stderr, "usage: churn_bench [FRAMES], from %d to %d\n", PERIODS, MOST_FRAMES);
        return 2;
    }
    const uint32_t period_frames = (uint32_t)(frames / PERIODS);
    double *times = malloc(period_frames * sizeof *times);
    assert_non_null(times);
    open_road();
    printf("%9s %12s %12s %12s %10s\n", "to frame", "peak bytes", "GPU bytes", "allocations", "median ms");
    size_t totals[PERIODS];
    for (uint32_t period = 0; period < PERIODS; period++) {
        road.heap.peak_bytes = road.heap.allocations = 0;
        for (uint32_t i = 0; i < period_frames; i++) {
            double start = clock_ms();
            play(period * period_frames + i);
            times[i] = clock_ms() - start;
        }
        qsort(times, period_frames, sizeof *times, by_time);
        printf("%9u %12zu %12zu %12zu %10.3f\n", (period + 1) * period_frames, road.heap.peak_bytes, gpu_bytes(),
               road.heap.allocations, times[period_frames / 2]);
        totals[period] = road.heap.peak_bytes + gpu_bytes();
    }
    free(times);
    cullis_tracker_destroy(road.tracker);
    for (int i = 0; i < VIEWS; i++)
        cullis_view_destroy(road.views[i]);
    cullis_scene_destroy(road.scene);
    const size_t halfway = totals[PERIODS / 2 - 1];
    return (double)totals[PERIODS - 1] > MOST_GROWTH * (double)halfway || road.heap.live_blocks;
}
