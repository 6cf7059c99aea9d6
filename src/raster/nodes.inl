/* Puts the children of a tree's node on screen. */
#ifndef CULLIS_RASTER_NODES_INL
#define CULLIS_RASTER_NODES_INL

#include "base/wide_boxes.h"
#include "raster/shortcuts.inl"

/* The boxes of a node in the scene's own coordinates. */
ALWAYS_INLINE lens_boxes scene_node_boxes(const canvas *target, const box_node *node, uint32_t lane)
{
    wide_boxes from_eye = node_boxes_from_eye(node, lane, target->camera->eye_parts);
    lens_boxes boxes;
    REPEAT (row, 3) {
        const float weights[3] = {target->columns[0][row], target->columns[1][row], target->columns[2][row]};
        boxes.centre[row] = wf_dot_row(weights, from_eye.centre);
        REPEAT (axis, 3)
            boxes.axes[axis][row] = wf_mul(wf_set(weights[axis]), from_eye.half[axis]);
    }
    boxes.error = wf_set(0); /* they have been grown already */
    return boxes;
}

/* The boxes of a node of an occluder, whose transform pivots on the mesh's origin. */
ALWAYS_INLINE lens_boxes mesh_node_boxes(const lens_transform *transform, const box_node *node, uint32_t lane)
{
    lens_boxes boxes;
    wf centre[3];
    REPEAT (axis, 3) {
        wf min = wf_load(node->min[axis] + lane), max = wf_load(node->max[axis] + lane);
        centre[axis] = wf_mul(wf_add(min, max), wf_set(0.5f));
        REPEAT (row, 3)
            boxes.axes[axis][row] = wf_mul(wf_sub(max, centre[axis]), wf_set(transform->columns[axis][row]));
    }
    REPEAT (row, 3)
        boxes.centre[row] = transform_row(transform, row, centre);
    boxes.error = wf_set(transform->error);
    return boxes;
}

ALWAYS_INLINE lens_transform join_mesh_transform(const canvas *target, const affine *transform,
                                                 const cullis_box *bounds)
{
    const float origin[3] = {0, 0, 0};
    float radius = 0;
    REPEAT (axis, 3)
        radius = MAX(radius, MAX(-bounds->min[axis], bounds->max[axis]));
    return join_transform(target, transform, origin, radius);
}

/* `transform` is null for a node of the scene. */
ALWAYS_INLINE uint32_t choose_occluders(const canvas *target, const box_node *node, const lens_transform *transform,
                                        const screen_rect *limit, float least_area, rect_lanes *rects)
{
    wide_limits limits = limits_from_rect(limit);
    uint32_t chosen = 0;
    for (uint32_t lane = 0; lane < node->count; lane += WIDE) {
        uint32_t wanted = first_lanes(node->count - lane);
        lens_boxes boxes = transform ? mesh_node_boxes(transform, node, lane) : scene_node_boxes(target, node, lane);
        wide_rects projected = project_boxes(target, &boxes, wanted);
        wanted &= store_rects(rects, lane, &projected, &limits);
        wf area = wf_load(node->quad_area + lane);
        if (!target->camera->orthographic)
            area = wf_mul(wf_mul(area, projected.nearness), projected.nearness);
        chosen |= (wanted & wm_bits(wf_less(wf_set(least_area), area))) << lane;
    }
    return chosen;
}

static uint32_t choose_scene_occluders(const canvas *target, const box_node *node, const screen_rect *limit,
                                       float least_area, rect_lanes *rects)
{
    return choose_occluders(target, node, NULL, limit, least_area, rects);
}

static uint32_t choose_mesh_occluders(const canvas *target, const box_node *node, const affine *transform,
                                      const cullis_box *bounds, const screen_rect *limit, float least_area,
                                      rect_lanes *rects)
{
    lens_transform joined = join_mesh_transform(target, transform, bounds);
    return choose_occluders(target, node, &joined, limit, least_area, rects);
}

static node_sighting sight_scene_node(const canvas *target, const box_node *node, const screen_rect *limit,
                                      rect_lanes *rects)
{
    wide_limits limits = limits_from_rect(limit);
    box_middles middles;
    uint32_t possible = 0, centred = 0;
    for (uint32_t lane = 0; lane < node->count; lane += WIDE) {
        uint32_t wanted = first_lanes(node->count - lane);
        lens_boxes boxes = scene_node_boxes(target, node, lane);
        wide_rects projected = project_boxes(target, &boxes, wanted);
        wanted &= store_rects(rects, lane, &projected, &limits);
        possible |= without_plainly_hidden(target, rects, lane, wanted) << lane;
        centred |= store_middles(target, &middles, lane, &boxes, rects) << lane;
    }
    return (node_sighting){possible, shown_middles(target, &middles, possible & centred)};
}

#endif
