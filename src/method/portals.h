/* Finds the cells that a camera sees, after Luebke and Georges, "Portals and Mirrors", 1995. Each gets one rectangle
 * of the screen, around all that its portals show of it. */
#ifndef CULLIS_METHOD_PORTALS_H
#define CULLIS_METHOD_PORTALS_H

#include "method/sieve.h"

/* In pixels from the viewport's centre. */
typedef struct screen_bounds {
    float min[2], max[2];
} screen_bounds;

typedef struct cell_sighting {
    screen_bounds bounds;
    bool reached, queued;
} cell_sighting;

/* Empty when zeroed. */
typedef struct portal_walk {
    ARRAY(cell_sighting) sightings; /* by cell */
    ARRAY(uint32_t) reached, queue;
    uint32_t reached_count;
    bool in_open_air;  /* the camera is in no cell at all, and sees into them from outdoors */
    bool door_changed; /* one that was in sight, in the commits that were asked about */

    ARRAY(seen_volume) volumes;
    uint32_t volume_count;
} portal_walk;

bool cullis_portals_reserve(portal_walk *walk, const scene_world *world, const cullis_hooks *hooks);

/* Makes the volumes that the camera sees through its window and, if there are any to use, through cells. Returns false,
 * and makes none, if those narrow nothing. */
bool cullis_walk_portals(portal_walk *walk, const scene_world *world, bool use_cells, const lens *camera,
                         commit_range recent);

/* For a camera that has not walked the portals: whether a door in its view was opened or closed. */
bool cullis_door_changed_in_view(const cell_map *map, const lens *camera, commit_range recent);

/* The first cell in whose own box a point of the scene lies, or OUTDOORS. */
uint32_t cullis_cell_at(const scene_world *world, vec3 point);

void cullis_portals_release(portal_walk *walk, const cullis_hooks *hooks);

#endif
