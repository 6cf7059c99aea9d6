#include "method/shadow.h"

#define LOOKUP_TEXELS 2.0 /* from a point to the texels that a bilinear look-up reads there, and some for rounding */

/* The hull is bounded by the frustum's planes that have the light inside, and by the planes through the light and an
 * edge. Those are the blends of one plane of each kind that are 0 at the light. */
void cullis_shadow_volume(seen_volume *volume, const lens *light, const lens *viewer)
{
    vec3 steps[3];
    invert3(light->rows, steps);
    double texel = (length3(steps[0]) + length3(steps[1])) * (light->orthographic ? 1 : light->far_max);
    const vec3 shift = sub3(light->eye, viewer->eye);
    double slack = (LOOKUP_TEXELS + light->margin) * texel + length3(shift) * 0x1p-20;
    begin_volume(volume);
    if (!(slack < WORLD_LIMIT))
        return;

    vec3 normals[6];
    double offsets[6], at_light[6];
    for (int i = 0; i < 6; i++) {
        normals[i] = load3(viewer->planes[i]);
        offsets[i] = MIN(viewer->planes[i][3] + dot3(normals[i], shift) + slack, 4 * WORLD_LIMIT);
        at_light[i] = light->orthographic ? -dot3(normals[i], steps[2]) : offsets[i];
        if (at_light[i] >= 0)
            add_plane(volume, normals[i], offsets[i], 0);
    }
    for (int in = 0; in < 6; in++) {
        for (int out = 0; at_light[in] >= 0 && out < 6; out++) {
            if (at_light[out] >= 0 || in / 2 == out / 2) /* opposite sides share no edge */
                continue;
            double share = at_light[in] / (at_light[in] - at_light[out]);
            if (volume->plane_count < MOST_VOLUME_PLANES)
                add_plane(volume, add3(scale3(normals[out], share), scale3(normals[in], 1 - share)),
                          offsets[out] * share + offsets[in] * (1 - share), 0);
        }
    }
}
