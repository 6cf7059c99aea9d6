/* Keeps the trees of the world's zones up to date, and with them the `place` of each thing at their ends: an object,
 * a cell, or in the top tree a zone's root. */
#ifndef CULLIS_SCENE_TREE_H
#define CULLIS_SCENE_TREE_H

#include "scene/world.h"

/* Makes sure that so many more nodes can be used. */
bool cullis_tree_reserve(scene_world *world, const cullis_hooks *hooks, uint32_t spare);

/* The most nodes that so many insertions into a tree of `count` ends can take. */
uint32_t cullis_tree_nodes_to_insert(uint32_t insertions, uint32_t count);

/* Builds the tree of an empty zone of objects; or if `joined`, one of up to sixteen trees that its root joins. False,
 * with nothing changed, if memory ran out. */
bool cullis_tree_build(scene_world *world, const cullis_hooks *hooks, uint32_t zone, box_entry *entries, uint32_t count,
                       bool joined);

/* False, with nothing changed, if memory ran out. What is `moving` is given room to move in. */
bool cullis_tree_insert(scene_world *world, const cullis_hooks *hooks, uint32_t zone, const box_entry *entry,
                        bool moving);

/* Updates an end where it is. False, with nothing changed, if it no longer fits there. */
bool cullis_tree_update(scene_world *world, uint32_t place, const box_entry *entry);

/* Makes the nodes above an end allow for its layers and its reach. */
void cullis_tree_widen(scene_world *world, uint32_t place);

void cullis_tree_remove(scene_world *world, uint32_t place);

/* Empties a zone of objects. Each is put in front of the list that starts at `first` and runs through their places.
 * Returns the new start. */
uint32_t cullis_tree_dissolve(scene_world *world, uint32_t zone, uint32_t first);

#endif
