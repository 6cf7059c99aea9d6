/* Times the culling of block worlds beside the usual search, and what edits cost, through the public API. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cullis/cullis.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/meter.h"
#include "common/random.h"
#include "level/block_file.h"
#include "level/block_land.h"
#include "level/block_scene.h"
#include "pool/pool.h"
#include "search.h"

enum { WIDTH = 1920, HEIGHT = 1080, PASSES = 5, EDITS = 2000, SEED = 1, REACH = 16, SMALL_REACH = 2 };

typedef struct contender {
    const char *name;
    cullis_method method;
    uint32_t threads; /* 0 for the search */
} contender;

static const contender CONTENDERS[] = {{"connectivity search", CULLIS_METHOD_AUTO, 0},
                                       {"propagation only", CULLIS_METHOD_FRUSTUM, 1},
                                       {"propagation, 2 threads", CULLIS_METHOD_FRUSTUM, 2},
                                       {"default", CULLIS_METHOD_AUTO, 1},
                                       {"default, 2 threads", CULLIS_METHOD_AUTO, 2}};

static meter counts;

static void must(cullis_result result)
{
    problem why;
    if (!meter_check(&counts, result, &why)) {
        fprintf(stderr, "blocks_bench: %s\n", why.text);
        exit(EXIT_UNUSABLE);
    }
}

static cullis_chunk_position position_of(block_place chunk)
{
    return (cullis_chunk_position){chunk.at[0], chunk.at[1], chunk.at[2]};
}

static void load(cullis_scene *scene, const tiling *tiles, block_place chunk)
{
    const cullis_chunk_blocks blocks = block_scene_chunk(tiles->grid, tiling_source(tiles, chunk));
    must(cullis_scene_set_chunk(scene, position_of(chunk), &blocks, NULL));
}

static void mesh(cullis_scene *scene, block_place chunk)
{
    must(cullis_scene_set_chunk_meshed(scene, position_of(chunk), cullis_scene_blocks_version(scene), NULL));
}

static cullis_scene *make_scene(const tiling *tiles)
{
    cullis_scene *scene;
    must(cullis_scene_create(&(cullis_scene_desc){.hooks = meter_hooks(&counts)}, &scene));
    must(block_scene_use_blocks(scene));
    for (uint32_t i = 0; i < tiling_count(tiles); i++)
        load(scene, tiles, tiling_chunk(tiles, i));
    for (uint32_t i = 0; i < tiling_count(tiles); i++)
        mesh(scene, tiling_chunk(tiles, i));
    must(cullis_scene_commit(scene));
    return scene;
}

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct figures {
    double kept, mean_ms, p99_ms;
} figures;

/* With the search if there is no view. */
static figures time_path(chunk_search *search, cullis_view *view, const camera_path *path)
{
    double *times = allocate_array(path->count, sizeof *times);
    figures sum = {0};
    for (uint32_t i = 0; i < path->count; i++) {
        const cullis_camera camera = shot_camera(&path->shots[i], WIDTH, HEIGHT);
        cullis_frame *frame = NULL;
        double start = clock_ms();
        if (view)
            must(cullis_view_cull(view, &camera, &frame));
        sum.kept +=
            view ? cullis_frame_objects(frame).count : search_run(search, &path->shots[i], 1.0f * WIDTH / HEIGHT);
        cullis_frame_release(frame);
        sum.mean_ms += times[i] = clock_ms() - start;
    }
    qsort(times, path->count, sizeof *times, by_time);
    const figures result = {sum.kept / path->count, sum.mean_ms / path->count, times[(size_t)path->count * 99 / 100]};
    free(times);
    return result;
}

static figures time_contender(const contender *who, cullis_scene *scene, chunk_search *search, const camera_path *path)
{
    job_pool *pool = who->threads > 1 ? pool_create(who->threads) : NULL;
    cullis_view_desc desc = {.settings.method = who->method};
    cullis_view *view = NULL;
    must(who->threads > 1 && !pool ? CULLIS_ERROR_UNSUPPORTED : CULLIS_OK);
    if (pool)
        desc.jobs = pool_jobs(pool);
    if (who->threads)
        must(cullis_view_create(scene, &desc, &view));
    figures best = {.mean_ms = INFINITY};
    for (int pass = 0; pass < PASSES; pass++) {
        const figures got = time_path(search, view, path);
        best = got.mean_ms < best.mean_ms ? got : best;
    }
    cullis_view_destroy(view);
    if (pool)
        pool_destroy(pool);
    return best;
}

static uint32_t blocks_in(const tiling *tiles, block_place chunk)
{
    const cullis_chunk_blocks blocks = block_scene_chunk(tiles->grid, tiling_source(tiles, chunk));
    uint32_t count = 0;
    for (size_t row = 0; row < (size_t)CHUNK_SIDE * CHUNK_SIDE; row++) {
        const uint8_t *ids = blocks.ids;
        ids += row / CHUNK_SIDE * blocks.strides[1] + row % CHUNK_SIDE * blocks.strides[2];
        for (int x = 0; x < CHUNK_SIDE; x++)
            count += ids[x] != BLOCK_AIR;
    }
    return count;
}

/* The highest opaque block of a random column, or else its lowest. */
static block_place surface_block(const block_grid *grid, dice *random)
{
    block_place place = grid->first;
    place.at[0] += (int32_t)roll(random, (size_t)grid->size[0]);
    place.at[2] += (int32_t)roll(random, (size_t)grid->size[2]);
    place.at[1] += grid->size[1] - 1;
    while (place.at[1] > grid->first.at[1] && BLOCK_KINDS[grid->ids[grid_index(grid, place)]].form != FORM_OPAQUE_CUBE)
        place.at[1]--;
    return place;
}

/* Commits, and returns the share of a mean in microseconds. */
static double commit_since(cullis_scene *scene, double start)
{
    must(cullis_scene_commit(scene));
    return (clock_ms() - start) * 1000 / EDITS;
}

static double time_block(cullis_scene *scene, block_place place, uint32_t id)
{
    double start = clock_ms();
    must(cullis_scene_set_block(scene, place.at[0], place.at[1], place.at[2], id));
    return commit_since(scene, start);
}

static double time_chunk(cullis_scene *scene, const tiling *tiles, block_place chunk)
{
    must(cullis_scene_remove_chunk(scene, position_of(chunk)));
    must(cullis_scene_commit(scene));
    double start = clock_ms();
    load(scene, tiles, chunk);
    mesh(scene, chunk);
    return commit_since(scene, start);
}

static void time_edits(cullis_scene *scene, const tiling *tiles)
{
    const block_grid *grid = tiles->grid;
    dice random = {SEED};
    double dig = 0, place = 0, notice = 0, any_chunk = 0, surface_chunk = 0;
    for (int i = 0; i < EDITS; i++) {
        const block_place block = surface_block(grid, &random);
        dig += time_block(scene, block, BLOCK_AIR);
        place += time_block(scene, block, grid->ids[grid_index(grid, block)]);
        double start = clock_ms();
        mesh(scene, tiling_chunk(tiles, grid_chunk_at(grid, block)));
        notice += commit_since(scene, start);
    }
    for (int i = 0; i < EDITS; i++) {
        any_chunk += time_chunk(scene, tiles, tiling_chunk(tiles, roll(&random, tiling_count(tiles))));
        surface_chunk +=
            time_chunk(scene, tiles, tiling_chunk(tiles, grid_chunk_at(grid, surface_block(grid, &random))));
    }
    printf("  with its commit, mean us: digging %.1f, placing %.1f, the notice that it is meshed %.1f\n", dig, place,
           notice);
    printf("  a new chunk with its notice and commit, mean us: any %.1f, at the surface %.1f\n", any_chunk,
           surface_chunk);
}

static void bench(const char *name, const block_grid *grid, double area, const camera_path *path, bool with_edits)
{
    tiling tiles = {.grid = grid};
    for (int axis = 0; axis < 3; axis++) {
        int32_t count = grid->size[axis] / CHUNK_SIDE;
        tiles.counts[axis] = axis == 1 ? count : (int32_t)lround(count * sqrt(area));
        tiles.first[axis] = grid->first.at[axis] / CHUNK_SIDE - (tiles.counts[axis] - count) / 2;
    }
    cullis_scene *scene = make_scene(&tiles);
    double blocks = 0, filled = 0;
    for (uint32_t i = 0; i < tiling_count(&tiles); i++) {
        uint32_t count = blocks_in(&tiles, tiling_chunk(&tiles, i));
        blocks += count;
        filled += count > 0;
    }
    printf("%s: %.0f blocks in %u chunks; %.0f bytes a chunk, or %.0f for each that is not all air\n", name, blocks,
           tiling_count(&tiles), (double)counts.bytes / tiling_count(&tiles), (double)counts.bytes / filled);
    printf("  %-24s %11s %9s %9s\n", "", "chunks kept", "mean ms", "p99 ms");
    chunk_search *search = search_create(&tiles);
    for (const contender *who = CONTENDERS; who < CONTENDERS + COUNT_OF(CONTENDERS); who++) {
        const figures got = time_contender(who, scene, search, path);
        printf("  %-24s %11.1f %9.4f %9.4f\n", who->name, got.kept, got.mean_ms, got.p99_ms);
    }
    search_destroy(search);
    if (with_edits)
        time_edits(scene, &tiles);
    cullis_scene_destroy(scene);
}

int main(int count, char **arguments)
{
    level world = {0}, small = {0};
    camera_path path = {0}, tour = {0};
    problem why = {"usage: blocks_bench [world.blocks.gz --cameras FILE]"};
    if (count == 1) {
        block_land_build(REACH, SEED, &world);
        block_land_tour(SEED, &path);
    } else if (count != 4 || strcmp(arguments[2], "--cameras") != 0 || !block_file_load(arguments[1], &world, &why) ||
               !path_read(arguments[3], &path, &why)) {
        fprintf(stderr, "blocks_bench: %s\n", why.text);
        level_free(&world);
        return EXIT_UNUSABLE;
    }
    bench("the world", world.blocks, 1, &path, true);
    bench("repeated over ten times the area", world.blocks, 10, &path, false);
    block_land_build(SMALL_REACH, SEED, &small);
    block_land_tour(SEED, &tour);
    bench("a small generated world", small.blocks, 0.5, &tour, false);
    level_free(&world);
    level_free(&small);
    path_free(&path);
    path_free(&tour);
    return 0;
}
