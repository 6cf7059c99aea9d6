/* An object's transform, joined to the camera's. */
#ifndef CULLIS_RASTER_TRANSFORM_INL
#define CULLIS_RASTER_TRANSFORM_INL

#include "base/wide.h"
#include "raster/canvas.h"

/* Lens space from points that are given relative to a pivot. */
typedef struct lens_transform {
    float columns[4][4];
    float error; /* in the scene's units: how far rounding may move a point */
} lens_transform;

/* No coordinate of the points may be further than `radius` from the pivot's. */
ALWAYS_INLINE lens_transform join_transform(const canvas *target, const affine *transform, const float pivot[3],
                                            float radius)
{
    vec3 from_eye = sub3(affine_apply(transform, load3(pivot)), target->camera->eye);
    lens_transform joined;
    float sizes[4];
    REPEAT (column, 4) {
        float source[3];
        REPEAT (axis, 3)
            source[axis] = column < 3 ? transform->columns[column][axis] : (float)from_eye.v[axis];
        REPEAT (row, 4)
            joined.columns[column][row] = target->columns[0][row] * source[0] + target->columns[1][row] * source[1] +
                                          target->columns[2][row] * source[2];
        sizes[column] = fabsf(source[0]) + fabsf(source[1]) + fabsf(source[2]);
    }
    joined.error = ((sizes[0] + sizes[1] + sizes[2]) * radius + sizes[3]) * ROUNDING_BOUND;
    return joined;
}

ALWAYS_INLINE wf transform_row(const lens_transform *transform, int row, const wf point[3])
{
    const float(*columns)[4] = transform->columns;
    const float weights[3] = {columns[0][row], columns[1][row], columns[2][row]};
    return wf_add(wf_dot_row(weights, point), wf_set(columns[3][row]));
}

#endif
