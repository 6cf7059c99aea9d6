/* The scene in two halves. Culls read `world`, which only a commit changes; edits touch only the rest. */
#ifndef CULLIS_SCENE_SCENE_H
#define CULLIS_SCENE_SCENE_H

#include "scene/blocks.h"
#include "scene/cells.h"
#include "scene/world.h"

enum { EDIT_MOVES, EDIT_REMOVES, EDIT_FIRST_STATE };

/* What the next commit will do to an object that is in one of the world's pages. */
typedef struct object_edit {
    affine transform;
    uint32_t index;
    uint32_t kind; /* from EDIT_FIRST_STATE on, it counts through `states` */
} object_edit;

typedef struct mesh_slot {
    scene_mesh *mesh; /* allocated alone, so that culls can follow it while the table grows */
} mesh_slot;

typedef struct region_slot {
    scene_region region;
    bool unloaded, touched; /* since the last commit */
    uint32_t next_touched;
} region_slot;

struct cullis_scene {
    scene_world world;
    cullis_hooks hooks;

    id_pool mesh_ids, object_ids, region_ids;
    ARRAY(mesh_slot) meshes;
    ARRAY(region_slot) regions;
    uint32_t first_touched_region; /* by the number that the world knows it by; 0 for none */
    cell_editor cells;
    block_editor blocks;

    /* Objects past the world's pages are written in place, so a load is never held twice. */
    ARRAY(object_page) new_pages;
    ARRAY(object_edit) edits; /* an object's id_link says which is its own */
    ARRAY(object_state) states;
    uint32_t edit_count, state_count;

    uint32_t bucket_count; /* 1 + the highest bucket ever named */
    uint32_t group_count;  /* the highest group ever named */
    bool has_lods;

    /* For the commit. */
    ARRAY(box_entry) entries;
    uint32_t first_dirty_zone; /* 0 for none */
    bool has_strays;           /* objects that are loose only because memory ran out */
};

/* Gives the number that the world knows a region by. */
cullis_result cullis_find_region(const cullis_scene *scene, cullis_region_id id, uint32_t *region);

/* The public calls, for an object that is known to exist and may be a chunk. `own_flags` are added to the host's. */
cullis_result cullis_add_object(cullis_scene *scene, const cullis_object_desc *desc, uint16_t own_flags,
                                cullis_object_id *object);
cullis_result cullis_change_object(cullis_scene *scene, uint32_t index, const cullis_object_desc *desc,
                                   uint16_t own_flags);
cullis_result cullis_remove_object(cullis_scene *scene, uint32_t index);

/* False, with none removed, if memory ran out. */
bool cullis_remove_objects_of(cullis_scene *scene, uint32_t region);

/* Frees the meshes removed since the last commit, which culls could still reach until now. */
void cullis_free_removed_meshes(cullis_scene *scene);

void cullis_free_meshes(cullis_scene *scene);

#endif
