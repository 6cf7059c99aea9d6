/* Edits to cells and portals. They are made in a draft of the map, and a commit copies what they touched. */
#ifndef CULLIS_SCENE_CELLS_H
#define CULLIS_SCENE_CELLS_H

#include "scene/ids.h"
#include "scene/world.h"

/* Lists count from 1, and end with 0. */
typedef struct cell_note {
    uint32_t next_touched;
    uint32_t next_in_region, previous_in_region;
    bool touched;
} cell_note;

typedef struct portal_note {
    uint32_t next_touched;
    uint32_t previous_links[2];
    bool touched;
    bool swung; /* opened or closed */
} portal_note;

typedef struct cell_editor {
    id_pool cell_ids, portal_ids;
    cell_map draft;
    ARRAY(cell_note) cell_notes; /* by number, as in a map */
    ARRAY(portal_note) portal_notes;
    ARRAY(uint32_t) first_in_region;
    uint32_t first_touched_cell, first_touched_portal, touched_cell_count;
} cell_editor;

void cullis_remove_cells_of(cell_editor *editor, uint32_t region);

/* The part of a commit that can fail. */
bool cullis_reserve_cells(const cell_editor *editor, scene_world *world, const cullis_hooks *hooks);

/* Comes before anything else takes the nodes that were reserved. */
void cullis_commit_cells(cell_editor *editor, scene_world *world, const cullis_hooks *hooks);

void cullis_release_cell_editor(cell_editor *editor, const cullis_hooks *hooks);

#endif
