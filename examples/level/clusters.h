/* Cuts a level's meshes into clusters, with meshoptimizer. */
#ifndef EXAMPLES_CLUSTERS_H
#define EXAMPLES_CLUSTERS_H

#include "common/problem.h"
#include "level/level.h"

/* Reorders each mesh's triangles so that a cluster's are together. False if this build has no meshoptimizer. */
bool level_build_clusters(level *world, problem *why);

#endif
