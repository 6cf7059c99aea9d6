#include "level/regions.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

enum { DEFAULT_SQUARES = 8 };
static const float FARTHEST = 1e9f;

typedef struct member {
    double square[2];
    uint32_t object;
} member;

static int by_square(const void *a, const void *b)
{
    const member *left = a, *right = b;
    for (int axis = 1; axis >= 0; axis--)
        if (left->square[axis] != right->square[axis])
            return left->square[axis] < right->square[axis] ? -1 : 1;
    return (left->object > right->object) - (left->object < right->object);
}

/* Lists the objects that stand still within reach of the origin, with their x and z in `square`. */
static uint32_t list_members(const level *world, member *members)
{
    bool *moves = allocate_array(world->object_count, sizeof *moves);
    for (uint32_t i = 0; i < world->mover_count; i++)
        moves[world->movers[i].object] = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->object_count; i++) {
        cullis_box box = level_object_bounds(world, i);
        bool belongs = !moves[i];
        for (int axis = 0; axis < 3; axis++)
            belongs &= fabsf(box.min[axis]) < FARTHEST && fabsf(box.max[axis]) < FARTHEST;
        if (belongs)
            members[count++] = (member){{(box.min[0] + box.max[0]) / 2, (box.min[2] + box.max[2]) / 2}, i};
    }
    free(moves);
    return count;
}

static float default_side(const member *members, uint32_t count)
{
    double longest = 0;
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            low = fmin(low, members[i].square[axis]);
            high = fmax(high, members[i].square[axis]);
        }
        longest = fmax(longest, high - low);
    }
    float side = (float)(longest / DEFAULT_SQUARES);
    return side > 0 ? side : 1;
}

static void add_to_region(level *world, level_region *region, uint32_t object)
{
    cullis_box box = level_object_bounds(world, object);
    for (int axis = 0; axis < 3; axis++) {
        float low = (float)(box.min[axis] - region->origin[axis]), high = (float)(box.max[axis] - region->origin[axis]);
        region->bounds.min[axis] = region->member_count ? fminf(region->bounds.min[axis], low) : low;
        region->bounds.max[axis] = region->member_count ? fmaxf(region->bounds.max[axis], high) : high;
    }
    world->members[region->first_member + region->member_count++] = object;
}

float level_cut_into_regions(level *world, float side)
{
    member *members = allocate_array(world->object_count, sizeof *members);
    uint32_t count = list_members(world, members);
    side = side > 0 ? side : default_side(members, count);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++)
            members[i].square[axis] = floor(members[i].square[axis] / side);
    qsort(members, count, sizeof *members, by_square);

    world->members = allocate_array(count, sizeof *world->members);
    world->member_count = count;
    for (uint32_t i = 0; i < count; i++) {
        const double *square = members[i].square;
        if (i == 0 || square[0] != members[i - 1].square[0] || square[1] != members[i - 1].square[1]) {
            world->regions = grow_array(world->regions, world->region_count, sizeof *world->regions);
            world->regions[world->region_count++] =
                (level_region){.origin = {(square[0] + 0.5) * side, 0, (square[1] + 0.5) * side}, .first_member = i};
        }
        add_to_region(world, &world->regions[world->region_count - 1], members[i].object);
    }
    free(members);
    return side;
}
