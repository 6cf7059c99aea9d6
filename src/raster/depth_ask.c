/* Asking the depth buffer what shows. */
#include "raster/depth.h"
#include "raster/triangles.h"

/* Boxes on their way to the kernel, each with the answer that it can make true. */
typedef struct box_questions {
    box_batch batch;
    bool *answers[BATCH_BOXES];
    const cullis_depth *depth;
} box_questions;

static void answer_questions(box_questions *questions)
{
    const cullis_depth *depth = questions->depth;
    uint32_t shown = 0;
    for (uint32_t i = 0; i < depth->camera.sample_count; i++)
        shown |= depth->kernels->test_boxes(&depth->samples.items[i].target, &questions->batch);
    for (uint32_t lane = 0; lane < questions->batch.count; lane++)
        *questions->answers[lane] |= shown >> lane & 1;
    questions->batch.count = 0;
}

static inline void ask(box_questions *questions, const affine *transform, const cullis_box *box, bool only_triangles,
                       bool *answer)
{
    questions->answers[questions->batch.count] = answer;
    add_to_batch(&questions->batch, transform, box, only_triangles, &questions->depth->samples.items->target.area);
    if (questions->batch.count == BATCH_BOXES)
        answer_questions(questions);
}

/* The largest coordinate that a transform is sure to keep within the world's limit; NaN or negative for none. */
static float largest_coordinate(const affine *transform)
{
    double sizes[4];
    for (int column = 0; column < 4; column++)
        sizes[column] = length3(load3(transform->columns[column]));
    return (float)((WORLD_LIMIT - sizes[3]) / (sizes[0] + sizes[1] + sizes[2] + 1));
}

cullis_result cullis_depth_test_boxes(const cullis_depth *depth, const cullis_boxes *boxes, bool *visible)
{
    cullis_result result = check_depth(depth, boxes ? boxes->transform : NULL);
    if (result != CULLIS_OK)
        return result;
    if (!boxes || (boxes->count && (!boxes->first || !visible)))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "boxes, boxes.first or visible is null");
    if (boxes->stride && boxes->stride < sizeof(cullis_box))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "boxes.stride is under the size of a box");

    box_questions questions;
    questions.depth = depth;
    begin_batch(&questions.batch, &depth->camera);
    affine to_world = affine_from_matrix(boxes->transform);
    float limit = largest_coordinate(&to_world);
    size_t stride = boxes->stride ? boxes->stride : sizeof(cullis_box);
    for (uint32_t i = 0; i < boxes->count; i++) {
        cullis_box box;
        memcpy(&box, (const char *)boxes->first + i * stride, sizeof box);
        bool sound = true;
        REPEAT (axis, 3)
            sound &= (-limit < box.min[axis]) & (box.min[axis] <= box.max[axis]) & (box.max[axis] < limit);
        visible[i] = !sound;
        if (sound)
            ask(&questions, &to_world, &box, false, &visible[i]);
    }
    answer_questions(&questions);
    return CULLIS_OK;
}

/* A triangle is exactly the three parallelograms that reach from each corner to the middles of the sides, and each of
 * those is a flat box. The corners are relative to the eye. */
static void ask_about_triangle(box_questions *questions, const vec3 corners[3], bool *answer)
{
    const cullis_box quarter = {{0, 0, 0}, {0.5f, 0.5f, 0}};
    vec3 normal = cross3(sub3(corners[1], corners[0]), sub3(corners[2], corners[0]));
    normal = scale3(normal, 1 / (length3(normal) + DBL_MIN));
    for (int i = 0; i < 3; i++) {
        const vec3 columns[4] = {sub3(corners[(i + 1) % 3], corners[i]), sub3(corners[(i + 2) % 3], corners[i]), normal,
                                 corners[i]};
        affine frame;
        for (int k = 0; k < 12; k++)
            frame.columns[k / 3][k % 3] = (float)columns[k / 3].v[k % 3];
        ask(questions, &frame, &quarter, true, answer);
    }
}

cullis_result cullis_depth_test_triangles(const cullis_depth *depth, const cullis_triangles *triangles,
                                          const float *transform, bool *visible)
{
    cullis_result result = check_depth(depth, transform);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(triangles, &depth->hooks);
    if (result != CULLIS_OK)
        return result;
    if (triangles->triangle_count && !visible)
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "visible is null");

    box_questions questions = {.depth = depth};
    affine to_world = affine_from_matrix(transform);
    for (size_t i = 0; i < triangles->triangle_count; i++) {
        vec3 corners[3];
        visible[i] = false;
        for (size_t corner = 0; corner < 3; corner++) {
            float position[3];
            triangles_position(triangles, triangles_index(triangles, 3 * i + corner), position);
            corners[corner] = sub3(affine_apply(&to_world, load3(position)), depth->camera.eye);
            visible[i] |= !(dot3(corners[corner], corners[corner]) < WORLD_LIMIT * WORLD_LIMIT);
        }
        if (!visible[i])
            ask_about_triangle(&questions, corners, &visible[i]);
    }
    answer_questions(&questions);
    return CULLIS_OK;
}

static bool rect_visible(const cullis_depth *depth, const cullis_rect *rect)
{
    const canvas *first = &depth->samples.items->target;
    float z = rect->distance * first->depth_reach;
    if (!(rect->min[0] <= rect->max[0] && rect->min[1] <= rect->max[1] && z <= FLT_MAX))
        return true;
    int32_t pixels[2][2];
    REPEAT (axis, 2) {
        float half = first->half_size[axis];
        float min = (rect->min[axis] + 1) * half - EDGE_TOLERANCE, max = (rect->max[axis] + 1) * half + EDGE_TOLERANCE;
        if (min >= 2 * half || max < 0)
            return false;
        pixels[0][axis] = (int32_t)MAX(min, 0.0f);
        pixels[1][axis] = (int32_t)MIN(max + 1, 2 * half);
    }
    if (z > first->far_max)
        return false;
    z = MAX(z, first->near_min);
    screen_rect area = {pixels[0][0], pixels[0][1], pixels[1][0], pixels[1][1],
                        (depth->camera.orthographic ? 1 - z : first->near_min / z) + first->depth_steps};
    for (uint32_t i = 0; i < depth->camera.sample_count; i++)
        if (depth->kernels->rect_shows(&depth->samples.items[i].target, &area))
            return true;
    return false;
}

cullis_result cullis_depth_test_rects(const cullis_depth *depth, const cullis_rect *rects, uint32_t count,
                                      bool *visible)
{
    cullis_result result = check_depth(depth, NULL);
    if (result != CULLIS_OK)
        return result;
    if (count && (!rects || !visible))
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "rects or visible is null");
    for (uint32_t i = 0; i < count; i++)
        visible[i] = rect_visible(depth, &rects[i]);
    return CULLIS_OK;
}

bool cullis_depth_box_visible(const cullis_depth *depth, const cullis_box *box, const float *transform)
{
    bool visible = true;
    cullis_depth_test_boxes(depth, &(cullis_boxes){box, 1, 0, transform}, &visible);
    return visible;
}

bool cullis_depth_rect_visible(const cullis_depth *depth, const cullis_rect *rect)
{
    bool visible = true;
    cullis_depth_test_rects(depth, rect, 1, &visible);
    return visible;
}

cullis_result cullis_depth_read(const cullis_depth *depth, float *distances)
{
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
            if (nearness <= 0)
                *distances++ = INFINITY;
            else
                *distances++ = camera->orthographic ? (1 - nearness) / first->depth_reach : first->near_min / nearness;
        }
    return CULLIS_OK;
}
