/* The numbers that batches order objects by. Where rays are parallel, only the way along them counts. */
#ifndef CULLIS_METHOD_DISTANCE_H
#define CULLIS_METHOD_DISTANCE_H

#include "base/lens.h"

/* To the nearest point, and squared in perspective. shaders/objects.glsl gets the same bits, which is why this is in
 * floats and has no root. */
static inline float box_distance(const cullis_box *box, const lens *camera, const vec3 *forward)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float low = box->min[axis] - camera->eye_parts[0][axis] - camera->eye_parts[1][axis];
        float high = box->max[axis] - camera->eye_parts[0][axis] - camera->eye_parts[1][axis];
        float along = (float)forward->v[axis], gap = MAX(MAX(low, -high), 0);
        sum += camera->orthographic ? MIN(along * low, along * high) : gap * gap;
    }
    return sum;
}

static inline float centre_distance(const cullis_box *box, const lens *camera, const vec3 *forward)
{
    vec3 centre = sub3(box_centre(box), camera->eye);
    return (float)(camera->orthographic ? dot3(*forward, centre) : length3(centre));
}

#endif
