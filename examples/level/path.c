#include "level/path.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void path_add(camera_path *path, camera_shot shot)
{
    path->shots = grow_array(path->shots, path->count, sizeof shot);
    path->shots[path->count++] = shot;
}

void path_add_legs(camera_path *path, const path_leg *legs, size_t count, float near_plane, float far_plane)
{
    for (const path_leg *leg = legs; leg < legs + count; leg++) {
        path_pose from = leg->from, to = leg->to;
        for (int frame = 0; frame < leg->frames; frame++) {
            float t = (float)frame / (float)leg->frames;
            camera_shot shot = {
                .eye = {glm_lerp(from.x, to.x, t), glm_lerp(from.y, to.y, t), glm_lerp(from.z, to.z, t)},
                .fov_y_degrees = 60,
                .near_plane = near_plane,
                .far_plane = far_plane,
                .cut = leg->cut && frame == 0,
            };
            shot_aim(&shot, glm_rad(glm_lerp(from.yaw_degrees, to.yaw_degrees, t)),
                     glm_rad(glm_lerp(from.pitch_degrees, to.pitch_degrees, t)));
            path_add(path, shot);
        }
    }
}

void path_free(camera_path *path)
{
    free(path->shots);
    *path = (camera_path){0};
}

void shot_aim(camera_shot *shot, float yaw, float pitch)
{
    glm_vec3_copy((vec3){-sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)}, shot->forward);
    glm_vec3_copy(GLM_YUP, shot->up);
}

cullis_camera shot_camera(const camera_shot *shot, uint32_t width, uint32_t height)
{
    cullis_camera camera = {
        .width = width, .height = height, .depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE, .cut = shot->cut};
    memcpy(camera.origin, shot->eye, sizeof camera.origin);
    cullis_camera_look(&camera, GLM_VEC3_ZERO, shot->forward, shot->up);
    cullis_camera_perspective(&camera, glm_rad(shot->fov_y_degrees), shot->near_plane, shot->far_plane);
    return camera;
}
