#include "level/clusters.h"

#ifdef HAS_MESHOPTIMIZER

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* Without mesh shaders a cluster may have any number of vertices, so only its triangles are limited. */
enum { MAX_VERTICES = 255, MAX_TRIANGLES = 48 };
static const float CONE_WEIGHT = 0.25f;

static cullis_cluster describe(const level *world, const level_mesh *mesh, uint32_t first, uint32_t count)
{
    const level_vertex *vertices = world->vertices + mesh->first_vertex;
    const uint32_t *indices = world->indices + mesh->first_index + first;
    struct meshopt_Bounds bounds =
        meshopt_computeClusterBounds(indices, count, vertices->position, mesh->vertex_count, sizeof *vertices);
    cullis_cluster cluster = {first, count, .radius = bounds.radius, .cone_cutoff = bounds.cone_cutoff};
    memcpy(cluster.centre, bounds.center, sizeof cluster.centre);
    memcpy(cluster.cone_apex, bounds.cone_apex, sizeof cluster.cone_apex);
    memcpy(cluster.cone_axis, bounds.cone_axis, sizeof cluster.cone_axis);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            float at = vertices[indices[i]].position[axis];
            cluster.box.min[axis] = i ? fminf(cluster.box.min[axis], at) : at;
            cluster.box.max[axis] = i ? fmaxf(cluster.box.max[axis], at) : at;
        }
    return cluster;
}

static bool is_finite(const level *world, const level_mesh *mesh)
{
    for (uint32_t i = 0; i < 3 * mesh->vertex_count; i++)
        if (!(fabsf(world->vertices[mesh->first_vertex + i / 3].position[i % 3]) < 1e9f))
            return false;
    return true;
}

static void cut_mesh(level *world, level_mesh *mesh)
{
    uint32_t *indices = world->indices + mesh->first_index;
    size_t most = meshopt_buildMeshletsBound(mesh->index_count, MAX_VERTICES, MAX_TRIANGLES);
    struct meshopt_Meshlet *meshlets = allocate_array(most, sizeof *meshlets);
    unsigned *vertices = allocate_array(most * MAX_VERTICES, sizeof *vertices);
    unsigned char *corners = allocate_array(most * MAX_TRIANGLES, 3);
    size_t count = meshopt_buildMeshlets(meshlets, vertices, corners, indices, mesh->index_count,
                                         world->vertices[mesh->first_vertex].position, mesh->vertex_count,
                                         sizeof(level_vertex), MAX_VERTICES, MAX_TRIANGLES, CONE_WEIGHT);
    mesh->first_cluster = world->cluster_count;
    mesh->cluster_count = count <= CULLIS_MAX_CLUSTERS ? (uint32_t)count : 0;
    for (uint32_t i = 0, first = 0; i < mesh->cluster_count; first += 3 * meshlets[i++].triangle_count) {
        for (uint32_t j = 0; j < 3 * meshlets[i].triangle_count; j++)
            indices[first + j] = vertices[meshlets[i].vertex_offset + corners[meshlets[i].triangle_offset + j]];
        world->clusters = grow_array(world->clusters, world->cluster_count, sizeof *world->clusters);
        world->clusters[world->cluster_count++] = describe(world, mesh, first, 3 * meshlets[i].triangle_count);
    }
    free(meshlets);
    free(vertices);
    free(corners);
}

bool level_build_clusters(level *world, problem *why)
{
    if (world->blocks)
        return FAIL(why, "--clusters is not for block worlds");
    for (level_mesh *mesh = world->meshes; mesh < world->meshes + world->mesh_count; mesh++)
        if (mesh->index_count && mesh->alpha != LEVEL_BLENDED && is_finite(world, mesh))
            cut_mesh(world, mesh);
    return true;
}

#else

bool level_build_clusters(level *world, problem *why)
{
    (void)world;
    return FAIL(why, "--clusters: this program was built without meshoptimizer");
}

#endif
