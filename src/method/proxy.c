/* A ray that starts outside a box enters it through a face that is turned to the eye, so those three faces cover
 * every sample that the object can, and no farther away. That holds unless the near rectangle, where rays start,
 * touches the box. */
#include "method/proxy.h"

/* In pixels. Enough that a box smaller than one always covers a sample, and that no rounding of edges matters. */
#define GROWTH 1.125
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

proxy_lens cullis_proxy_lens(const lens *camera, double eye_distance)
{
    vec3 steps[3];
    invert3(camera->rows, steps);
    /* The bias brings proxies to the near plane early. In perspective the lens's own slack covers that. */
    double early = camera->orthographic ? 2 * DEPTH_BIAS : 0;
    return (proxy_lens){.camera = camera,
                        .forward = steps[2],
                        .pixel = MAX(length3(steps[0]), length3(steps[1])),
                        .rounding = eye_distance * RELATIVE_ROUNDING,
                        .near_depth = camera->near_max + early,
                        .near_reach = camera->near_radius + 2 * early * length3(steps[2])};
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
    double growth = GROWTH * view->pixel * (camera->orthographic ? 1 : fabs(far_depth));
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
    double bias = camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? 2 * DEPTH_BIAS : DEPTH_BIAS;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++)
            matrix[4 * column + row] = (float)camera->clip[row][column];
        matrix[4 * column + 2] =
            (float)(camera->clip[2][column] + (camera->reversed_z ? bias : -bias) * camera->clip[3][column]);
    }
}
