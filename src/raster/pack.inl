/* Makes clusters of unbaked triangles. Exporters write the halves of a quad one after the other, so a triangle is
 * paired only with the next, if that runs back along one of its edges. The edge becomes the diagonal. */
#ifndef CULLIS_RASTER_PACK_INL
#define CULLIS_RASTER_PACK_INL

#include "base/wide.h"
#include "raster/pack.h"

enum { GROUP = 16, GROUP_INDICES = 3 * (GROUP + 1) + 1 }; /* with the triangle after, and one index read past that */

/* The 32-bit indices of the group that starts at `first`. */
ALWAYS_INLINE const char *group_indices(const cullis_triangles *triangles, size_t first, uint32_t copy[4 * GROUP])
{
    size_t left = 3 * (triangles->triangle_count - first);
    if (left >= GROUP_INDICES && triangles->indices && triangles->index_size != 2)
        return (const char *)triangles->indices + 3 * first * sizeof *copy;
    memset(copy, 0, 4 * GROUP * sizeof *copy);
    const cullis_triangles source = *triangles; /* so that the stores cannot seem to change it */
    for (size_t i = 0; i < MIN(left, GROUP_INDICES); i++)
        copy[i] = triangles_index(&source, 3 * first + i);
    return (const char *)copy;
}

ALWAYS_INLINE void load_triangles(const char *indices, wi corners[3])
{
    const void *rows[WIDE];
    wf columns[4];
    REPEAT (lane, WIDE)
        rows[lane] = indices + (size_t)lane * 3 * sizeof(uint32_t);
    wf_load_columns(rows, columns);
    REPEAT (i, 3)
        corners[i] = wi_from_bits(columns[i]);
}

/* Turns each triangle so that its last edge is the one it shares with the next. Returns bits for those that do. */
ALWAYS_INLINE uint32_t find_twins(const char *indices, wi quad[4])
{
    wi own[3], next[3];
    load_triangles(indices, own);
    load_triangles(indices + 3 * sizeof(uint32_t), next);
    wm shared[3];
    REPEAT (edge, 3)
        REPEAT (i, 3) {
            wm runs_back = wm_and(wi_equal(own[edge], next[(i + 1) % 3]), wi_equal(own[(edge + 1) % 3], next[i]));
            shared[edge] = i ? wm_or(shared[edge], runs_back) : runs_back;
        }
    REPEAT (i, 3)
        quad[i] = wi_select(shared[0], own[(i + 1) % 3], wi_select(shared[1], own[(i + 2) % 3], own[i]));
    quad[3] = wi_sub(wi_add(wi_add(next[0], next[1]), next[2]), wi_add(quad[0], quad[2]));
    return wm_bits(wm_or(wm_or(shared[0], shared[1]), shared[2]));
}

/* Every other bit of each run, from its first. */
ALWAYS_INLINE uint32_t alternate_bits(uint32_t bits)
{
    const uint32_t even = 0x55555555u;
    uint32_t starts = bits & ~(bits << 1), from_even = bits & ~(bits + (starts & even));
    return bits & ~(from_even ^ even);
}

ALWAYS_INLINE void pair_group(cluster_packer *packer)
{
    uint32_t copy[4 * GROUP], twins = 0;
    const char *indices = group_indices(packer->triangles, packer->next, copy);
    uint32_t present = low_bits(MIN(packer->triangles->triangle_count - packer->next, GROUP + 1));
    wi quads[GROUP / WIDE][4];
    FOR_EACH_VECTOR (lane)
        twins |= find_twins(indices + (size_t)lane * 3 * sizeof *copy, quads[lane / WIDE]) << lane;
    uint32_t pairs = alternate_bits(twins & present >> 1 & ~packer->next_is_taken);
    uint32_t kept = present & ~(pairs << 1 | packer->next_is_taken), count = packer->quad_count;
    FOR_EACH_VECTOR (lane) {
        wi *quad = quads[lane / WIDE];
        quad[3] = wi_select(wi_overlap(wi_set((int32_t)(pairs >> lane)), wi_lane_bits()), quad[3], quad[2]);
        uint32_t chosen = kept >> lane & low_bits(WIDE);
        REPEAT (corner, 4)
            wi_store_chosen(packer->vertices[corner] + count, quad[corner], chosen);
        count += count_bits(chosen);
    }
    packer->quad_count = count;
    packer->next += GROUP;
    packer->next_is_taken = pairs >> (GROUP - 1);
}

ALWAYS_INLINE void load_positions(const cluster_packer *packer, const uint32_t *vertices, wf position[4])
{
    const cullis_triangles *triangles = packer->triangles;
    const void *rows[WIDE];
    REPEAT (lane, WIDE)
        rows[lane] = triangles_vertex(triangles, vertices[lane]);
    if (!wm_bits(wi_equal(wi_load(vertices), wi_set((int32_t)(triangles->vertex_count - 1))))) {
        wf_load_columns(rows, position); /* on its own, so that the addresses need not all be held at once */
        return;
    }
    REPEAT (lane, WIDE)
        rows[lane] = vertices[lane] == triangles->vertex_count - 1 ? packer->last_position : rows[lane];
    wf_load_columns(rows, position);
}

/* The lanes after the last quad shrink to a point, which changes no bounds. */
ALWAYS_INLINE void copy_quads(cluster_packer *packer, packed_cluster *cluster, uint32_t count)
{
    if (count < CLUSTER_QUADS)
        REPEAT (corner, 4)
            wi_store(packer->vertices[corner] + count, wi_set((int32_t)packer->vertices[0][0]));
    for (uint32_t at = 0; at < count; at += WIDE)
        for (int corner = 0; corner < 4; corner++) {
            wf position[4];
            load_positions(packer, packer->vertices[corner] + at, position);
            REPEAT (axis, 3)
                wf_store(cluster->corners[corner][axis] + at, position[axis]);
        }
}

ALWAYS_INLINE void centre_cluster(packed_cluster *cluster, uint32_t count)
{
    wf not_finite = wf_set(0), min[3], max[3];
    REPEAT (axis, 3) {
        min[axis] = wf_set(FLT_MAX);
        max[axis] = wf_set(-FLT_MAX);
    }
    for (uint32_t at = 0; at < count; at += WIDE)
        REPEAT (axis, 3) {
            wf values[4];
            REPEAT (corner, 4)
                values[corner] = wf_load(cluster->corners[corner][axis] + at);
            min[axis] = wf_min(wf_min4(values), min[axis]);
            max[axis] = wf_max(wf_max4(values), max[axis]);
            wf sum = wf_add(wf_add(values[0], values[1]), wf_add(values[2], values[3]));
            not_finite = wf_add(not_finite, wf_sub(sum, sum));
        }

    quad_cluster header = {.quad_count = (uint16_t)count, .row_length = CLUSTER_QUADS};
    /* Infinite bounds send every quad the careful way, which drops the bad ones. */
    bool finite = wm_bits(wf_less(not_finite, wf_set(1))) == low_bits(WIDE);
    REPEAT (axis, 3) {
        float low = finite ? wf_least(min[axis]) : -INFINITY,
              high = finite ? -wf_least(wf_negate(max[axis])) : INFINITY;
        cluster->bounds.min[axis] = low;
        cluster->bounds.max[axis] = high;
        header.pivot[axis] = exact_pivot(low, high);
        header.radius = MAX(header.radius, MAX(high - header.pivot[axis], header.pivot[axis] - low));
    }
    for (uint32_t at = 0; at < count; at += WIDE)
        REPEAT (row, 12) {
            float *values = cluster->corners[row / 3][row % 3] + at;
            wf_store(values, wf_sub(wf_load(values), wf_set(header.pivot[row % 3])));
        }
    cluster->header = header;
}

static void pack_cluster(cluster_packer *packer, packed_cluster *cluster)
{
    while (packer->quad_count < CLUSTER_QUADS && packer->next < packer->triangles->triangle_count)
        pair_group(packer);
    uint32_t count = MIN(packer->quad_count, CLUSTER_QUADS);
    copy_quads(packer, cluster, count);
    centre_cluster(cluster, count);
    packer->quad_count -= count;
    for (int corner = 0; packer->quad_count && corner < 4; corner++)
        memcpy(packer->vertices[corner], packer->vertices[corner] + CLUSTER_QUADS, GROUP * sizeof(uint32_t));
}

#endif
