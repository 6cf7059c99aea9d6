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

typedef struct plane_depths {
    double at_near, at_far;
} plane_depths;

static plane_depths depths_of(const cullis_camera *camera)
{
    double low = camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? -1 : 0;
    return camera->reversed_z ? (plane_depths){1, low} : (plane_depths){low, 1};
}

static void start_projection(cullis_camera *camera, double scale_y)
{
    memset(camera->projection, 0, sizeof camera->projection);
    camera->projection[0] = (float)(scale_y * camera->height / camera->width);
    camera->projection[5] = (float)scale_y;
}

void cullis_camera_perspective(cullis_camera *camera, float fov_y_radians, float near_plane, float far_plane)
{
    IN_DEFAULT_MODE_VOID(cullis_camera_perspective(camera, fov_y_radians, near_plane, far_plane));
    if (!camera)
        return;
    /* Depth is offset + slope / distance. */
    const plane_depths depths = depths_of(camera);
    double slope = (depths.at_near - depths.at_far) / (1.0 / near_plane - 1.0 / far_plane);
    double offset = depths.at_far - slope / far_plane;
    /* An angle in degrees would otherwise give some other lens, and no complaint. */
    bool is_radians = fov_y_radians > 0 && fov_y_radians < acos(-1);
    start_projection(camera, is_radians ? 1 / tan(fov_y_radians / 2.0) : NAN);
    camera->projection[10] = (float)-offset;
    camera->projection[11] = -1;
    camera->projection[14] = (float)slope;
}

void cullis_camera_orthographic(cullis_camera *camera, float span_y, float near_plane, float far_plane)
{
    IN_DEFAULT_MODE_VOID(cullis_camera_orthographic(camera, span_y, near_plane, far_plane));
    if (!camera)
        return;
    const plane_depths depths = depths_of(camera);
    double slope = (depths.at_far - depths.at_near) / ((double)far_plane - near_plane);
    start_projection(camera, 2.0 / span_y);
    camera->projection[10] = (float)-slope;
    camera->projection[14] = (float)(depths.at_near - slope * near_plane);
    camera->projection[15] = 1;
}

void cullis_camera_from_doubles(cullis_camera *camera, const double view[16], const double projection[16])
{
    IN_DEFAULT_MODE_VOID(cullis_camera_from_doubles(camera, view, projection));
    if (!camera)
        return;
    memset(camera->view, 0, sizeof camera->view);
    if (!view || !projection)
        return;
    vec3 rows[3], inverse[3], eye = {{0}};
    for (int i = 0; i < 16; i++) {
        camera->view[i] = i < 12 || i == 15 ? (float)view[i] : 0;
        camera->projection[i] = (float)projection[i];
    }
    for (int i = 0; i < 3; i++)
        rows[i] = (vec3){{view[i], view[4 + i], view[8 + i]}};
    invert3(rows, inverse);
    for (int i = 0; i < 3; i++)
        eye = sub3(eye, scale3(inverse[i], view[12 + i]));
    memcpy(camera->origin, eye.v, sizeof camera->origin);
}
