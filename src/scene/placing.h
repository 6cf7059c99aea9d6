/* The part of a commit that finds objects their places. Those that must change place first gather by zone, so that a
 * zone that gets many can be built whole, which is quicker and gives a better tree. Nothing here fails: an object that
 * there is no memory for stays loose until a later commit. */
#ifndef CULLIS_SCENE_PLACING_H
#define CULLIS_SCENE_PLACING_H

#include "scene/scene.h"

/* Comes first, for a region whose objects all have edits. Leaves them with no place. */
void cullis_vacate_region(scene_world *world, uint32_t region);

/* For an object that is not loose, and whose `place` is still that of its old state, or NO_PLACE. If it has only
 * `moved`, its layers and its reach are as before. */
void cullis_place_object(cullis_scene *scene, uint32_t index, bool moved);

/* Leaves it with no place. */
void cullis_remove_loose(scene_world *world, scene_object *object);

void cullis_finish_placing(cullis_scene *scene);

#endif
