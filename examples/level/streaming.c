#include "level/streaming.h"

#include <math.h>

/* A region stays until it is this much out of reach, so that one at the limit does not come and go. */
static const double SLACK = 1.1;

static double distance_to(const level_region *region, const double eye[3])
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = eye[axis] - region->origin[axis];
        double gap = fmax(0, fmax(region->bounds.min[axis] - at, at - region->bounds.max[axis]));
        sum += gap * gap;
    }
    return sqrt(sum);
}

cullis_result stream_step(level_scene *placed, const level *world, const double eye[3])
{
    const uint32_t none = world->region_count;
    cullis_result result = CULLIS_OK;
    for (int turn = 0; world->stream_reach > 0 && turn < STREAM_REGIONS_A_FRAME && result == CULLIS_OK; turn++) {
        uint32_t wanted = none, spare = none;
        double nearest = world->stream_reach, farthest = SLACK * world->stream_reach;
        for (uint32_t i = 0; i < world->region_count; i++) {
            double distance = distance_to(&world->regions[i], eye);
            if (!placed->regions[i].loaded_in && distance < nearest) {
                nearest = distance;
                wanted = i;
            } else if (placed->regions[i].loaded_in && distance > farthest) {
                farthest = distance;
                spare = i;
            }
        }
        if (wanted == none && spare == none)
            break;
        if (spare != none)
            result = level_scene_unload(placed, world, spare);
        if (wanted != none && result == CULLIS_OK)
            result = level_scene_load(placed, world, wanted);
    }
    return result;
}

cullis_result stream_settle(level_scene *placed, const level *world, const double eye[3])
{
    if (world->stream_reach == 0)
        return CULLIS_OK;
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < world->region_count && result == CULLIS_OK; i++) {
        bool wanted = distance_to(&world->regions[i], eye) < world->stream_reach;
        if (wanted != (placed->regions[i].loaded_in != 0))
            result = (wanted ? level_scene_load : level_scene_unload)(placed, world, i);
    }
    return result == CULLIS_OK ? cullis_scene_commit(placed->scene) : result;
}
