#include "support/cameras.h"

#include "support/trials.h"
#include "support/vectors.h"

camera_plan plain_camera(uint32_t width, uint32_t height)
{
    return (camera_plan){.forward = {0, 0, -1},
                         .up = {0, 1, 0},
                         .width = width,
                         .height = height,
                         .half_size = {1, (double)height / width},
                         .near_plane = 0.1,
                         .far_plane = 1000};
}

static void random_size(uint32_t *dice, uint32_t size[2])
{
    static const uint32_t limits[][2] = {{3, 3},     {40, 20},   {200, 120}, {200, 120}, {200, 120},
                                         {200, 120}, {200, 120}, {700, 60},  {30, 700}};
    const uint32_t *limit = limits[random_below(dice, COUNT_OF(limits))];
    for (int axis = 0; axis < 2; axis++)
        size[axis] = 1 + random_below(dice, limit[axis]);
    if (one_in(dice, 100)) {
        uint32_t longer = random_below(dice, 2);
        size[longer] = CULLIS_MAX_VIEWPORT - random_below(dice, 3);
        size[!longer] = 1 + random_below(dice, 6);
    }
}

static void random_lens(uint32_t *dice, camera_plan *plan)
{
    plan->orthographic = one_in(dice, 4);
    plan->near_plane = random_scale(dice, -7, 2);
    plan->far_plane = plan->near_plane * random_scale(dice, 3, 18);
    if (!plan->orthographic && one_in(dice, 4))
        plan->far_plane = INFINITY;
    double half_size = plan->orthographic ? plan->far_plane * random_scale(dice, -8, 1)
                                          : random_scale(dice, one_in(dice, 8) ? -8 : -2, 2);
    if (plan->orthographic && one_in(dice, 3))
        plan->near_plane = one_in(dice, 2) ? 0 : -plan->far_plane;

    const uint32_t size[2] = {plan->width, plan->height};
    bool stretched = one_in(dice, 5), off_axis = one_in(dice, 4), jittered = one_in(dice, 3), oblique = one_in(dice, 6);
    for (int axis = 0; axis < 2; axis++) {
        plan->half_size[axis] = half_size * size[axis] / fmax(size[0], size[1]);
        if (stretched)
            plan->half_size[axis] *= random_scale(dice, -2, 1);
        double shift = off_axis ? 2 : jittered ? 1.0 / size[axis] : 0;
        plan->middle[axis] = plan->half_size[axis] * random_real(dice, -shift, shift);
        if (oblique)
            plan->tilt[axis] = random_real(dice, -0.8, 0.8) / (plan->orthographic ? 16 : 1);
    }
}

camera_plan random_camera(uint32_t *dice)
{
    uint32_t size[2];
    random_size(dice, size);
    camera_plan plan = plain_camera(size[0], size[1]);
    plan.conventions = random_below(dice, CONVENTION_COUNT);
    plan.mirrored = one_in(dice, 8);
    plan.faces = one_in(dice, 4) ? (cullis_faces)random_below(dice, 3) : CULLIS_FACES_FRONT;
    random_lens(dice, &plan);
    if (!one_in(dice, 4)) {
        random_vector(dice, 1, plan.forward);
        random_vector(dice, 1, plan.up);
    }
    if (!one_in(dice, 4))
        random_vector(dice, random_scale(dice, -2, 13), plan.eye);
    return plan;
}

void random_samples(uint32_t *dice, camera_plan *plan)
{
    plan->sample_count = 1 + random_below(dice, one_in(dice, 8) ? CULLIS_MAX_SAMPLES : 4);
    for (uint32_t i = 0; i < 2 * plan->sample_count; i++)
        plan->samples[i / 2][i % 2] = (float)random_below(dice, 17) / 16;
}

void turn_camera(camera_plan *plan, double degrees)
{
    double angle = degrees * acos(-1) / 180;
    plan->forward[0] = (float)-sin(angle);
    plan->forward[2] = (float)-cos(angle);
}

static void plan_axes(const camera_plan *plan, double axes[3][3])
{
    make_axes(plan->forward, plan->up, axes);
    for (int i = 0; i < 3 && plan->mirrored != !!(plan->conventions & LEFT_HANDED); i++)
        axes[0][i] = -axes[0][i];
}

/* Each row weighs x, y, the distance ahead and 1. */
static void make_projection(const camera_plan *plan, double rows[4][4])
{
    int unit = plan->orthographic ? 3 : 2;
    double *depth = rows[2], *w = rows[3], span = plan->far_plane - plan->near_plane;
    w[unit] = 1;
    depth[2] = 1;
    depth[3] = -plan->near_plane;
    for (int axis = 0; axis < 2; axis++) {
        rows[axis][axis] = 1 / plan->half_size[axis];
        rows[axis][unit] = -plan->middle[axis] / plan->half_size[axis];
        for (int i = 0; i < 4; i++)
            depth[i] += plan->tilt[axis] * rows[axis][i] * (plan->orthographic ? span : 1);
    }
    if (!plan->orthographic)
        span = 1 + fabs(plan->tilt[0]) + fabs(plan->tilt[1]) - plan->near_plane / plan->far_plane;
    for (int i = 0; i < 4; i++) {
        depth[i] /= span;
        if (plan->conventions & REVERSED_Z)
            depth[i] = w[i] - depth[i];
        if (plan->conventions & MINUS_ONE_TO_ONE)
            depth[i] = 2 * depth[i] - w[i];
        if (plan->conventions & FLIPPED_Y)
            rows[1][i] = -rows[1][i];
    }
}

cullis_camera make_camera(const camera_plan *plan)
{
    cullis_camera camera = {.view = {[15] = 1},
                            .origin = {plan->origin[0], plan->origin[1], plan->origin[2]},
                            .width = plan->width,
                            .height = plan->height,
                            .depth_range = plan->conventions & MINUS_ONE_TO_ONE ? CULLIS_DEPTH_MINUS_ONE_TO_ONE
                                                                                : CULLIS_DEPTH_ZERO_TO_ONE,
                            .reversed_z = plan->conventions & REVERSED_Z,
                            .faces = plan->faces,
                            .sample_positions = plan->samples[0],
                            .sample_count = plan->sample_count};
    const double signs[4] = {1, 1, plan->conventions & LEFT_HANDED ? 1 : -1, 1};
    double axes[3][3], rows[4][4] = {{0}};
    plan_axes(plan, axes);
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 4; i++)
            camera.view[4 * i + row] = (float)(signs[row] * (i < 3 ? axes[row][i] : -dot(axes[row], plan->eye)));
    make_projection(plan, rows);
    for (int i = 0; i < 16; i++)
        camera.projection[i] = (float)(rows[i % 4][i / 4] * signs[i / 4]);
    return camera;
}

void camera_point(const camera_plan *plan, double x, double y, double distance, float point[3])
{
    double axes[3][3], spread = plan->orthographic ? 1 : distance;
    plan_axes(plan, axes);
    double right = (plan->middle[0] + x * plan->half_size[0]) * spread;
    double up = (plan->middle[1] + y * plan->half_size[1]) * spread;
    for (int i = 0; i < 3; i++)
        point[i] = (float)(plan->eye[i] + right * axes[0][i] + up * axes[1][i] + distance * axes[2][i]);
}

double random_distance(uint32_t *dice, const camera_plan *plan, double from, double to)
{
    double span = plan->far_plane - plan->near_plane, share = random_real(dice, from, to);
    if (one_in(dice, 16))
        return plan->near_plane + random_real(dice, -2, 1) * (plan->orthographic ? span / 16 : plan->near_plane);
    if (plan->orthographic)
        return plan->near_plane + share * span;
    return plan->near_plane + share * share * share * fmin(span, 4096 * plan->near_plane);
}

double picture_reach(const camera_plan *plan, double distance)
{
    return fmax(plan->half_size[0], plan->half_size[1]) * (plan->orthographic ? 1 : fabs(distance));
}
