/* Keeps the world's tree, and each object's `place` in it, up to date. An entry's child is the object's index. */
#ifndef CULLIS_SCENE_TREE_H
#define CULLIS_SCENE_TREE_H

#include "scene/world.h"

/* Builds a zeroed `tree` over `entries`. False, with nothing left to free, if memory ran out. */
bool cullis_tree_build(box_tree *tree, const cullis_hooks *hooks, box_entry *entries, uint32_t count);

/* Makes a built tree the world's, and frees the old one. */
void cullis_tree_adopt(scene_world *world, const cullis_hooks *hooks, const box_tree *tree);

/* The world must have a tree. False, with nothing changed, if memory ran out. A `moving` object is given
 * room to move in. */
bool cullis_tree_insert(scene_world *world, const cullis_hooks *hooks, const box_entry *entry, bool moving);

/* Updates a leaf where it is. False, with nothing changed, if it no longer fits there. */
bool cullis_tree_update(scene_world *world, uint32_t place, const box_entry *entry);

void cullis_tree_remove(scene_world *world, uint32_t place);

#endif
