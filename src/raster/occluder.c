#include "raster/occluder.h"

#include "raster/quads.h"

enum { READ_PAST_END = 16 * sizeof(float) };

typedef struct baker {
    const quad *quads;
    float priority;
    char *clusters; /* with room for the worst case, a cluster a quad */
    size_t size;
} baker;

static box_entry make_cluster(void *context, const box_entry *entries, uint32_t count)
{
    baker *bake = context;
    box_entry leaf = {empty_box(), 0, (uint32_t)(bake->size / sizeof(float))};
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        box_include(&leaf.box, entries[i].box.min, entries[i].box.max);
        area += entries[i].quad_area;
    }
    leaf.quad_area = (float)MIN(area / count * bake->priority, FLT_MAX);

    quad_cluster *cluster = (quad_cluster *)(void *)(bake->clusters + bake->size);
    float *coordinate = (float *)(void *)(cluster + 1);
    *cluster = (quad_cluster){.quad_count = (uint16_t)count, .row_length = (uint16_t)count};
    for (int axis = 0; axis < 3; axis++)
        cluster->pivot[axis] = exact_pivot(leaf.box.min[axis], leaf.box.max[axis]);
    for (int corner = 0; corner < 4; corner++)
        for (int axis = 0; axis < 3; axis++)
            for (uint32_t i = 0; i < count; i++, coordinate++) {
                *coordinate = bake->quads[entries[i].child].corners[corner][axis] - cluster->pivot[axis];
                cluster->radius = MAX(cluster->radius, fabsf(*coordinate));
            }
    bake->size += sizeof *cluster + count * sizeof(quad);
    return leaf;
}

/* Moves the tree and the clusters into one allocation of just the right size. */
static bool pack(baked_occluder *occluder, const node_pool *tree, const baker *bake, const cullis_hooks *hooks)
{
    size_t node_bytes = tree->count * sizeof(box_node), size = node_bytes + bake->size + READ_PAST_END;
    void *memory = cullis_allocate(hooks, size, 1);
    if (!memory)
        return false;
    occluder->nodes = memory;
    occluder->node_count = tree->count;
    occluder->clusters = (char *)memory + node_bytes;
    occluder->size = size;
    for (uint32_t node = 0; node < tree->count; node++)
        occluder->nodes[node] = *pool_node(tree, node);
    memcpy(occluder->clusters, bake->clusters, bake->size);
    memset(occluder->clusters + bake->size, 0, READ_PAST_END);
    return true;
}

static bool bake_quads(baked_occluder *occluder, baker *bake, box_entry *entries, uint32_t count,
                       const cullis_hooks *hooks)
{
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (box_entry){empty_box(), (float)cullis_quad_area(&bake->quads[i]), i};
        for (int corner = 0; corner < 4; corner++)
            box_include(&entries[i].box, bake->quads[i].corners[corner], bake->quads[i].corners[corner]);
    }
    node_pool tree = {0};
    bool built = count <= CLUSTER_QUADS ||
                 cullis_build_box_tree(&tree, hooks, entries, count, make_cluster, CLUSTER_QUADS, bake) != NO_NODE;
    if (built) {
        occluder->root = tree.count ? cullis_summarise_node(&tree, 0) : make_cluster(bake, entries, count);
        built = pack(occluder, &tree, bake, hooks);
    }
    cullis_release_nodes(&tree, hooks);
    return built;
}

bool cullis_bake_occluder(baked_occluder *occluder, const cullis_triangles *triangles, float priority,
                          const cullis_hooks *hooks)
{
    const size_t cluster_of_one = sizeof(quad_cluster) + sizeof(quad);
    baked_occluder result = {0};
    uint32_t count = 0;
    quad *quads = cullis_allocate(hooks, triangles->triangle_count, sizeof *quads);
    bool baked = quads && cullis_pair_triangles(triangles, hooks, quads, &count);
    if (baked && count) {
        box_entry *entries = cullis_allocate(hooks, count, sizeof *entries);
        baker bake = {quads, priority, cullis_allocate(hooks, count, cluster_of_one), 0};
        baked = entries && bake.clusters && bake_quads(&result, &bake, entries, count, hooks);
        cullis_free(hooks, entries, count, sizeof *entries);
        cullis_free(hooks, bake.clusters, count, cluster_of_one);
    }
    cullis_free(hooks, quads, triangles->triangle_count, sizeof *quads);
    if (baked)
        *occluder = result;
    return baked;
}

void cullis_free_baked_occluder(baked_occluder *occluder, const cullis_hooks *hooks)
{
    cullis_free(hooks, occluder->nodes, occluder->size, 1);
}
