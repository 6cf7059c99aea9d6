/* A grid of rooms: opaque walls, and the cells and portals that go with them. Plot (0, 0) has its
 * floor's middle at the building's origin, and the others follow along x and z. */
#ifndef CULLIS_TESTS_BUILDING_H
#define CULLIS_TESTS_BUILDING_H

#include "cullis/cells.h"
#include "support/meshes.h"
#include "support/trials.h"

enum { MOST_PLOTS = 4, PLOT_SIZE = 6, STOREY = 3, MOST_PROPS = 64 };

typedef struct doorway {
    cullis_portal_id portal;
    uint32_t leaf; /* the object that fills it while it is closed */
    matrix leaf_transform;
    double middle[3]; /* in the building's coordinates */
    bool open;
} doorway;

typedef struct building building;

/* Keeps a building's objects, each a two-sided opaque cube from -1 to 1 in its region. */
typedef struct building_crew {
    uint32_t (*add)(const building *house, matrix transform);
    void (*move)(const building *house, uint32_t object, matrix transform);
    void (*show)(const building *house, uint32_t object, matrix transform, bool shown);
} building_crew;

struct building {
    /* The plan. */
    matrix transform;
    cullis_region_id region;
    int plots[2];
    double thickness; /* of walls, floors and roofs; may be 0 */
    double depth;     /* how far cells reach into them, from 0 to just under 1. Past a half, cells overlap */

    const building_crew *crew;
    cullis_scene *scene;
    cullis_mesh_id block; /* for the crew */
    double origin[3];     /* of its region */

    cullis_cell_id cells[MOST_PLOTS][MOST_PLOTS]; /* all-zero for a courtyard */
    doorway doorways[2 * MOST_PLOTS * (MOST_PLOTS + 1)];
    uint32_t doorway_count;
    uint32_t props[MOST_PROPS];
};

/* A cell with its floor and roof. */
void add_room(building *house, int x, int z);

/* The wall on the low side of a plot along `axis`, 0 or 2. `opening` is left, right, bottom and top from the middle of
 * its foot, or null. The portal lies `place` of the way through the wall. */
void add_partition(building *house, int x, int z, int axis, const double *opening, double place);

uint32_t add_block(const building *house, double x, double y, double z, double half_size);

void set_doorway_open(const building *house, doorway *door, bool open);

/* At any angle, within 50 units of the origin. */
matrix random_site(uint32_t *dice);

/* Makes up the rest of the plan of a building that has no rooms yet, and builds it, with props in and around it. */
void build_at_random(uint32_t *dice, building *house);

/* Opens and closes some doors, and moves some props. */
void stir_building(uint32_t *dice, building *house);

/* In a room, in a doorway or outside. */
camera_plan random_visitor(uint32_t *dice, const building *house);

#endif
