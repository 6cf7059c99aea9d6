/* A node's boxes as kernels see them: relative to the eye, and against the frustum. */
#ifndef CULLIS_BASE_WIDE_BOXES_H
#define CULLIS_BASE_WIDE_BOXES_H

#include "base/box_tree.h"
#include "base/lens.h"
#include "base/wide.h"

typedef struct wide_boxes {
    wf centre[3], half[3];
} wide_boxes;

/* `eye_parts` is in the node's coordinates. */
ALWAYS_INLINE wide_boxes node_boxes_from_eye(const box_node *node, uint32_t lane, const float eye_parts[2][3])
{
    wide_boxes boxes;
    wf size = wf_set(0);
    REPEAT (axis, 3) {
        /* The eye is a double, so it is taken off in two parts. */
        wf eye = wf_set(eye_parts[0][axis]);
        wf min = wf_sub(wf_load(node->min[axis] + lane), eye), max = wf_sub(wf_load(node->max[axis] + lane), eye);
        boxes.centre[axis] = wf_sub(wf_mul(wf_add(min, max), wf_set(0.5f)), wf_set(eye_parts[1][axis]));
        boxes.half[axis] = wf_mul(wf_sub(max, min), wf_set(0.5f));
        size = wf_max(size, wf_add(wf_abs(boxes.centre[axis]), boxes.half[axis]));
    }
    /* More than all the rounding here and in the plane tests. */
    REPEAT (axis, 3)
        boxes.half[axis] = wf_mul_add(size, wf_set(0x1p-20f), boxes.half[axis]);
    return boxes;
}

/* Bits for the boxes that lie outside the frustum. `crossing` gets those that may not lie wholly inside. */
ALWAYS_INLINE uint32_t boxes_outside_frustum(const wide_boxes *boxes, const lens *camera, uint32_t *crossing)
{
    wf innermost = wf_set(FLT_MAX), outermost = wf_set(FLT_MAX);
    REPEAT (i, 6) {
        wf distance = wf_add(wf_dot_row(camera->planes[i], boxes->centre), wf_set(camera->planes[i][3]));
        wf reach = wf_dot_row(camera->plane_sizes[i], boxes->half);
        innermost = wf_min(innermost, wf_add(distance, reach));
        outermost = wf_min(outermost, wf_sub(distance, reach));
    }
    *crossing = wm_bits(wf_less(outermost, wf_set(0)));
    return wm_bits(wf_less(innermost, wf_set(0)));
}

#endif
