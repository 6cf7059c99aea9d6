/* Asking the depth buffer what shows. */
#include "base/float_mode.h"
#include "raster/depth.h"
#include "raster/glance.h"

enum { BOXES_AHEAD = 4 * BATCH_BOXES }; /* how far the host's array is prefetched */

static uint32_t shown_boxes(const cullis_depth *depth, const box_batch *batch)
{
    uint32_t shown = 0;
    for (uint32_t i = 0; i < depth->camera.sample_count; i++)
        shown |= depth->kernels->test_boxes(&depth->samples.items[i].target, batch);
    return shown;
}

static bool rect_shows(const cullis_depth *depth, const screen_rect *rect)
{
    for (uint32_t i = 0; i < depth->camera.sample_count; i++)
        if (depth->kernels->rect_shows(&depth->samples.items[i].target, rect))
            return true;
    return false;
}

cullis_result cullis_depth_test_boxes(const cullis_depth *depth, const cullis_boxes *boxes, bool *visible)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_test_boxes(depth, boxes, visible));
    cullis_result result = check_depth(depth, boxes ? boxes->transform : NULL);
    if (result != CULLIS_OK)
        return result;
    if (!boxes || (boxes->count && (!boxes->items || !visible)))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "boxes, boxes.items or visible is null");
    if (boxes->stride && boxes->stride < sizeof(cullis_box))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "boxes.stride is under the size of a box");

    box_batch batch;
    affine to_world = affine_from_matrix(boxes->transform);
    begin_batch(&batch, &depth->samples.items->target, &to_world, boxes->items, false);
    size_t stride = boxes->stride ? boxes->stride : sizeof(cullis_box);
    for (size_t first = 0; first < boxes->count; first += batch.count) {
        batch.count = (uint32_t)MIN(boxes->count - first, BATCH_BOXES);
        for (uint32_t lane = 0; lane < batch.count; lane++) {
            batch.boxes[lane] = (const char *)boxes->items + (first + lane) * stride;
            PREFETCH((const char *)boxes->items + MIN(first + lane + BOXES_AHEAD, boxes->count - 1) * stride);
        }
        uint32_t shown = shown_boxes(depth, &batch);
        for (uint32_t lane = 0; lane < batch.count; lane++)
            visible[first + lane] = shown >> lane & 1;
    }
    return CULLIS_OK;
}

static bool middle_shows(const canvas *target, const box_glance *glance)
{
    float x = glance->middle[0], y = glance->middle[1];
    return x >= 0 && y >= 0 && x < 2 * target->half_size[0] && y < 2 * target->half_size[1] &&
           nearness_of_depth(target, glance->depth) >= canvas_pixel(target, (uint32_t)x, (uint32_t)y);
}

bool cullis_depth_box_is_visible(const cullis_depth *depth, const cullis_box *box, const float *transform)
{
    IN_DEFAULT_MODE(bool, cullis_depth_box_is_visible(depth, box, transform));
    if (check_depth(depth, transform) != CULLIS_OK)
        return true;
    const canvas *first = &depth->samples.items->target;
    box_glance glance;
    if (box && glance_at_box(first, transform, box, &glance)) {
        screen_rect rect;
        if (!glanced_rect(first, &glance, &rect) || !rect_shows(depth, &rect))
            return false;
        if (middle_shows(first, &glance))
            return true;
    }
    bool visible = true;
    cullis_depth_test_boxes(depth, &(cullis_boxes){box, 1, 0, transform}, &visible);
    return visible;
}

/* A triangle is exactly the three parallelograms that reach from each corner to the middles of the sides, and each of
 * those is a flat box. The corners are relative to the eye. */
static void frame_triangle(const vec3 corners[3], affine frames[3])
{
    vec3 normal = cross3(sub3(corners[1], corners[0]), sub3(corners[2], corners[0]));
    normal = scale3(normal, 1 / (length3(normal) + DBL_MIN));
    for (int i = 0; i < 3; i++) {
        const vec3 columns[4] = {sub3(corners[(i + 1) % 3], corners[i]), sub3(corners[(i + 2) % 3], corners[i]), normal,
                                 corners[i]};
        for (int k = 0; k < 12; k++)
            frames[i].columns[k / 3][k % 3] = (float)columns[k / 3].v[k % 3];
    }
}

cullis_result cullis_depth_test_triangles(const cullis_depth *depth, const cullis_triangles *triangles,
                                          const float *transform, bool *visible)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_test_triangles(depth, triangles, transform, visible));
    cullis_result result = check_depth(depth, transform);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(triangles, &depth->hooks);
    if (result != CULLIS_OK)
        return result;
    if (triangles->triangle_count && !visible)
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "visible is null");

    const cullis_box quarter = {{0, 0, 0}, {0.5f, 0.5f, 0}};
    affine to_world = affine_from_matrix(transform), frames[BATCH_BOXES] = {0};
    box_batch batch;
    begin_batch(&batch, &depth->samples.items->target, frames, &quarter, true);
    memset(batch.eye, 0, sizeof batch.eye);
    for (uint32_t lane = 0; lane < BATCH_BOXES; lane++)
        batch.transforms[lane] = &frames[lane];
    for (size_t first = 0, count; first < triangles->triangle_count; first += count) {
        count = MIN(triangles->triangle_count - first, BATCH_BOXES / 3);
        for (size_t i = 0; i < count; i++) {
            vec3 corners[3];
            for (size_t corner = 0; corner < 3; corner++) {
                float position[3];
                triangles_position(triangles, triangles_index(triangles, 3 * (first + i) + corner), position);
                corners[corner] = sub3(affine_apply(&to_world, load3(position)), depth->camera.eye);
            }
            frame_triangle(corners, &frames[3 * i]);
        }
        batch.count = 3 * (uint32_t)count;
        uint32_t shown = shown_boxes(depth, &batch);
        for (size_t i = 0; i < count; i++)
            visible[first + i] = shown >> 3 * i & 7;
    }
    return CULLIS_OK;
}

static bool rect_visible(const cullis_depth *depth, const cullis_rect *rect)
{
    const canvas *first = &depth->samples.items->target;
    float z = rect->distance * first->depth_reach;
    float width = rect->max[0] - rect->min[0], height = rect->max[1] - rect->min[1];
    if (!(width >= 0 && height >= 0 && width + height + fabsf(z) <= FLT_MAX))
        return true;
    float min[2], max[2];
    REPEAT (axis, 2) {
        min[axis] = (rect->min[axis] + 1) * first->half_size[axis];
        max[axis] = (rect->max[axis] + 1) * first->half_size[axis];
    }
    screen_rect area;
    return touched_rect(first, min, max, MAX(z, first->near_min), &area) && rect_shows(depth, &area);
}

cullis_result cullis_depth_test_rects(const cullis_depth *depth, const cullis_rect *rects, uint32_t count,
                                      bool *visible)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_test_rects(depth, rects, count, visible));
    cullis_result result = check_depth(depth, NULL);
    if (result != CULLIS_OK)
        return result;
    if (count && (!rects || !visible))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "rects or visible is null");
    for (uint32_t i = 0; i < count; i++)
        visible[i] = rect_visible(depth, &rects[i]);
    return CULLIS_OK;
}

bool cullis_depth_rect_is_visible(const cullis_depth *depth, const cullis_rect *rect)
{
    bool visible = true;
    cullis_depth_test_rects(depth, rect, 1, &visible);
    return visible;
}

cullis_result cullis_depth_read(const cullis_depth *depth, float *distances)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_read(depth, distances));
    cullis_result result = check_depth(depth, NULL);
    if (result != CULLIS_OK)
        return result;
    if (!distances)
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "distances is null");
    const lens *camera = &depth->camera;
    const canvas *first = &depth->samples.items->target;
    for (uint32_t y = 0; y < camera->height; y++)
        for (uint32_t x = 0; x < camera->width; x++) {
            float nearness = FLT_MAX;
            for (uint32_t i = 0; i < camera->sample_count; i++)
                nearness = MIN(nearness, canvas_pixel(&depth->samples.items[i].target, x, y));
            *distances++ = distance_of_nearness(first, nearness);
        }
    return CULLIS_OK;
}
