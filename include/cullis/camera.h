/* A camera is the matrices the host draws with, and the few facts that matrices do not tell. */
#ifndef CULLIS_CAMERA_H
#define CULLIS_CAMERA_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_VIEWPORT 16384 /* pixels a side */
#define CULLIS_MAX_SAMPLES 16
#define CULLIS_MAX_MARGIN 256 /* pixels */

/* The range of z / w that the graphics API keeps. */
typedef enum cullis_depth_range {
    CULLIS_DEPTH_ZERO_TO_ONE = 1, /* Vulkan, Direct3D, Metal, and GL with glClipControl */
    CULLIS_DEPTH_MINUS_ONE_TO_ONE /* GL */
} cullis_depth_range;

/* Which faces of single-sided meshes the host draws. Faces that are not drawn hide nothing. */
typedef enum cullis_faces { CULLIS_FACES_FRONT, CULLIS_FACES_BACK, CULLIS_FACES_BOTH } cullis_faces;

typedef struct cullis_camera {
    float view[16]; /* required: view space from (world - origin) */
    /* Required: clip space from view space. Perspective, off-axis, jittered or orthographic; either handedness;
     * y up or down; the far plane may be infinite. */
    float projection[16];
    double origin[3];               /* for hosts that draw relative to the eye, or to a moving origin */
    uint32_t width, height;         /* required: the viewport, in pixels */
    cullis_depth_range depth_range; /* required */
    bool reversed_z;                /* the near plane has the greater depth */
    bool cut;                       /* unrelated to the last camera. Saves work; the picture is right without it */
    cullis_faces faces;
    /* For a multisampled target: x and y of each sample in its pixel, from 0 to 1 in the directions that clip-space
     * x and y grow. An object is hidden only if it is hidden at all of them. Default: the pixel's centre. */
    const float *sample_positions;
    uint32_t sample_count;

    /* How many pixels past its bounds an object can show: for wide lines, points and outlines. In a shadow map, the
     * reach of the filter. */
    float margin;
    /* The most that the host's depth bias moves a surface by, or one past another, as a share of the depth range. */
    float depth_bias;
    bool open_near; /* orthographic only: depth is clamped, so what is before the near plane is drawn too */
    /* A mirror, or the exit of a teleporter, in (world - origin). The host draws only what is behind it and within its
     * outline. */
    cullis_polygon window;

    /* Only views use these two. The cameras that they point to must have none of their own, except that one that gets
     * a shadow may have two eyes. */

    /* The frame is for both, with the LODs of this one. `queries` and `hzb` see one depth buffer, so `software` takes
     * their place. */
    const struct cullis_camera *other_eye;
    /* This camera is a light's, and that one sees its shadows. Distances and sizes are that camera's, cells are
     * ignored, and an object is dropped if its shadow cannot fall into that frustum. */
    const struct cullis_camera *shadow_for;
} cullis_camera;

/* Fills in `view`, for a right-handed camera at `eye`. Vectors that are null, or a `forward` that is zero or along
 * `up`, give one that is refused. Any thread. */
void cullis_camera_look(cullis_camera *camera, const float eye[3], const float forward[3], const float up[3]);

/* Fills in `projection`, right-handed, to match the camera's size, depth range and `reversed_z`. `far_plane` may be
 * INFINITY. An angle that is not between 0 and pi gives one that is refused. Any thread. */
void cullis_camera_perspective(cullis_camera *camera, float fov_y_radians, float near_plane, float far_plane);

/* The same for a parallel view, such as the sun's, whose picture is `span_y` units high. Any thread. */
void cullis_camera_orthographic(cullis_camera *camera, float span_y, float near_plane, float far_plane);

/* Fills in `view`, `projection` and `origin` for a host whose matrices are doubles. The eye goes into `origin`, so no
 * precision is lost far from the world's. A null matrix gives a camera that is refused. Any thread. */
void cullis_camera_from_doubles(cullis_camera *camera, const double view[16], const double projection[16]);

#ifdef __cplusplus
}
#endif

#endif
