#include "test_clusters.h"

#include "support/vectors.h"

static bool normalise(double vector[3])
{
    double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 3 && length > 0; i++)
        vector[i] /= length;
    return length > 0;
}

/* False if the triangle has no area. */
static bool find_plane(const test_mesh *mesh, uint32_t triangle, double point[3], double normal[3])
{
    double edges[2][3];
    for (int i = 0; i < 3; i++) {
        point[i] = mesh->positions[mesh->indices[triangle][0]][i];
        for (int edge = 0; edge < 2; edge++)
            edges[edge][i] = mesh->positions[mesh->indices[triangle][edge + 1]][i] - point[i];
    }
    cross(edges[0], edges[1], normal);
    return normalise(normal);
}

/* The apex is as far back along the mean normal as it takes to be behind every triangle. */
static void find_cone(const test_mesh *mesh, uint32_t first, uint32_t end, cullis_cluster *cluster)
{
    double axis[3] = {0}, middle[3], point[3], normal[3], least_cosine = 1, back = 0;
    for (uint32_t triangle = first; triangle < end; triangle++)
        if (find_plane(mesh, triangle, point, normal))
            for (int i = 0; i < 3; i++)
                axis[i] += normal[i];
    if (!normalise(axis))
        return;
    for (int i = 0; i < 3; i++)
        middle[i] = cluster->centre[i];
    for (uint32_t triangle = first; triangle < end; triangle++) {
        if (!find_plane(mesh, triangle, point, normal))
            continue;
        least_cosine = fmin(least_cosine, dot(axis, normal));
        if (least_cosine < 0.1)
            return;
        back = fmax(back, (dot(middle, normal) - dot(point, normal)) / dot(axis, normal));
    }
    for (int i = 0; i < 3; i++) {
        cluster->cone_axis[i] = (float)axis[i];
        cluster->cone_apex[i] = (float)(middle[i] - back * axis[i]);
    }
    cluster->cone_cutoff = (float)sqrt(1 - least_cosine * least_cosine);
}

uint32_t cut_into_clusters(const test_mesh *mesh, uint32_t size, cullis_cluster clusters[MOST_TRIANGLES])
{
    uint32_t count = 0;
    for (uint32_t first = 0; size && first < mesh->triangle_count; first += size) {
        uint32_t end = first + size < mesh->triangle_count ? first + size : mesh->triangle_count;
        cullis_cluster *cluster = &clusters[count++];
        *cluster = (cullis_cluster){.first_index = 3 * first,
                                    .index_count = 3 * (end - first),
                                    .box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
        for (uint32_t i = 9 * first; i < 9 * end; i++) {
            float at = mesh->positions[mesh->indices[i / 9][i / 3 % 3]][i % 3];
            cluster->box.min[i % 3] = fminf(cluster->box.min[i % 3], at);
            cluster->box.max[i % 3] = fmaxf(cluster->box.max[i % 3], at);
        }
        for (int i = 0; i < 3; i++) {
            cluster->centre[i] = (cluster->box.min[i] + cluster->box.max[i]) / 2;
            cluster->radius +=
                fmaxf(cluster->box.max[i] - cluster->centre[i], cluster->centre[i] - cluster->box.min[i]);
        }
        find_cone(mesh, first, end, cluster);
    }
    return count;
}
