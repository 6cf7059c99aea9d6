/* The scene in two halves. Culls read `world`, which only a commit changes; edits touch only the rest. */
#ifndef CULLIS_SCENE_SCENE_H
#define CULLIS_SCENE_SCENE_H

#include "scene/ids.h"
#include "scene/world.h"

/* The state that an object will have after the next commit. */
typedef struct object_edit {
    scene_object object;
    uint32_t index, group;
} object_edit;

typedef struct mesh_slot {
    scene_mesh *mesh; /* allocated alone, so that culls can follow it while the table grows */
} mesh_slot;

struct cullis_scene {
    scene_world world;
    cullis_hooks hooks;

    id_pool mesh_ids, object_ids;
    ARRAY(mesh_slot) meshes;
    ARRAY(uint32_t) edit_of; /* for each object, 1 + its index in `edits`, or 0 */
    ARRAY(object_edit) edits;
    uint32_t edit_count;
    uint32_t bucket_count; /* 1 + the highest bucket ever named */
    uint32_t group_count;  /* the highest group ever named */
};

/* Frees the meshes removed since the last commit, which culls could still reach until now. */
void cullis_free_removed_meshes(cullis_scene *scene);

void cullis_free_meshes(cullis_scene *scene);

#endif
