#include "cullis/camera.h"

#include <math.h>
#include <string.h>

#include "base/float_mode.h"
#include "base/maths.h"

static vec3 normalised(vec3 v)
{
    return scale3(v, 1 / length3(v));
}

void cullis_camera_look(cullis_camera *camera, const float eye[3], const float forward[3], const float up[3])
{
    IN_DEFAULT_MODE_VOID(cullis_camera_look(camera, eye, forward, up));
    if (!camera)
        return;
    memset(camera->view, 0, sizeof camera->view);
    if (!eye || !forward || !up)
        return;
    vec3 back = normalised(scale3(load3(forward), -1));
    vec3 right = normalised(cross3(load3(up), back));
    const vec3 rows[3] = {right, cross3(back, right), back};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            camera->view[4 * axis + row] = (float)rows[row].v[axis];
        camera->view[12 + row] = (float)-dot3(rows[row], load3(eye));
    }
    camera->view[15] = 1;
}

void cullis_camera_perspective(cullis_camera *camera, float fov_y_radians, float near_plane, float far_plane)
{
    IN_DEFAULT_MODE_VOID(cullis_camera_perspective(camera, fov_y_radians, near_plane, far_plane));
    if (!camera)
        return;
    double low = camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? -1 : 0;
    double at_near = camera->reversed_z ? 1 : low, at_far = camera->reversed_z ? low : 1;
    /* Depth is offset + slope / distance. */
    double slope = (at_near - at_far) / (1.0 / near_plane - 1.0 / far_plane), offset = at_far - slope / far_plane;
    double focal = 1 / tan(fov_y_radians / 2.0);
    memset(camera->projection, 0, sizeof camera->projection);
    camera->projection[0] = (float)(focal * camera->height / camera->width);
    camera->projection[5] = (float)focal;
    camera->projection[10] = (float)-offset;
    camera->projection[11] = -1;
    camera->projection[14] = (float)slope;
}
