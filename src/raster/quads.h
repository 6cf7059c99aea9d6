/* Pairs triangles into quads, which cost the rasteriser no more than one triangle does. */
#ifndef CULLIS_RASTER_QUADS_H
#define CULLIS_RASTER_QUADS_H

#include "cullis/base.h"

/* The triangles (0, 1, 2) and (0, 2, 3), which need not be coplanar. A lone triangle repeats corner 2. */
typedef struct quad {
    float corners[4][3];
} quad;

/* `quads` needs room for one a triangle. Leaves out triangles that have no area or are not finite. False if memory
 * ran out. */
bool cullis_pair_triangles(const cullis_triangles *triangles, const cullis_hooks *hooks, quad *quads, uint32_t *count);

double cullis_quad_area(const quad *shape);

#endif
