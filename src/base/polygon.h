/* The polygons of portals and mirrors. */
#ifndef CULLIS_BASE_POLYGON_H
#define CULLIS_BASE_POLYGON_H

#include "base/maths.h"

/* A polygon that is not flat lies between two parallel planes: low <= normal . corner <= high. */
typedef struct polygon_slab {
    vec3 normal; /* of unit length, or 0 if the polygon has no area */
    double low, high;
} polygon_slab;

cullis_result cullis_check_polygon(const cullis_polygon *polygon, const cullis_hooks *hooks);

polygon_slab cullis_polygon_slab(const cullis_polygon *polygon);

static inline polygon_slab flip_slab(polygon_slab slab)
{
    return (polygon_slab){scale3(slab.normal, -1), -slab.high, -slab.low};
}

static inline vec3 polygon_corner(const cullis_polygon *polygon, uint32_t corner)
{
    return load3(polygon->corners + 3 * (size_t)corner);
}

#endif
