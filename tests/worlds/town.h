/* A random world in the studio, and its history: blocks and clutter in districts that are streamed, around a building
 * with rooms and doors. */
#ifndef CULLIS_TESTS_WORLDS_TOWN_H
#define CULLIS_TESTS_WORLDS_TOWN_H

#include "conformance/studio.h"
#include "support/building.h"

enum { TOWN_MESHES = 10, DISTRICTS_A_SIDE = 3, DISTRICTS = DISTRICTS_A_SIDE * DISTRICTS_A_SIDE, DISTRICT_SIZE = 32 };
enum { FEWEST_OBJECTS = 100, MOST_OBJECTS = 5000 };

/* The town's views draw only this layer. */
enum { SEEN_LAYER = 1, UNSEEN_LAYER = 2 };

typedef struct town_object {
    matrix transform;  /* as it is drawn */
    uint32_t district; /* DISTRICTS for the building's */
    uint32_t layers;
    float velocity[3];
} town_object;

typedef struct district {
    cullis_region_id region;
    float offset[3]; /* of its origin, from where the town is drawn */
    bool loaded;
} district;

extern struct town {
    test_mesh meshes[TOWN_MESHES]; /* as the studio numbers them */
    cullis_box bounds[TOWN_MESHES];
    town_object objects[MAX_OBJECTS]; /* beside the studio's */
    uint32_t index_count;
    district districts[DISTRICTS];
    uint32_t district_objects; /* that each is loaded with */
    building house;
} town;

/* Resets the studio. */
void town_found(uint32_t *dice);

/* One frame's edits. */
void town_live(uint32_t *dice);

static inline bool town_draws(uint32_t object)
{
    const studio_object *placed = &studio.objects[object];
    return placed->id.generation && !(placed->flags & CULLIS_OBJECT_DISABLED) &&
           town.objects[object].layers == SEEN_LAYER;
}

#endif
