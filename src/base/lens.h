/* A camera, reduced to one form whatever the host's conventions.
 *
 * Lens space is linear in (point - eye). Z is depth: distance along the view axis, or for an orthographic camera
 * 0 at the near plane and 1 at the far one. X and Y are pixels from the viewport's centre, times Z in perspective. */
#ifndef CULLIS_BASE_LENS_H
#define CULLIS_BASE_LENS_H

#include "base/maths.h"
#include "cullis/camera.h"

typedef struct lens {
    vec3 eye;              /* in scene coordinates. If orthographic, the middle of the near plane */
    float eye_parts[2][3]; /* the nearest floats, and what is left over */
    vec3 rows[3];          /* X, Y and Z */
    bool orthographic, reversed_z;
    cullis_depth_range depth_range;
    double clip[4][4]; /* the host's clip space from (point - eye, 1), by rows */

    uint32_t width, height;
    double focal; /* the most pixels that one unit can span at Z = 1, in the middle of the viewport */
    double front; /* 1 or -1: the sign of the screen area of a face that is turned to the eye */
    cullis_faces faces;
    uint32_t sample_count;
    float samples[CULLIS_MAX_SAMPLES][2];

    float planes[6][4];      /* the frustum, a little wide: inside is plane . (point - eye, 1) >= 0. Near is first */
    float plane_sizes[6][3]; /* the absolute values of their normals */
    double near_plane[4];    /* the near one in lens space, a little narrow. It may be oblique */
    double near_min;         /* nothing with a smaller Z is drawn */
    double near_max;         /* nothing on screen with a greater Z is cut by the near plane. May be infinite */
    double near_radius;      /* from the eye to the farthest corner of the near plane. May be infinite */
    double far_max;          /* nothing with a greater Z is drawn. May be infinite */

    float margin, depth_bias; /* as the host gave them */
    float nearness_bias;      /* the most that the depth bias can change near_min / Z, or Z if orthographic */
    bool open_near;           /* planes[0] then holds everything. The other near_ fields are unchanged */
    bool has_window;
    double window_plane[4]; /* in lens space, a little far: what is drawn is on its positive side */
    /* Relative to the eye: the corners of the window, or else of the near plane. None if those are infinitely far. */
    float starts[CULLIS_MAX_CORNERS][3];
    uint32_t start_count;
} lens;

static inline void split_eye(vec3 eye, float parts[2][3])
{
    for (int axis = 0; axis < 3; axis++) {
        /* Volatile, because GCC 12's vectoriser drops a rounding to float that is widened again. */
        volatile float rounded = (float)eye.v[axis];
        parts[0][axis] = rounded;
        parts[1][axis] = (float)(eye.v[axis] - rounded);
    }
}

static inline void move_eye(lens *camera, vec3 eye)
{
    camera->eye = eye;
    split_eye(eye, camera->eye_parts);
}

static inline vec3 to_lens_space(const lens *camera, vec3 from_eye)
{
    return (vec3){{dot3(camera->rows[0], from_eye), dot3(camera->rows[1], from_eye), dot3(camera->rows[2], from_eye)}};
}

static inline vec3 lens_forward(const lens *camera)
{
    return scale3(camera->rows[2], 1 / length3(camera->rows[2]));
}

/* `eye` is the camera's, in the box's coordinates. */
static inline bool box_touches_frustum(const cullis_box *box, vec3 eye, const lens *camera)
{
    vec3 centre = sub3(box_centre(box), eye), half = box_half_size(box);
    double rounding = (length3(centre) + length3(half)) * 0x1p-20; /* of the planes */
    for (int i = 0; i < 6; i++)
        if (dot3(load3(camera->planes[i]), centre) + camera->planes[i][3] + dot3(load3(camera->plane_sizes[i]), half) <
            -rounding)
            return false;
    return true;
}

/* Checks the camera. `origin` is where the scene's coordinates start; null for 0. */
cullis_result cullis_lens_init(lens *out, const cullis_camera *camera, const double *origin, const cullis_hooks *hooks);

#endif
