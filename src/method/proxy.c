/* A ray that starts outside a box enters it through a face that is turned to the eye, so those three faces cover
 * every sample that the object can, and no farther away. That holds unless the near rectangle, where rays start,
 * touches the box. */
#include "method/proxy.h"

/* In pixels. Enough that a box smaller than one always covers a sample, and that no rounding of edges matters. */
#define GROWTH 1.125
#define DIAGONAL 1.415 /* of a square: a margin reaches along both axes at once */
/* Of the depth range: eight steps of a 24-bit buffer, for where the growth is too little to change a depth. */
#define DEPTH_BIAS 0x1p-21
#define RELATIVE_ROUNDING 0x1p-22
/* The least volume that three unit axes may span. Growing a box that is more sheared would make it huge. */
#define MIN_VOLUME 0.05

static inline void place_box(oriented_box *box, const affine *transform, const cullis_box *bounds, const vec3 *eye)
{
    const float(*columns)[3] = transform->columns;
    double middle[3];
    for (int i = 0; i < 3; i++) {
        middle[i] = 0.5 * ((double)bounds->min[i] + bounds->max[i]);
        box->half[i] = (float)(bounds->max[i] - middle[i]);
    }
    for (int i = 0; i < 3; i++)
        box->centre[i] = (float)(columns[3][i] - eye->v[i] + columns[0][i] * middle[0] + columns[1][i] * middle[1] +
                                 columns[2][i] * middle[2]);
    memcpy(box->axes, columns, sizeof box->axes);
}

void cullis_orient_box(oriented_box *box, const scene_world *world, uint32_t index, const vec3 *scene_eye)
{
    const scene_object *object = object_at(world, index);
    const vec3 eye = in_region(world, object_trait(world, index, TRAIT_REGION), *scene_eye);
    const affine *transform = &object->transform;
    double volume = affine_determinant(transform), least = MIN_VOLUME * MIN_VOLUME;
    for (int i = 0; i < 3; i++)
        least *= dot3(load3(transform->columns[i]), load3(transform->columns[i]));
    if (volume * volume > least) {
        place_box(box, transform, object_bounds(world, index), &eye);
    } else {
        const affine identity = affine_from_matrix(NULL);
        const cullis_box bounds = object_region_box(world, object);
        place_box(box, &identity, &bounds, &eye);
    }
}

/* In perspective, how many times farther off than the near plane a proxy can be and still be pulled through it. */
static double near_stretch(const lens *camera)
{
    const double *plane = camera->near_plane; /* along a ray, depth tends to plane . (x, y, 1) */
    double horizon = plane[2] - (fabs(plane[0]) * camera->width + fabs(plane[1]) * camera->height) / 2;
    if (camera->orthographic || camera->depth_bias == 0)
        return 1;
    return horizon > camera->depth_bias ? horizon / (horizon - camera->depth_bias) : INFINITY;
}

proxy_lens cullis_proxy_lens(const lens *camera, double eye_distance)
{
    vec3 steps[3];
    invert3(camera->rows, steps);
    /* The bias brings proxies to the near plane early. In perspective the lens's own slack covers our part of it. */
    double early = camera->orthographic ? 2 * DEPTH_BIAS + camera->depth_bias : 0, stretch = near_stretch(camera);
    double near_reach = camera->near_radius * stretch + 2 * early * length3(steps[2]);
    return (proxy_lens){.camera = camera,
                        .forward = steps[2],
                        .pixel = MAX(length3(steps[0]), length3(steps[1])),
                        .rounding = eye_distance * RELATIVE_ROUNDING,
                        .near_depth = camera->near_max * stretch + early,
                        .near_reach = camera->open_near ? INFINITY : near_reach};
}

double cullis_box_pixels(const proxy_lens *view, const oriented_box *box)
{
    double sides[3], distance = view->camera->orthographic ? 1 : length3(load3(box->centre));
    for (int i = 0; i < 3; i++)
        sides[i] = 2 * length3(load3(box->axes[i])) * box->half[i];
    /* The mean shadow of a convex body is a quarter of its surface. */
    double shadow = (sides[0] * sides[1] + sides[1] * sides[2] + sides[2] * sides[0]) / 2;
    return shadow / (view->pixel * distance * view->pixel * distance + DBL_MIN);
}

static inline double sum_of_sizes(vec3 a)
{
    return fabs(a.v[0]) + fabs(a.v[1]) + fabs(a.v[2]);
}

bool cullis_make_proxy(const proxy_lens *view, const oriented_box *box, cullis_proxy *proxy)
{
    const lens *camera = view->camera;
    const vec3 centre = load3(box->centre), axes[3] = {load3(box->axes[0]), load3(box->axes[1]), load3(box->axes[2])};
    double depth = dot3(camera->rows[2], centre), far_depth = depth, size = sum_of_sizes(centre), depth_rates[3];
    for (int i = 0; i < 3; i++) {
        depth_rates[i] = fabs(dot3(camera->rows[2], axes[i]));
        far_depth += depth_rates[i] * box->half[i];
        size += sum_of_sizes(axes[i]) * box->half[i];
    }
    double growth = (GROWTH + DIAGONAL * camera->margin) * view->pixel * (camera->orthographic ? 1 : fabs(far_depth));
    growth += view->rounding + size * RELATIVE_ROUNDING;
    if (!(size + growth < WORLD_LIMIT))
        return false;

    vec3 duals[3], corner = centre;
    invert3(axes, duals); /* duals[i] . axes[j] is 1 where i is j, and 0 elsewhere */
    bool beside_near = false;
    for (int i = 0; i < 3; i++) {
        double per_unit = length3(duals[i]), half = box->half[i] + growth * per_unit, offset = dot3(duals[i], centre);
        beside_near |= fabs(offset) - half > view->near_reach * per_unit;
        depth -= depth_rates[i] * half;
        vec3 away = scale3(axes[i], copysign(half, camera->orthographic ? dot3(duals[i], view->forward) : offset));
        corner = sub3(corner, away);
        for (int axis = 0; axis < 3; axis++)
            proxy->edges[i][axis] = (float)(2 * away.v[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        proxy->corner[axis] = (float)corner.v[axis];
    return beside_near || depth > view->near_depth;
}

void cullis_clip_from_proxy(const lens *camera, float matrix[16])
{
    double bias = (DEPTH_BIAS + camera->depth_bias) * (camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? 2 : 1);
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++)
            matrix[4 * column + row] = (float)camera->clip[row][column];
        matrix[4 * column + 2] =
            (float)(camera->clip[2][column] + (camera->reversed_z ? bias : -bias) * camera->clip[3][column]);
    }
}

enum { MOST_CORNERS = 16 }; /* of a face, once cut by the viewport's sides */

/* Keeps the part of a polygon in clip-space x, y and w where w is at least `sign` times that axis. */
static uint32_t cut_polygon(vec3 corners[MOST_CORNERS], uint32_t count, int axis, double sign)
{
    vec3 whole[MOST_CORNERS];
    memcpy(whole, corners, count * sizeof *corners);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
        const vec3 from = whole[i], to = whole[(i + 1) % count];
        double start = from.v[2] - sign * from.v[axis], end = to.v[2] - sign * to.v[axis];
        if (start > 0)
            corners[kept++] = from;
        if ((start > 0) != (end > 0))
            corners[kept++] = add3(from, scale3(sub3(to, from), start / (start - end)));
    }
    return kept;
}

static vec3 to_clip(const lens *camera, const float vector[3], double w)
{
    vec3 clip;
    for (int i = 0; i < 3; i++) {
        const double *row = camera->clip[i == 2 ? 3 : i];
        clip.v[i] = row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] + row[3] * w;
    }
    return clip;
}

double cullis_proxy_pixels(const lens *camera, const cullis_proxy *proxy)
{
    const vec3 corner = to_clip(camera, proxy->corner, 1);
    double pixels = 0;
    for (int face = 0; face < 3; face++) {
        const vec3 u = to_clip(camera, proxy->edges[face], 0), v = to_clip(camera, proxy->edges[(face + 1) % 3], 0);
        vec3 corners[MOST_CORNERS] = {corner, add3(corner, u), add3(corner, add3(u, v)), add3(corner, v)};
        uint32_t count = 4;
        for (int side = 0; side < 4; side++)
            count = cut_polygon(corners, count, side / 2, side % 2 ? 1 : -1);
        double twice_area = 0;
        for (uint32_t i = 0; i < count; i++) {
            const vec3 from = corners[i], to = corners[(i + 1) % count];
            twice_area += cross3(from, to).v[2] / MAX(from.v[2] * to.v[2], DBL_MIN);
        }
        pixels += MIN(fabs(twice_area) / 8, 1) * camera->width * camera->height;
    }
    return pixels;
}
