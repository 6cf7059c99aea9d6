/* A quick, slightly loose look at one box, for callers that cannot gather a batch. */
#ifndef CULLIS_RASTER_GLANCE_H
#define CULLIS_RASTER_GLANCE_H

#include <string.h>

#include "base/compiler.h"
#include "raster/canvas.h"

typedef struct box_glance {
    float middle[2], reach[2]; /* in pixels */
    float nearest, depth;      /* the least Z, and the middle's */
} box_glance;

static inline float nearness_of_depth(const canvas *target, float depth)
{
    return target->camera->orthographic ? 1 - depth : target->near_min / depth;
}

/* The pixels that a range of screen positions touches. False if it touches none. NaN gives all. */
static inline bool touched_rect(const canvas *target, const float min[2], const float max[2], float depth,
                                screen_rect *rect)
{
    int32_t first[2], end[2];
    REPEAT (axis, 2) {
        float size = 2 * target->half_size[axis];
        float low = MAX(min[axis] - target->margin, 0.0f), high = MIN(max[axis] + (1 + target->margin), size);
        first[axis] = (int32_t)MIN(low, size);
        end[axis] = (int32_t)MAX(high, 0.0f);
    }
    *rect = (screen_rect){first[0], first[1], end[0], end[1], nearness_of_depth(target, depth) + target->depth_steps};
    return (first[0] < end[0]) & (first[1] < end[1]) & !(depth > target->far_max);
}

/* A box in lens space: centre, plus or minus each axis. */
typedef struct lens_box {
    float centre[4], axes[3][4];
    float size; /* of the terms that went into it */
} lens_box;

ALWAYS_INLINE void turn_to_lens(const canvas *target, const float from[3], float to[4])
{
    for (int row = 0; row < 4; row++)
        to[row] =
            target->columns[0][row] * from[0] + target->columns[1][row] * from[1] + target->columns[2][row] * from[2];
}

ALWAYS_INLINE lens_box box_in_lens(const canvas *target, const float *transform, const cullis_box *box)
{
    const float(*eye)[3] = target->camera->eye_parts;
    float middle[3], half[3], centre[3];
    lens_box placed;
    placed.size = 0;
    REPEAT (k, 3) {
        middle[k] = (box->min[k] + box->max[k]) / 2;
        half[k] = box->max[k] - middle[k];
        centre[k] = (transform ? transform[12 + k] : 0) - eye[0][k] - eye[1][k];
        placed.size += fabsf(centre[k]);
    }
    REPEAT (k, 3) {
        float extent = fabsf(middle[k]) + half[k];
        if (transform) {
            const float *column = transform + 4 * (size_t)k;
            REPEAT (axis, 3)
                centre[axis] += column[axis] * middle[k];
            placed.size += (fabsf(column[0]) + fabsf(column[1]) + fabsf(column[2])) * extent;
            turn_to_lens(target, column, placed.axes[k]);
        } else {
            centre[k] += middle[k];
            placed.size += extent;
            memcpy(placed.axes[k], target->columns[k], sizeof placed.axes[k]);
        }
        for (int row = 0; row < 4; row++)
            placed.axes[k][row] *= half[k];
    }
    turn_to_lens(target, centre, placed.centre);
    return placed;
}

/* A point that is d from the middle lands (d.X - middle * d.Z) / Z from it on screen, which bounds a box without
 * projecting its corners. False if the box reaches the near plane, is inside out or is not finite. `transform` is the
 * host's matrix, or null. */
ALWAYS_INLINE bool glance_at_box(const canvas *target, const float *transform, const cullis_box *box,
                                 box_glance *glance)
{
    const lens *camera = target->camera;
    const lens_box placed = transform ? box_in_lens(target, transform, box) : box_in_lens(target, NULL, box);
    const float *centre = placed.centre, (*axes)[4] = placed.axes, size = placed.size;
    float error = size * (4 * ROUNDING_BOUND), depth_error = error * target->depth_reach;
    glance->depth = centre[2];
    glance->nearest = centre[2] - (fabsf(axes[0][2]) + fabsf(axes[1][2]) + fabsf(axes[2][2]) + depth_error);
    if (!(size < (float)WORLD_LIMIT && !box_is_inverted(box) && glance->nearest > target->near_min))
        return false;
    float scale = camera->orthographic ? 0 : 1 / centre[2], widening = camera->orthographic ? 1 : 1 / glance->nearest;
    REPEAT (axis, 2) {
        float slope = centre[axis] * scale, reach = error * target->pixel_reach + depth_error * fabsf(slope);
        REPEAT (k, 3)
            reach += fabsf(axes[k][axis] - slope * axes[k][2]);
        glance->middle[axis] = (camera->orthographic ? centre[axis] : slope) + target->half_size[axis];
        glance->reach[axis] = reach * widening;
    }
    return true;
}

static inline bool glanced_rect(const canvas *target, const box_glance *glance, screen_rect *rect)
{
    const float min[2] = {glance->middle[0] - glance->reach[0], glance->middle[1] - glance->reach[1]};
    const float max[2] = {glance->middle[0] + glance->reach[0], glance->middle[1] + glance->reach[1]};
    return touched_rect(target, min, max, glance->nearest, rect);
}

#endif
