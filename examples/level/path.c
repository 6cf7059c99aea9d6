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
