#include "demo/outside.h"

#include <cglm/cglm.h>
#include <string.h>

#include "demo/camera.h"

/* The near plane moves out by this share of the distance flown, which keeps the depth buffer precise. */
static const double NEAR_SHARE = 0.004;

/* In ranges: how far the map's middle is ahead of the eye, and how far it reaches above and below. */
static const float MAP_AHEAD = 0.42f, MAP_DEPTH = 4;

cullis_camera outside_camera(camera_shot shot, const camera_shot *frozen, uint32_t width, uint32_t height)
{
    double flown =
        hypot(hypot(shot.eye[0] - frozen->eye[0], shot.eye[2] - frozen->eye[2]), shot.eye[1] - frozen->eye[1]);
    shot.near_plane += (float)(NEAR_SHARE * flown);
    shot.far_plane += (float)flown;
    return shot_camera(&shot, width, height);
}

bool is_above_cut(const cullis_camera *camera, double cut_height, float metre)
{
    return camera->origin[1] > cut_height + metre;
}

/* Clip-space z + w becomes the depth under the plane. Since that is at most the distance from the eye, which is at most
 * `widest` times w, nothing is then beyond the far plane. */
cullis_camera cut_camera(cullis_camera camera, double cut_height)
{
    float *matrix = camera.projection;
    const float widest = glm_vec3_norm((vec3){1 / matrix[0], 1 / matrix[5], 1});
    const vec4 under = {-camera.view[4], -camera.view[5], -camera.view[6], (float)(cut_height - camera.origin[1])};
    for (int column = 0; column < 4; column++)
        matrix[4 * column + 2] = 2 * under[column] / widest - matrix[4 * column + 3];
    return camera;
}

cullis_camera map_camera(const camera_shot *shot, float range, double cut_height, uint32_t side)
{
    const double *eye = shot->eye;
    const float yaw = shot_yaw(shot), ahead = MAP_AHEAD * range;
    vec3 heading = {-sinf(yaw), 0, -cosf(yaw)};
    cullis_camera camera = {.origin = {eye[0] + ahead * heading[0], eye[1], eye[2] + ahead * heading[2]},
                            .width = side,
                            .height = side,
                            .depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE};
    float top = (float)fmin(cut_height - eye[1], MAP_DEPTH * range);
    mat4 projection;
    glm_ortho(-range, range, -range, range, -top, MAP_DEPTH * range, projection);
    memcpy(camera.projection, projection, sizeof projection);
    cullis_camera_look(&camera, GLM_VEC3_ZERO, (vec3){0, -1, 0}, heading);
    return camera;
}
