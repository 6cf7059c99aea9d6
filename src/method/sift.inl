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
    const cullis_box *box = &volume->boxes[occluding];
    wf gap = wf_set(0);
    REPEAT (axis, 3) {
        wf low = wf_sub(boxes->centre[axis], boxes->half[axis]), high = wf_add(boxes->centre[axis], boxes->half[axis]);
        gap = wf_max(gap, wf_max(wf_sub(wf_set(box->min[axis]), high), wf_sub(low, wf_set(box->max[axis]))));
    }
    wanted &= ~wm_bits(wf_less(wf_set(0), gap));
    if (!wanted)
        return 0;
    wf least = wf_set(0);
    for (const volume_plane *plane = volume->planes; plane < volume->planes + volume->plane_count; plane++) {
        wf farthest = wf_add(wf_dot_row(plane->normal, boxes->centre), wf_dot_row(plane->sizes, boxes->half));
        least = wf_min(least, wf_add(farthest, wf_set(plane->offsets[occluding])));
    }
    return wanted & ~wm_bits(wf_less(least, wf_set(0)));
}

/* Only a leaf may stand on a side: below a node there could be a flat roof that lies in it. */
static uint32_t enclosed_by_cell(const scene_cell *cell, vec3 eye, const wide_boxes *boxes, uint32_t leaves)
{
    const double rounding = contact_rounding(cell, eye);
    uint32_t touching = 0, exposed = 0;
    for (int side = 0; side < 6; side++) {
        const vec3 outward = side_normal(cell, side);
        const float normal[3] = {(float)outward.v[0], (float)outward.v[1], (float)outward.v[2]};
        double shift = cell_offset(cell, side, eye);
        wf middle = wf_dot_row(normal, boxes->centre), farthest = wf_add(middle, reach_along(normal, boxes));
        wf inner = wf_set((float)(cell->inner[side] - shift));
        uint32_t touches = wm_bits(wf_less(inner, farthest));
        exposed |= touches & (touching | ~leaves | wm_bits(wf_less(inner, middle)));
        exposed |= wm_bits(wf_less(wf_set((float)(cell->contact[side] + rounding - shift)), farthest));
        touching |= touches;
    }
    return ~exposed;
}

ALWAYS_INLINE uint32_t children_touching(const box_node *node, const cullis_box *box)
{
    uint32_t touching = low_bits(node->count);
    for (uint32_t lane = 0; lane < node->count; lane += WIDE)
        REPEAT (axis, 3)
            touching &= ~(wm_bits(wm_or(wf_less(wf_load(node->max[axis] + lane), wf_set(box->min[axis])),
                                        wf_less(wf_set(box->max[axis]), wf_load(node->min[axis] + lane))))
                          << lane);
    return touching;
}

/* `around` is in the scene's coordinates, and holds the boxes. */
static uint32_t enclosed_below(const scene_world *world, uint32_t index, vec3 eye, const cullis_box *around,
                               const wide_boxes *boxes, uint32_t wanted, uint32_t leaves)
{
    const box_node *node = node_at(world, index);
    uint32_t enclosed = 0;
    FOR_EACH_BIT (lane, children_touching(node, around)) {
        wf spare = wf_set(FLT_MAX);
        REPEAT (axis, 3) {
            wf min = wf_set((float)(node->min[axis][lane] - eye.v[axis]));
            wf max = wf_set((float)(node->max[axis][lane] - eye.v[axis]));
            spare = wf_min(spare, wf_min(wf_sub(wf_sub(boxes->centre[axis], boxes->half[axis]), min),
                                         wf_sub(max, wf_add(boxes->centre[axis], boxes->half[axis]))));
        }
        uint32_t within = wanted & ~enclosed & wm_bits(wf_less(wf_set(0), spare));
        if (within && node_has_cell(node, lane))
            enclosed |= within & enclosed_by_cell(&world->cells.cells.items[node->child[lane]], eye, boxes, leaves);
        else if (within)
            enclosed |= enclosed_below(world, node->child[lane], eye, around, boxes, within, leaves);
    }
    return enclosed;
}

ALWAYS_INLINE uint32_t enclosed_by_cells(const sieve *filter, const wide_boxes *boxes, uint32_t wanted, uint32_t leaves)
{
    const vec3 eye = filter->camera->eye;
    wm unwanted = wi_equal(wi_and(wi_set((int32_t)wanted), wi_lane_bits()), wi_set(0));
    cullis_box around;
    REPEAT (axis, 3) {
        wf centre = wf_add(boxes->centre[axis], wf_set((float)eye.v[axis]));
        around.min[axis] = wf_least(wf_select(unwanted, wf_set(FLT_MAX), wf_sub(centre, boxes->half[axis])));
        around.max[axis] =
            -wf_least(wf_select(unwanted, wf_set(FLT_MAX), wf_negate(wf_add(centre, boxes->half[axis]))));
    }
    return enclosed_below(filter->world, cell_root(filter->world), eye, &around, boxes, wanted, leaves);
}

ALWAYS_INLINE uint32_t within_volumes(const sieve *filter, const wide_boxes *boxes, uint32_t wanted, uint32_t leaves,
                                      bool occluding)
{
    uint32_t left = wanted;
    for (const seen_volume *volume = filter->volumes; left && volume < filter->volumes + filter->volume_count;
         volume++) {
        uint32_t touching = touching_volume(volume, boxes, left, occluding);
        if (touching && volume->outdoors)
            touching &= ~enclosed_by_cells(filter, boxes, touching, leaves);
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
    bool narrowed = filter->volumes && !(occluding && filter->in_open_air);
    if (!limited && !narrowed)
        return wanted;
    uint32_t kept = 0;
    for (uint32_t lane = 0; wanted >> lane; lane += WIDE) {
        uint32_t here = wanted >> lane & low_bits(WIDE);
        const wide_boxes boxes = node_boxes_from_eye(node, lane, eye_parts);
        if (limited)
            here &= within_reach(filter, &boxes, node->reach);
        if (narrowed)
            here = within_volumes(filter, &boxes, here, node->leaves >> lane, occluding);
        kept |= here << lane;
    }
    return kept;
}

#endif
