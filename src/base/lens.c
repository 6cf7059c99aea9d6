#include "base/lens.h"

#include <string.h>

#include "base/polygon.h"

/* The GPU clips in floats, so its planes are only this close to ours. */
#define NEAR_SLACK 0x1p-12
#define DEPTH_SLACK 0x1p-21
#define SIDE_SLACK 0.125 /* pixels */

/* normal . point + offset */
typedef struct form {
    vec3 normal;
    double offset;
} form;

static form combine(double a_weight, form a, double b_weight, form b)
{
    return (form){add3(scale3(a.normal, a_weight), scale3(b.normal, b_weight)),
                  a.offset * a_weight + b.offset * b_weight};
}

static form scaled(form a, double factor)
{
    return combine(factor, a, 0, a);
}

static bool all_finite(const float *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static const char *camera_fault(const cullis_camera *camera)
{
    if (!camera)
        return "camera is null";
    if (!camera->width || !camera->height)
        return "camera.width and camera.height must not be 0";
    if (camera->depth_range != CULLIS_DEPTH_ZERO_TO_ONE && camera->depth_range != CULLIS_DEPTH_MINUS_ONE_TO_ONE)
        return "camera.depth_range is required";
    if ((unsigned)camera->faces > CULLIS_FACES_BOTH)
        return "camera.faces is not a cullis_faces";
    if (!all_finite(camera->view, 16))
        return "camera.view is not finite";
    if (!all_finite(camera->projection, 16))
        return "camera.projection is not finite";
    if (!isfinite(camera->origin[0] + camera->origin[1] + camera->origin[2]))
        return "camera.origin is not finite";
    if (!matrix_is_affine(camera->view))
        return "camera.view is not affine: is it transposed, or unset?";
    if (camera->sample_count && !camera->sample_positions)
        return "camera.sample_positions is null";
    for (uint32_t i = 0; camera->sample_count <= CULLIS_MAX_SAMPLES && i < 2 * camera->sample_count; i++)
        if (!(camera->sample_positions[i] >= 0 && camera->sample_positions[i] <= 1))
            return "camera.sample_positions must be from 0 to 1";
    if (!(camera->margin >= 0 && camera->margin <= CULLIS_MAX_MARGIN))
        return "camera.margin must be from 0 to CULLIS_MAX_MARGIN";
    if (!(camera->depth_bias >= 0 && camera->depth_bias <= 1))
        return "camera.depth_bias must be from 0 to 1";
    return NULL;
}

static form clip_row(const cullis_camera *camera, int row)
{
    double sums[4] = {0, 0, 0, camera->projection[12 + row]};
    for (int column = 0; column < 4; column++)
        for (int k = 0; k < 3; k++)
            sums[column] += (double)camera->projection[4 * k + row] * camera->view[4 * column + k];
    return (form){{{sums[0], sums[1], sums[2]}}, sums[3]};
}

static void store_plane(lens *out, int index, form plane)
{
    double size = length3(plane.normal) + fabs(plane.offset) * 0x1p-64 + DBL_MIN;
    for (int axis = 0; axis < 3; axis++) {
        out->planes[index][axis] = (float)(plane.normal.v[axis] / size);
        out->plane_sizes[index][axis] = fabsf(out->planes[index][axis]);
    }
    out->planes[index][3] = (float)(plane.offset / size);
}

static void measure_near_plane(lens *out, const vec3 inverse[3], form near_side)
{
    double *plane = out->near_plane;
    for (int i = 0; i < 3; i++)
        plane[i] = dot3(near_side.normal, inverse[i]);
    plane[3] = out->orthographic ? -DEPTH_SLACK : near_side.offset * (1 + NEAR_SLACK);

    out->near_min = INFINITY;
    out->near_max = out->near_radius = 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = (corner & 1 ? 0.5 : -0.5) * out->width, y = (corner & 2 ? 0.5 : -0.5) * out->height;
        vec3 sideways = add3(scale3(inverse[0], x), scale3(inverse[1], y));
        double rate = out->orthographic ? 1 : plane[0] * x + plane[1] * y + plane[2];
        double depth = rate > 0 ? -plane[3] / rate : INFINITY;
        vec3 start = out->orthographic ? sideways : scale3(add3(sideways, inverse[2]), depth);
        double radius = rate > 0 ? length3(start) : INFINITY;
        for (int axis = 0; radius < WORLD_LIMIT && axis < 3; axis++)
            out->starts[corner][axis] = (float)start.v[axis];
        out->near_min = MIN(out->near_min, depth);
        out->near_max = MAX(out->near_max, depth);
        out->near_radius = MAX(out->near_radius, radius);
    }
    out->near_min = out->orthographic ? -DEPTH_SLACK : out->near_min * (1 - 2 * NEAR_SLACK);
    out->start_count = out->near_radius < WORLD_LIMIT ? 4 : 0;
}

static double farthest_depth(const lens *camera, const vec3 inverse[3], form far_side)
{
    if (camera->orthographic)
        return 1 + 2 * DEPTH_SLACK;
    double rate = dot3(far_side.normal, inverse[2]) + fabs(dot3(far_side.normal, inverse[0])) * camera->width / 2 +
                  fabs(dot3(far_side.normal, inverse[1])) * camera->height / 2;
    return rate < 0 ? far_side.offset / -rate * (1 + DEPTH_SLACK) : INFINITY;
}

static const char *reduce(lens *out, const cullis_camera *camera)
{
    form clip[4];
    for (int row = 0; row < 4; row++)
        clip[row] = clip_row(camera, row);
    out->orthographic = length3(clip[3].normal) == 0;
    double unit = out->orthographic ? clip[3].offset : length3(clip[3].normal);
    if (!(unit > 0))
        return "camera.projection or camera.view is singular";

    form x = scaled(clip[0], 1 / unit), y = scaled(clip[1], 1 / unit), w = scaled(clip[3], 1 / unit);
    form low = scaled(clip[2], 1 / unit);
    if (camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE)
        low = combine(0.5, low, 0.5, w);
    form high = combine(1, w, -1, low);
    form near_side = camera->reversed_z ? high : low, far_side = camera->reversed_z ? low : high;

    const form space[3] = {scaled(x, 0.5 * camera->width), scaled(y, 0.5 * camera->height),
                           out->orthographic ? near_side : w};
    for (int i = 0; i < 3; i++)
        out->rows[i] = space[i].normal;
    vec3 inverse[3];
    double determinant = invert3(out->rows, inverse);
    if (determinant == 0)
        return "camera.projection or camera.view is singular";
    out->front = determinant < 0 ? 1 : -1;
    out->focal = MAX(length3(out->rows[0]), length3(out->rows[1]));
    for (int i = 0; i < 3; i++)
        out->eye = sub3(out->eye, scale3(inverse[i], space[i].offset));

    double slack = SIDE_SLACK + camera->margin;
    double wide = 1 + 2 * slack / camera->width, tall = 1 + 2 * slack / camera->height;
    form planes[6] = {near_side,
                      combine(1, far_side, DEPTH_SLACK, w),
                      combine(wide, w, 1, x),
                      combine(wide, w, -1, x),
                      combine(tall, w, 1, y),
                      combine(tall, w, -1, y)};
    for (int i = 0; i < 6; i++)
        planes[i].offset += dot3(planes[i].normal, out->eye);
    measure_near_plane(out, inverse, planes[0]);
    if (!out->orthographic && !(planes[0].offset < 0 && out->near_min < INFINITY))
        return "camera.projection has no near plane in front of the eye: check reversed_z and depth_range";
    out->far_max = farthest_depth(out, inverse, planes[1]);
    out->nearness_bias = (float)(camera->depth_bias * (out->orthographic ? 1 : out->near_min / -planes[0].offset));
    planes[0].offset = out->orthographic ? DEPTH_SLACK : planes[0].offset * (1 - NEAR_SLACK);
    if (camera->open_near && !out->orthographic)
        return "camera.open_near needs an orthographic projection";
    if (camera->open_near)
        planes[0] = (form){.offset = 1};
    for (int i = 0; i < 6; i++)
        store_plane(out, i, planes[i]);

    for (int row = 0; row < 4; row++) {
        memcpy(out->clip[row], clip[row].normal.v, sizeof clip[row].normal.v);
        out->clip[row][3] = clip[row].offset + dot3(clip[row].normal, out->eye);
    }
    return NULL;
}

/* The eye is still in the camera's own coordinates. */
static void place_window(lens *out, const cullis_polygon *window)
{
    polygon_slab slab = cullis_polygon_slab(window);
    bool faces_eye = out->orthographic ? dot3(slab.normal, out->rows[2]) < 0 : dot3(slab.normal, out->eye) > slab.high;
    slab = faces_eye ? flip_slab(slab) : slab;
    double farthest = 0;
    for (uint32_t i = 0; i < window->corner_count; i++) {
        const vec3 corner = sub3(polygon_corner(window, i), out->eye);
        farthest = MAX(farthest, length3(corner));
        for (int axis = 0; axis < 3; axis++)
            out->starts[i][axis] = (float)corner.v[axis];
    }
    vec3 inverse[3];
    invert3(out->rows, inverse);
    for (int i = 0; i < 3; i++)
        out->window_plane[i] = dot3(slab.normal, inverse[i]);
    out->window_plane[3] = dot3(slab.normal, out->eye) - slab.high - farthest * NEAR_SLACK;
    out->start_count = window->corner_count;
    out->has_window = true;
}

cullis_result cullis_lens_init(lens *out, const cullis_camera *camera, const double *origin, const cullis_hooks *hooks)
{
    const char *fault = camera_fault(camera);
    if (fault)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, fault);
    if (camera->width > CULLIS_MAX_VIEWPORT || camera->height > CULLIS_MAX_VIEWPORT)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "camera.width or camera.height is over CULLIS_MAX_VIEWPORT");
    if (camera->sample_count > CULLIS_MAX_SAMPLES)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "camera.sample_count is over CULLIS_MAX_SAMPLES");

    lens result = {.reversed_z = camera->reversed_z,
                   .depth_range = camera->depth_range,
                   .width = camera->width,
                   .height = camera->height,
                   .faces = camera->faces,
                   .sample_count = MAX(camera->sample_count, 1),
                   .samples = {{0.5f, 0.5f}},
                   .margin = camera->margin,
                   .depth_bias = camera->depth_bias,
                   .open_near = camera->open_near};
    if (camera->sample_count)
        memcpy(result.samples, camera->sample_positions, camera->sample_count * sizeof result.samples[0]);
    fault = reduce(&result, camera);
    if (fault)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, fault);
    if (camera->window.corners || camera->window.corner_count) {
        cullis_result checked = cullis_check_polygon(&camera->window, hooks);
        if (checked != CULLIS_OK)
            return checked;
        place_window(&result, &camera->window);
    }
    for (int axis = 0; axis < 3; axis++)
        result.eye.v[axis] += camera->origin[axis] - (origin ? origin[axis] : 0);
    if (!(length3(result.eye) < 4 * WORLD_LIMIT))
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "camera.view and camera.origin put the eye beyond 1e18 units");
    split_eye(result.eye, result.eye_parts);
    *out = result;
    return CULLIS_OK;
}
