/* Puts a cluster's quads on screen, and queues those that are drawn and may cover a pixel of the canvas. */
#ifndef CULLIS_RASTER_DRAW_INL
#define CULLIS_RASTER_DRAW_INL

#include "raster/clip.h"
#include "raster/fill.inl"
#include "raster/transform.inl"

typedef struct wide_quads {
    wf x[4], y[4], nearness[4];
} wide_quads;

/* Some quads are split, and their second triangles wait here until the cluster's other quads are queued. That gives
 * one order whatever the vector width. */
typedef struct second_triangles {
    float values[3][3][CLUSTER_QUADS + 16];
    uint32_t count;
} second_triangles;

ALWAYS_INLINE wf doubled_area(const wide_quads *quads, int a, int b, int c)
{
    return wf_sub(wf_mul(wf_sub(quads->x[b], quads->x[a]), wf_sub(quads->y[c], quads->y[a])),
                  wf_mul(wf_sub(quads->x[c], quads->x[a]), wf_sub(quads->y[b], quads->y[a])));
}

ALWAYS_INLINE void queue_quads(quad_queue *queue, const wide_quads *quads, uint32_t chosen)
{
    worder order = worder_packing(chosen);
    uint32_t count = queue->count;
    REPEAT (corner, 4) {
        wf_store(queue->x[corner] + count, wf_reorder(quads->x[corner], order));
        wf_store(queue->y[corner] + count, wf_reorder(quads->y[corner], order));
        wf_store(queue->nearness[corner] + count, wf_reorder(quads->nearness[corner], order));
    }
    queue->count = count + count_bits(chosen);
}

ALWAYS_INLINE void hold_second_triangles(second_triangles *held, const wide_quads *quads, uint32_t chosen)
{
    worder order = worder_packing(chosen);
    REPEAT (i, 3) {
        int corner = i ? i + 1 : 0;
        wf_store(held->values[i][0] + held->count, wf_reorder(quads->x[corner], order));
        wf_store(held->values[i][1] + held->count, wf_reorder(quads->y[corner], order));
        wf_store(held->values[i][2] + held->count, wf_reorder(quads->nearness[corner], order));
    }
    held->count += count_bits(chosen);
}

ALWAYS_INLINE void queue_second_triangles(quad_queue *queue, const second_triangles *held)
{
    for (uint32_t at = 0; at < held->count; at += WIDE) {
        wide_quads quads;
        REPEAT (corner, 4) {
            quads.x[corner] = wf_load(held->values[MIN(corner, 2)][0] + at);
            quads.y[corner] = wf_load(held->values[MIN(corner, 2)][1] + at);
            quads.nearness[corner] = wf_load(held->values[MIN(corner, 2)][2] + at);
        }
        queue_quads(queue, &quads, first_lanes(held->count - at));
    }
}

ALWAYS_INLINE void copy_corner(wide_quads *quads, wm where, int to, int from)
{
    quads->x[to] = wf_select(where, quads->x[from], quads->x[to]);
    quads->y[to] = wf_select(where, quads->y[from], quads->y[to]);
    quads->nearness[to] = wf_select(where, quads->nearness[from], quads->nearness[to]);
}

/* A quad stays whole if both of its triangles are drawn and it is convex on screen. */
ALWAYS_INLINE void queue_drawn_faces(quad_queue *queue, second_triangles *held, wide_quads *quads, uint32_t chosen,
                                     float front)
{
    const wf zero = wf_set(0);
    wf first = doubled_area(quads, 0, 1, 2), second = doubled_area(quads, 0, 2, 3);
    wf sign = front != 0 ? wf_set(front) : wf_select(wf_less(first, zero), wf_set(-1), wf_set(1));
    first = wf_mul(first, sign);
    second = wf_mul(second, sign);
    wf across = wf_mul(doubled_area(quads, 0, 1, 3), sign);
    wm has_first = wf_less(zero, first), has_second = wf_less(zero, front != 0 ? second : wf_abs(second));
    wm concave = wf_less(wf_min(second, wf_min(across, wf_sub(wf_add(first, second), across))), zero);
    uint32_t split = chosen & wm_bits(wm_and(concave, wm_and(has_first, has_second)));
    if (split)
        hold_second_triangles(held, quads, split);
    copy_corner(quads, wm_and(has_first, concave), 3, 2);
    copy_corner(quads, wm_without(has_second, has_first), 1, 2);
    queue_quads(queue, quads, chosen & wm_bits(wm_or(has_first, has_second)));
}

/* Of quads in lens space, those wholly outside one plane of the frustum. Rounding only makes it lose occluders. */
ALWAYS_INLINE uint32_t quads_out_of_view(const canvas *target, const wf x[4], const wf y[4], const wf z[4])
{
    wm outside = wf_less(wf_max4(z), wf_set(target->near_min));
    REPEAT (side, 4) {
        wf inward[4], half_size = wf_set(target->half_size[side / 2] + 1);
        REPEAT (i, 4) {
            wf edge = target->camera->orthographic ? half_size : wf_mul(z[i], half_size), at = side / 2 ? y[i] : x[i];
            inward[i] = side % 2 ? wf_sub(edge, at) : wf_add(edge, at);
        }
        outside = wm_or(outside, wf_less(wf_max4(inward), wf_set(0)));
    }
    return wm_bits(outside);
}

/* Whether all of a cluster is on the positive side of a plane in lens space. */
static bool is_clear_of(const canvas *target, const double plane[4], const lens_transform *transform, float radius)
{
    const vec3 normal = {{plane[0], plane[1], plane[2]}};
    double slack = (fabs(plane[0]) + fabs(plane[1])) * target->pixel_reach + fabs(plane[2]) * target->depth_reach;
    double least = dot3(normal, load3(transform->columns[3])) + plane[3] - slack * transform->error;
    for (int axis = 0; axis < 3; axis++)
        least -= fabs(dot3(normal, load3(transform->columns[axis]))) * radius;
    return least > 0;
}

/* The least Z at which floats put a quad close enough to its true place, and no plane cuts it. */
ALWAYS_INLINE float safe_depth(const canvas *target, const lens_transform *transform, float radius)
{
    const lens *camera = target->camera;
    if (camera->has_window && !is_clear_of(target, camera->window_plane, transform, radius))
        return INFINITY;
    float error = transform->error, uncut = target->near_max;
    float pixels = error * target->pixel_reach * (1 / TRANSFORM_ERROR), depth = error * target->depth_reach * 0x1p15f;
    if (camera->orthographic)
        return pixels < 1 && depth < 0.5f ? uncut + error * target->depth_reach : INFINITY;
    bool oblique = uncut > 2 * target->near_min;
    if (oblique && is_clear_of(target, camera->near_plane, transform, radius))
        uncut = target->near_min;
    return pixels < 1e30f ? MAX(uncut + error, MAX(pixels, depth)) : INFINITY;
}

/* Returns bits for the quads that need the careful way. */
ALWAYS_INLINE uint32_t project_quads(canvas *target, second_triangles *held, const lens_transform *transform,
                                     const float *coordinates, uint32_t stride, uint32_t chosen, float safe,
                                     float front)
{
    bool orthographic = target->camera->orthographic;
    wf x[4], y[4], z[4];
    wide_quads quads;
    REPEAT (i, 4) {
        const wf point[3] = {wf_load(coordinates), wf_load(coordinates + stride), wf_load(coordinates + 2 * stride)};
        coordinates += 3 * stride;
        x[i] = transform_row(transform, 0, point);
        y[i] = transform_row(transform, 1, point);
        z[i] = transform_row(transform, 2, point);
        wf scale = orthographic ? wf_set(1) : wf_div(wf_set(1), z[i]);
        quads.x[i] = wf_mul_add(x[i], scale, wf_set(target->offset[0]));
        quads.y[i] = wf_mul_add(y[i], scale, wf_set(target->offset[1]));
        quads.nearness[i] = orthographic ? wf_mul(wf_sub(scale, z[i]), wf_set(OCCLUDER_SETBACK))
                                         : wf_mul(scale, wf_set(target->near_min * OCCLUDER_SETBACK));
    }
    wf min_x = wf_min4(quads.x), max_x = wf_max4(quads.x), min_y = wf_min4(quads.y), max_y = wf_max4(quads.y);
    wf overshoot =
        wf_max(wf_sub(max_x, wf_set(2 * target->half_size[0])), wf_sub(max_y, wf_set(2 * target->half_size[1])));
    wm guarded = wm_and(wf_less(overshoot, wf_set(GUARD_BAND)), wf_less(wf_set(-GUARD_BAND), wf_min(min_x, min_y)));
    uint32_t careful = chosen & ~wm_bits(wm_and(guarded, wf_less(wf_set(safe), wf_min4(z))));
    chosen &= ~careful;
    if (careful)
        careful &= ~quads_out_of_view(target, x, y, z);

    wm across = wm_and(wf_less(wf_set((float)target->area.x0 - 1), max_x),
                       wf_less(min_x, wf_set((float)((target->first_column + target->column_count) * BLOCK_WIDTH))));
    wm down = wm_and(wf_less(wf_set(-1), max_y), wf_less(min_y, wf_set((float)target->area.y1)));
    queue_drawn_faces(&target->queue, held, &quads, chosen & wm_bits(wm_and(across, down)), front);
    return careful;
}

static void draw_cluster(canvas *target, const placement *placed, const quad_cluster *cluster)
{
    lens_transform transform = join_transform(target, placed->transform, cluster->pivot, cluster->radius);
    float safe = safe_depth(target, &transform, cluster->radius);
    uint32_t count = cluster->quad_count, careful = 0;
    second_triangles held;
    held.count = 0;
    for (uint32_t at = 0; at < count; at += WIDE)
        careful |= project_quads(target, &held, &transform, cluster_coordinates(cluster) + at, cluster->row_length,
                                 first_lanes(count - at), safe, placed->front)
                   << at;
    target->work += 4 + count / 2;
    if (held.count) {
        if (target->queue.count >= QUEUE_LIMIT)
            fill_queued_quads(target);
        queue_second_triangles(&target->queue, &held);
    }
    FOR_EACH_BIT (index, careful) {
        if (target->queue.count >= QUEUE_LIMIT)
            fill_queued_quads(target);
        cullis_queue_clipped_quad(target, placed, cluster, index);
    }
    if (target->queue.count >= QUEUE_LIMIT)
        fill_queued_quads(target);
}

#endif
