#include "level/built_in.h"

#include <string.h>

#include "common/memory.h"
#include "level/block_land.h"
#include "level/city.h"
#include "level/forest.h"
#include "level/mall.h"
#include "level/regions.h"

typedef enum level_kind { CITY, MALL, FOREST, BLOCKS, MODEL } level_kind;

static const struct {
    const char *name;
    cullis_profile profile;
    float region_side, reach; /* metres, and sides of a region */
} KINDS[] = {
    [CITY] = {"city", CULLIS_PROFILE_STREET, 160, 2},
    [MALL] = {"mall", CULLIS_PROFILE_INDOOR, 32, 0},
    [FOREST] = {"forest", CULLIS_PROFILE_FOREST, FOREST_BLOCK, 3.5f},
    [BLOCKS] = {"blocks", CULLIS_PROFILE_STREET, 0, 0},
    [MODEL] = {NULL, CULLIS_PROFILE_STREET, 0, 2},
};

static level_kind kind_of(const char *name)
{
    level_kind kind = CITY;
    while (kind < MODEL && strcmp(name, KINDS[kind].name) != 0)
        kind++;
    return kind;
}

bool is_built_in(const char *name)
{
    return kind_of(name) != MODEL;
}

cullis_profile built_in_profile(const char *name)
{
    return KINDS[kind_of(name)].profile;
}

void built_in_load(const level_options *options, level *world, camera_path *tour)
{
    level_kind kind = kind_of(options->name);
    if (kind == MALL) {
        mall_build(options->seed, world);
        mall_tour(tour);
    } else if (kind == FOREST) {
        forest_build(options->blocks, options->seed, world);
        forest_tour(options->seed, tour);
    } else if (kind == BLOCKS) {
        block_land_build(options->blocks, options->seed, world);
        block_land_tour(options->seed, tour);
    } else {
        city_build(options->blocks, options->seed, world);
        (options->fly ? city_flight : city_tour)(tour);
    }
}

bool apply_streaming(const level_options *options, level *world, problem *why)
{
    level_kind kind = kind_of(options->name);
    bool stream = options->stream || (kind == FOREST && !options->regions);
    if (world->blocks && (stream || options->regions))
        return FAIL(why, "--stream and --regions are not for block worlds");
    if (stream && world->cell_count)
        return FAIL(why, "--stream: the %s has cells, which need their walls to stay loaded", options->name);
    if (stream || options->regions) {
        float side = level_cut_into_regions(world, KINDS[kind].region_side);
        world->stream_reach = stream ? side * KINDS[kind].reach : 0;
    }
    return true;
}
