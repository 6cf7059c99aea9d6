/* Reads a level from any model file that assimp knows. */
#ifndef EXAMPLES_MODEL_H
#define EXAMPLES_MODEL_H

#include "common/problem.h"
#include "level/level.h"

/* Objects are numbered in the order of the file's nodes, a parent before its children, one for each mesh of a node.
 * `world` must be empty, and stays so on failure. */
bool model_load(const char *file, level *world, problem *why);

#endif
