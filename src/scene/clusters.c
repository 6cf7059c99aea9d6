#include "scene/clusters.h"

cullis_result cullis_check_clusters(const cullis_mesh_desc *desc, const cullis_hooks *hooks)
{
    if (!desc->cluster_count)
        return CULLIS_OK;
    if (!desc->clusters)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "clusters is null");
    if (desc->cluster_count > CULLIS_MAX_CLUSTERS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "cluster_count is over CULLIS_MAX_CLUSTERS");
    uint64_t covered = 0;
    for (uint32_t i = 0; i < desc->cluster_count; i++) {
        const cullis_cluster *cluster = &desc->clusters[i];
        if (cluster->first_index != covered)
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "clusters: a first_index leaves a gap or an overlap");
        if (cluster->index_count % 3)
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "clusters: an index_count is not a multiple of 3");
        if (cluster->radius < 0 || box_is_inverted(&cluster->box))
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "clusters: a radius is negative, or a box inside out");
        covered += cluster->index_count;
    }
    if (covered != desc->range.index_count)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "clusters: their indices do not add up to range.index_count");
    return CULLIS_OK;
}

/* A cluster that says nothing of where it is may be anywhere in the mesh. */
static cullis_box find_box(const cullis_cluster *cluster, const cullis_box *mesh_bounds)
{
    cullis_box box = cluster->box;
    if (length3(box_half_size(&box)) == 0)
        for (int axis = 0; axis < 3; axis++) {
            float reach = cluster->radius + (cluster->radius + fabsf(cluster->centre[axis])) * 2 * FLT_EPSILON;
            box.min[axis] = cluster->centre[axis] - reach;
            box.max[axis] = cluster->centre[axis] + reach;
        }
    double size = length3(box_half_size(&box));
    return size > 0 && size < WORLD_LIMIT ? box : *mesh_bounds;
}

bool cullis_copy_clusters(scene_mesh *mesh, const cullis_mesh_desc *desc, const cullis_hooks *hooks)
{
    if (!RESERVE(hooks, mesh->clusters, desc->cluster_count))
        return false;
    mesh->cluster_count = desc->cluster_count;
    for (uint32_t i = 0; i < desc->cluster_count; i++) {
        const cullis_cluster *given = &desc->clusters[i];
        cullis_cluster *kept = &mesh->clusters.items[i];
        *kept = (cullis_cluster){.first_index = given->first_index,
                                 .index_count = given->index_count,
                                 .cone_cutoff = 1,
                                 .box = find_box(given, &mesh->bounds)};
        double length = length3(load3(given->cone_axis)), reach = length + length3(load3(given->cone_apex));
        if (desc->two_sided || desc->triangles.reversed_winding ||
            !(length > 0 && reach < WORLD_LIMIT && given->cone_cutoff >= 0))
            continue;
        kept->cone_cutoff = MIN(given->cone_cutoff, 1);
        for (int axis = 0; axis < 3; axis++) {
            kept->cone_apex[axis] = given->cone_apex[axis];
            kept->cone_axis[axis] = (float)(given->cone_axis[axis] / length);
        }
    }
    return true;
}
