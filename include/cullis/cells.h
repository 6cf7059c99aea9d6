/* Rooms, and the openings between them. They are optional, and work with every method. Objects are not assigned to
 * cells: Cullis goes by where they are.
 *
 * Whatever is in no cell is outdoors. A camera there sees into cells through the portals that lead outdoors. If the
 * scene has no such portal, that camera ignores cells. A camera that clips into a wall does not see through it.
 *
 * Threads: every call here is an edit like any other of the scene's (see scene.h), and waits for its commit. */
#ifndef CULLIS_CELLS_H
#define CULLIS_CELLS_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_CELLS (1u << 20)
#define CULLIS_MAX_PORTALS (1u << 22)

/* All-zero is outdoors. */
typedef struct cullis_cell_id {
    uint32_t index, generation;
} cullis_cell_id;

typedef struct cullis_portal_id {
    uint32_t index, generation;
} cullis_portal_id;

/* A box that nothing can see into or out of, except through its portals. Its sides lie on the inner faces of the room's
 * walls, floor and ceiling, or within their thickness but short of their outer faces. Cells may overlap. */
typedef struct cullis_cell_desc {
    cullis_box bounds;      /* required */
    const float *transform; /* affine: region from bounds. Default: identity */
    cullis_region_id region;
} cullis_cell_desc;

/* It can be seen through both ways, and need not touch its cells. */
typedef struct cullis_portal_desc {
    cullis_cell_id cells[2];
    cullis_polygon opening;  /* required */
    cullis_region_id region; /* whose coordinates that is in */
    bool closed;
} cullis_portal_desc;

cullis_result cullis_scene_add_cell(cullis_scene *scene, const cullis_cell_desc *desc, cullis_cell_id *cell);

/* Its portals lead outdoors from then on, and those that did so already are removed. */
cullis_result cullis_scene_remove_cell(cullis_scene *scene, cullis_cell_id cell);

/* `portal` may be null if the id is not wanted. */
cullis_result cullis_scene_add_portal(cullis_scene *scene, const cullis_portal_desc *desc, cullis_portal_id *portal);

cullis_result cullis_scene_remove_portal(cullis_scene *scene, cullis_portal_id portal);

/* Close a portal only while something opaque fills it. No occlusion result from before a change survives it. */
cullis_result cullis_scene_set_portal_open(cullis_scene *scene, cullis_portal_id portal, bool open);

#ifdef __cplusplus
}
#endif

#endif
