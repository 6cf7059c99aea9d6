/* Reading the host's triangle lists. */
#ifndef CULLIS_RASTER_TRIANGLES_H
#define CULLIS_RASTER_TRIANGLES_H

#include <string.h>

#include "cullis/base.h"

/* Checks everything, each index included, so that the readers below need not. */
cullis_result cullis_check_triangles(const cullis_triangles *triangles, const cullis_hooks *hooks);

/* Empty if there are no triangles; infinite if a position is not finite. */
cullis_box cullis_triangles_bounds(const cullis_triangles *triangles);

static inline uint32_t triangles_index(const cullis_triangles *triangles, size_t corner)
{
    if (!triangles->indices)
        return (uint32_t)corner;
    if (triangles->index_size == 2) {
        uint16_t index;
        memcpy(&index, (const char *)triangles->indices + corner * sizeof index, sizeof index);
        return index;
    }
    uint32_t index;
    memcpy(&index, (const char *)triangles->indices + corner * sizeof index, sizeof index);
    return index;
}

static inline const void *triangles_vertex(const cullis_triangles *triangles, uint32_t vertex)
{
    size_t stride = triangles->stride ? triangles->stride : 3 * sizeof(float);
    return (const char *)triangles->positions + vertex * stride;
}

static inline void triangles_position(const cullis_triangles *triangles, uint32_t vertex, float position[3])
{
    memcpy(position, triangles_vertex(triangles, vertex), 3 * sizeof(float));
}

#endif
