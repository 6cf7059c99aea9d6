/* Puts a node's children through a sieve. */
#ifndef CULLIS_METHOD_SIFT_INL
#define CULLIS_METHOD_SIFT_INL

#include "base/wide_boxes.h"
#include "method/sieve.h"

ALWAYS_INLINE wf reach_along(const float normal[3], const wide_boxes *boxes)
{
    const float sizes[3] = {fabsf(normal[0]), fabsf(normal[1]), fabsf(normal[2])};
    return wf_dot_row(sizes, boxes->half);
}

ALWAYS_INLINE uint32_t touching_volume(const seen_volume *volume, const wide_boxes *boxes, uint32_t wanted,
                                       bool occluding)
{
    REPEAT (axis, 3)
        wanted &=
            ~wm_bits(wm_or(wf_less(wf_add(boxes->centre[axis], boxes->half[axis]), wf_set(volume->box.min[axis])),
                           wf_less(wf_set(volume->box.max[axis]), wf_sub(boxes->centre[axis], boxes->half[axis]))));
    for (const volume_plane *plane = volume->planes; wanted && plane < volume->planes + volume->plane_count; plane++) {
        wf farthest = wf_add(wf_dot_row(plane->normal, boxes->centre), reach_along(plane->normal, boxes));
        wanted &= ~wm_bits(wf_less(farthest, wf_set(-plane->offsets[occluding])));
    }
    return wanted;
}

/* Only a leaf may stand on a side: below a node there could be a flat roof that lies in it. */
static uint32_t enclosed_by_cell(const scene_cell *cell, vec3 eye, const wide_boxes *boxes, uint32_t leaves)
{
    uint32_t touching = 0, exposed = 0;
    for (int side = 0; side < 6; side++) {
        const vec3 outward = side_normal(cell, side);
        const float normal[3] = {(float)outward.v[0], (float)outward.v[1], (float)outward.v[2]};
        double shift = cell_offset(cell, side, eye);
        wf middle = wf_dot_row(normal, boxes->centre), farthest = wf_add(middle, reach_along(normal, boxes));
        wf inner = wf_set((float)(cell->inner[side] - shift));
        uint32_t touches = wm_bits(wf_less(inner, farthest));
        exposed |= touches & (touching | ~leaves | wm_bits(wf_less(inner, middle)));
        exposed |= wm_bits(wf_less(wf_set((float)(cell->contact[side] - shift)), farthest));
        touching |= touches;
    }
    return ~exposed;
}

static uint32_t enclosed_below(const cell_map *map, uint32_t index, vec3 eye, const wide_boxes *boxes, uint32_t wanted,
                               uint32_t leaves)
{
    const box_node *node = pool_node(&map->nodes, index);
    uint32_t enclosed = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t within = wanted & ~enclosed;
        for (int axis = 0; within && axis < 3; axis++) {
            wf min = wf_set((float)(node->min[axis][lane] - eye.v[axis]));
            wf max = wf_set((float)(node->max[axis][lane] - eye.v[axis]));
            within &= wm_bits(wm_and(wf_less(min, wf_sub(boxes->centre[axis], boxes->half[axis])),
                                     wf_less(wf_add(boxes->centre[axis], boxes->half[axis]), max)));
        }
        if (within && node_has_leaf(node, lane))
            enclosed |= within & enclosed_by_cell(&map->cells.items[node->child[lane]], eye, boxes, leaves);
        else if (within)
            enclosed |= enclosed_below(map, node->child[lane], eye, boxes, within, leaves);
    }
    return enclosed;
}

ALWAYS_INLINE uint32_t within_volumes(const sieve *filter, const wide_boxes *boxes, uint32_t wanted, uint32_t leaves,
                                      bool occluding)
{
    const cell_map *map = &filter->world->cells;
    uint32_t left = wanted;
    for (const seen_volume *volume = filter->volumes; left && volume < filter->volumes + filter->volume_count;
         volume++) {
        uint32_t touching = touching_volume(volume, boxes, left, occluding);
        if (touching && volume->outdoors)
            touching &= ~enclosed_below(map, map->root, filter->camera->eye, boxes, touching, leaves);
        left &= ~touching;
    }
    return wanted & ~left;
}

/* The limit is wider than the rules' own, so that they get to see an object leave. */
ALWAYS_INLINE uint32_t within_reach(const sieve *filter, const wide_boxes *boxes, float reach)
{
    const cullis_view_settings *settings = filter->rules->settings;
    const vec3 viewer = sub3(filter->rules->viewer->eye, filter->camera->eye);
    double limit = (double)reach * settings->distance_scale * (1.001 + 2 * settings->hysteresis) +
                   (fabs(viewer.v[0]) + fabs(viewer.v[1]) + fabs(viewer.v[2])) * 0x1p-20;
    wf gap[3];
    REPEAT (axis, 3)
        gap[axis] = wf_max(
            wf_sub(wf_abs(wf_sub(boxes->centre[axis], wf_set((float)viewer.v[axis]))), boxes->half[axis]), wf_set(0));
    return ~wm_bits(wf_less(wf_set((float)MIN(limit * limit, FLT_MAX)), wf_dot(gap, gap)));
}

static uint32_t sift_children(const sieve *filter, const box_node *node, const float eye_parts[2][3], uint32_t wanted,
                              bool occluding)
{
    const view_rules *rules = filter->rules;
    if (rules && !(node->layers & rules->settings->layers))
        return 0;
    bool limited = rules && node->reach < WORLD_LIMIT && !rules->viewer->orthographic;
    if (!limited && !filter->volumes)
        return wanted;
    uint32_t kept = 0;
    for (uint32_t lane = 0; wanted >> lane; lane += WIDE) {
        uint32_t here = wanted >> lane & low_bits(WIDE);
        const wide_boxes boxes = node_boxes_from_eye(node, lane, eye_parts);
        if (limited)
            here &= within_reach(filter, &boxes, node->reach);
        if (filter->volumes)
            here = within_volumes(filter, &boxes, here, node->leaves >> lane, occluding);
        kept |= here << lane;
    }
    return kept;
}

#endif
