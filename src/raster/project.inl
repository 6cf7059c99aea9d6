/* The screen rectangles of boxes. */
#ifndef CULLIS_RASTER_PROJECT_INL
#define CULLIS_RASTER_PROJECT_INL

#include "base/wide.h"
#include "raster/kernels.h"
#include "raster/transform.inl"

/* In lens space: centre, plus or minus each axis. */
typedef struct lens_boxes {
    wf centre[3], axes[3][3];
    wf error; /* in the scene's units */
} lens_boxes;

typedef struct wide_rects {
    wf min[2], max[2]; /* in pixels from the viewport's corner, not yet cut to it */
    wf nearness;
    wm unseen; /* out of the frustum in a way that the rectangle does not show */
} wide_rects;

ALWAYS_INLINE wf box_reach(const lens_boxes *boxes, int row)
{
    return wf_add(wf_add(wf_abs(boxes->axes[0][row]), wf_abs(boxes->axes[1][row])), wf_abs(boxes->axes[2][row]));
}

ALWAYS_INLINE wf nearness_at(const canvas *target, wf depth)
{
    return target->camera->orthographic ? wf_sub(wf_set(1), depth) : wf_div(wf_set(target->near_min), depth);
}

ALWAYS_INLINE void bound_corners(const lens_boxes *boxes, wide_rects *rects)
{
    REPEAT (corner, 8) {
        wf point[3];
        REPEAT (row, 3) {
            point[row] = boxes->centre[row];
            REPEAT (axis, 3)
                point[row] = corner >> (2 - axis) & 1 ? wf_add(point[row], boxes->axes[axis][row])
                                                      : wf_sub(point[row], boxes->axes[axis][row]);
        }
        wf scale = wf_div(wf_set(1), point[2]);
        REPEAT (row, 2) {
            wf at = wf_mul(point[row], scale);
            rects->min[row] = corner ? wf_min(rects->min[row], at) : at;
            rects->max[row] = corner ? wf_max(rects->max[row], at) : at;
        }
    }
}

/* Corners behind the eye project to the wrong side, so these boxes are bounded by the ranges of X, Y and Z. */
ALWAYS_INLINE void bound_crossing_boxes(const canvas *target, const lens_boxes *boxes, wm crossing, wf farthest,
                                        wide_rects *rects)
{
    const wf zero = wf_set(0), nearest = wf_set(target->near_min);
    wf slack = wf_mul(boxes->error, wf_set(target->pixel_reach));
    REPEAT (row, 2) {
        wf reach = wf_add(box_reach(boxes, row), slack);
        wf low = wf_sub(boxes->centre[row], reach), high = wf_add(boxes->centre[row], reach);
        low = wf_div(low, wf_select(wf_less(zero, low), farthest, nearest));
        high = wf_div(high, wf_select(wf_less(high, zero), farthest, nearest));
        rects->min[row] = wf_select(crossing, low, rects->min[row]);
        rects->max[row] = wf_select(crossing, high, rects->max[row]);
        for (int side = -1; side <= 1; side += 2) {
            wf edge = wf_set((float)side * (target->half_size[row] + 1 + target->margin));
            wf inward = wf_mul(wf_sub(wf_mul(edge, boxes->centre[2]), boxes->centre[row]), wf_set((float)side));
            REPEAT (axis, 3)
                inward = wf_add(inward, wf_abs(wf_sub(wf_mul(edge, boxes->axes[axis][2]), boxes->axes[axis][row])));
            rects->unseen = wm_or(rects->unseen, wm_and(crossing, wf_less(wf_add(inward, slack), zero)));
        }
    }
}

/* Only the lanes in `wanted` are sure to be right. */
ALWAYS_INLINE wide_rects project_boxes(const canvas *target, const lens_boxes *boxes, uint32_t wanted)
{
    wide_rects rects;
    wf depth_reach = wf_mul_add(boxes->error, wf_set(target->depth_reach), box_reach(boxes, 2));
    wf nearest = wf_sub(boxes->centre[2], depth_reach), farthest = wf_add(boxes->centre[2], depth_reach);
    wm behind = wf_less(farthest, wf_set(target->near_min));
    wm crossing = wm_without(wf_less(nearest, wf_set(target->near_min)), behind);
    rects.unseen = wm_or(behind, wf_less(wf_set(target->far_max), nearest));
    wf nearness = nearness_at(target, wf_max(nearest, wf_set(target->near_min)));
    rects.nearness = wf_add(nearness, wf_set(target->depth_steps));

    wf margin = wf_mul(boxes->error, wf_set(target->pixel_reach));
    if (target->camera->orthographic) {
        REPEAT (row, 2) {
            rects.min[row] = wf_sub(boxes->centre[row], box_reach(boxes, row));
            rects.max[row] = wf_add(boxes->centre[row], box_reach(boxes, row));
        }
    } else {
        bound_corners(boxes, &rects);
        margin = wf_select(crossing, wf_set(0), wf_div(margin, nearest));
        if (wm_bits(crossing) & wanted)
            bound_crossing_boxes(target, boxes, crossing, farthest, &rects);
    }
    margin = wf_add(margin, wf_set(target->margin));
    REPEAT (row, 2) {
        rects.min[row] = wf_add(wf_sub(rects.min[row], margin), wf_set(target->half_size[row]));
        rects.max[row] = wf_add(wf_add(rects.max[row], margin), wf_set(target->half_size[row]));
    }
    return rects;
}

typedef struct wide_limits {
    wf x0, y0, x1, y1, nearness;
} wide_limits;

ALWAYS_INLINE wide_limits limits_from_rect(const screen_rect *rect)
{
    return (wide_limits){wf_set((float)rect->x0), wf_set((float)rect->y0), wf_set((float)rect->x1),
                         wf_set((float)rect->y1), wf_set(rect->nearness)};
}

/* Stores every pixel that a rectangle touches within the limits, and returns bits for those that touch any. NaN gives
 * the whole of the limits. A child is limited to its parent's rectangle, so that rounding cannot let it show where
 * the parent does not: that is what makes the result the same however the viewport is split. */
ALWAYS_INLINE uint32_t store_rects(rect_lanes *out, uint32_t lane, const wide_rects *rects, const wide_limits *limits)
{
    const wf one = wf_set(1);
    wi x0 = wi_truncate(wf_clamp(rects->min[0], limits->x0, limits->x1));
    wi y0 = wi_truncate(wf_clamp(rects->min[1], limits->y0, limits->y1));
    wi x1 = wi_truncate(wf_max(wf_min(wf_add(rects->max[0], one), limits->x1), limits->x0));
    wi y1 = wi_truncate(wf_max(wf_min(wf_add(rects->max[1], one), limits->y1), limits->y0));
    wi_store(out->x0 + lane, x0);
    wi_store(out->y0 + lane, y0);
    wi_store(out->x1 + lane, x1);
    wi_store(out->y1 + lane, y1);
    wf_store(out->nearness + lane, wf_min(rects->nearness, limits->nearness));
    return wm_bits(wm_without(wm_and(wi_less(x0, x1), wi_less(y0, y1)), rects->unseen));
}

#endif
