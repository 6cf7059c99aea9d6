/* Edits to cells and portals. A commit that has any but those of doors makes the world a new map. */
#ifndef CULLIS_SCENE_CELLS_H
#define CULLIS_SCENE_CELLS_H

#include "scene/cell_map.h"
#include "scene/ids.h"

typedef struct cell_editor {
    id_pool cell_ids, portal_ids;
    ARRAY(scene_cell) cells; /* by number, as in a map */
    ARRAY(scene_portal) portals;
    bool changed;
    cell_map next;

    ARRAY(uint32_t) doors; /* portals whose `version` is 0, because they were opened or closed */
    uint32_t door_count;
} cell_editor;

void cullis_remove_cells_of(cell_editor *editor, uint32_t region);

/* The part of a commit that can fail. */
bool cullis_prepare_cells(cell_editor *editor, const cullis_hooks *hooks);

void cullis_commit_cells(cell_editor *editor, cell_map *map, uint32_t commit);

void cullis_release_cell_editor(cell_editor *editor, const cullis_hooks *hooks);

#endif
