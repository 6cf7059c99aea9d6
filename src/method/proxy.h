/* The box that the GPU draws to ask whether an object can be seen. */
#ifndef CULLIS_METHOD_PROXY_H
#define CULLIS_METHOD_PROXY_H

#include "base/lens.h"
#include "cullis/backend.h"
#include "scene/world.h"

/* centre + the sum of t[i] * axes[i], for |t[i]| <= half[i]. The centre is relative to the eye, and the axes are far
 * from singular even where the box is flat. */
typedef struct oriented_box {
    float centre[3], axes[3][3], half[3];
} oriented_box;

/* What proxies need to know of a camera. */
typedef struct proxy_lens {
    const lens *camera;
    vec3 forward;                  /* the direction of an orthographic camera's rays */
    double pixel;                  /* the size of a pixel at Z = 1 */
    double rounding;               /* how far the host's own arithmetic may move a vertex */
    double near_depth, near_reach; /* the near rectangle is within this Z, and this far of the eye */
} proxy_lens;

/* For an object that is not loose. */
void cullis_orient_box(oriented_box *box, const scene_world *world, uint32_t index, const vec3 *scene_eye);

/* How far the box reaches from its centre along `direction`, times the length of that. */
static inline double box_reach(const oriented_box *box, vec3 direction)
{
    double reach = 0;
    for (int i = 0; i < 3; i++)
        reach += fabs(dot3(direction, load3(box->axes[i]))) * box->half[i];
    return reach;
}

/* `eye_distance` is from the origin of the coordinates that the host draws in. Keeps `camera`. */
proxy_lens cullis_proxy_lens(const lens *camera, double eye_distance);

/* About how many pixels the box covers, whichever way it is turned. */
double cullis_box_pixels(const proxy_lens *view, const oriented_box *box);

/* False if no query can prove the box hidden. */
bool cullis_make_proxy(const proxy_lens *view, const oriented_box *box, cullis_proxy *proxy);

void cullis_clip_from_proxy(const lens *camera, float matrix[16]);

/* The area of its faces within the viewport. */
double cullis_proxy_pixels(const lens *camera, const cullis_proxy *proxy);

#endif
