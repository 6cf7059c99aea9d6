#include "raster/pack.h"

#include "base/compiler.h"
#include "raster/triangles.h"

/* Exporters write the halves of a quad one after the other, so only the next triangle is looked at. It is a twin if
 * it runs back along an edge; that edge becomes the diagonal. */
static bool join_next(const uint32_t own[3], const uint32_t next[3], uint32_t vertices[4])
{
    uint32_t matches = 0;
    REPEAT (i, 9)
        matches |= (uint32_t)((own[i / 3] == next[(i % 3 + 1) % 3]) & (own[(i / 3 + 1) % 3] == next[i % 3])) << i;
    if (!matches)
        return false;
    uint32_t edge = lowest_bit(matches) / 3, twin = lowest_bit(matches) % 3;
    vertices[0] = own[(edge + 1) % 3];
    vertices[1] = own[(edge + 2) % 3];
    vertices[2] = own[edge];
    vertices[3] = next[(twin + 2) % 3];
    return true;
}

uint32_t cullis_pack_cluster(packed_cluster *cluster, const cullis_triangles *triangles, uint32_t first)
{
    const cullis_triangles source = *triangles; /* so that the stores below cannot seem to change it */
    uint32_t count = 0;
    for (; count < CLUSTER_QUADS && first < source.triangle_count; count++, first++) {
        size_t following = MIN(first + 1, source.triangle_count - 1);
        uint32_t own[3], next[3];
        REPEAT (i, 3) {
            own[i] = triangles_index(&source, 3 * (size_t)first + (size_t)i);
            next[i] = triangles_index(&source, 3 * following + (size_t)i);
        }
        uint32_t vertices[4] = {own[0], own[1], own[2], own[2]};
        first += following > first && join_next(own, next, vertices);
        REPEAT (corner, 4) {
            float position[3];
            triangles_position(&source, vertices[corner], position);
            REPEAT (axis, 3)
                cluster->corners[corner][axis][count] = position[axis];
        }
    }
    /* The rest shrink to a point, which covers nothing. */
    REPEAT (row, 12)
        for (uint32_t i = count; i < CLUSTER_QUADS; i++)
            cluster->corners[row / 3][row % 3][i] = cluster->corners[0][row % 3][0];
    return first;
}
