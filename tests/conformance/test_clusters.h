/* Clusters for the tests' meshes, with exact boxes and cones, and loose spheres. */
#ifndef CULLIS_TESTS_CONFORMANCE_TEST_CLUSTERS_H
#define CULLIS_TESTS_CONFORMANCE_TEST_CLUSTERS_H

#include "cullis/scene.h"
#include "support/meshes.h"

/* Cuts the mesh into runs of `size` triangles, and returns how many. None if `size` is 0. */
uint32_t cut_into_clusters(const test_mesh *mesh, uint32_t size, cullis_cluster clusters[MOST_TRIANGLES]);

#endif
