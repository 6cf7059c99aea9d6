#include "demo/camera.h"

#include <cglm/cglm.h>
#include <string.h>

#include "level/city_meshes.h"

static const float STEEPEST = 1.5f, GLIDE_SECONDS = 1.2f, LOOKING_DOWN = 0.72f;

/* Metres and seconds. A step is high enough for a block. */
static const float FLY_SPEED = 12, WALK_SPEED = 4, FLY_RUSH = 8, WALK_RUSH = 3, GRAVITY = 20;
static const float EYE_HEIGHT = 1.7f, STEP_HEIGHT = 1.1f, BODY_RADIUS = 0.45f, DEEPEST_FALL = 1000;
static const float LONGEST_RANGE = 300, FARTHEST_RAY = 1e4f;

float shot_yaw(const camera_shot *shot)
{
    return atan2f(-shot->forward[0], -shot->forward[2]);
}

float shot_range(const camera_shot *shot, float metre)
{
    return fminf(shot->far_plane / 4, LONGEST_RANGE * metre);
}

static float shot_pitch(const camera_shot *shot)
{
    return atan2f(shot->forward[1], hypotf(shot->forward[0], shot->forward[2]));
}

level_ray shot_ray(const camera_shot *shot, float aspect, float x, float y)
{
    camera_shot axes = *shot;
    vec3 right;
    glm_vec3_normalize(axes.forward);
    glm_vec3_crossn(axes.forward, axes.up, right);
    glm_vec3_cross(right, axes.forward, axes.up);
    float half_height = tanf(glm_rad(shot->fov_y_degrees) / 2);
    level_ray ray = {.origin = {shot->eye[0], shot->eye[1], shot->eye[2]},
                     .reach = isfinite(shot->far_plane) ? 2 * shot->far_plane : FARTHEST_RAY};
    for (int axis = 0; axis < 3; axis++)
        ray.direction[axis] = axes.forward[axis] + half_height * (x * aspect * right[axis] + y * axes.up[axis]);
    glm_vec3_normalize(ray.direction);
    return ray;
}

static camera_shot blended(camera_shot from, camera_shot to, float share)
{
    glm_vec3_lerp(from.forward, to.forward, share, from.forward);
    glm_vec3_lerp(from.up, to.up, share, from.up);
    for (int axis = 0; axis < 3; axis++)
        from.eye[axis] += (to.eye[axis] - from.eye[axis]) * share;
    return from;
}

/* The screen may refresh faster than the tour's frames come, or pass over some of them. */
static void follow_tour(demo_camera *camera, const demo_scene *scene)
{
    const camera_path *tour = &scene->tour;
    uint32_t index = (uint32_t)fmod(scene->time, tour->count), next = (index + 1) % tour->count;
    bool cut = camera->shot.cut;
    while (camera->tour_index != index) {
        camera->tour_index = (camera->tour_index + 1) % tour->count;
        cut |= camera->tour_index == 0 || tour->shots[camera->tour_index].cut;
    }
    bool joins =
        next > 0 && !tour->shots[next].cut && glm_vec3_dot(tour->shots[index].forward, tour->shots[next].forward) > 0;
    camera->shot = blended(tour->shots[index], tour->shots[next], joins ? (float)fmod(scene->time, 1) : 0);
    camera->shot.cut = cut;
}

static void glide(demo_camera *camera, float seconds)
{
    camera->glided = fminf(camera->glided + seconds / GLIDE_SECONDS, 1);
    camera->shot = blended(camera->glide_from, camera->glide_to, glm_smoothstep(0, 1, camera->glided));
    if (camera->glided == 1)
        camera->gait = GAIT_FLY;
}

static void fly(camera_shot *shot, camera_input input, float distance)
{
    float yaw = shot_yaw(shot);
    const vec3 sideways = {cosf(yaw) * input.right, input.up, -sinf(yaw) * input.right};
    for (int axis = 0; axis < 3; axis++)
        shot->eye[axis] += distance * (shot->forward[axis] * input.forward + sideways[axis]);
}

/* Along one axis at a time, so that the walker slides along a wall. */
static void stride(camera_shot *shot, const demo_scene *scene, int axis, float distance)
{
    if (distance == 0)
        return;
    const float radius = BODY_RADIUS * scene->metre, sign = glm_signf(distance);
    level_ray ahead = {.origin = {shot->eye[0], shot->eye[1] + (STEP_HEIGHT - EYE_HEIGHT) * scene->metre, shot->eye[2]},
                       .reach = fabsf(distance) + radius};
    ahead.direction[axis] = sign;
    shot->eye[axis] += sign * fmaxf(scene_free_distance(scene, ahead) - radius, 0);
}

/* With no ground below, it hovers. */
static void fall(demo_camera *camera, const demo_scene *scene, float seconds)
{
    double *eye = camera->shot.eye;
    const level_ray down = {{eye[0], eye[1], eye[2]}, {0, -1, 0}, .reach = DEEPEST_FALL * scene->metre};
    float ground = scene_free_distance(scene, down), gap = ground - EYE_HEIGHT * scene->metre;
    camera->fall_speed = ground < down.reach ? camera->fall_speed + GRAVITY * scene->metre * seconds : 0;
    eye[1] -= fminf(camera->fall_speed * seconds, gap);
    if (camera->fall_speed * seconds >= gap)
        camera->fall_speed = 0;
}

static void walk(demo_camera *camera, const demo_scene *scene, camera_input input, float seconds)
{
    float yaw = shot_yaw(&camera->shot);
    float distance = WALK_SPEED * scene->metre * seconds * (input.rush ? WALK_RUSH : 1);
    stride(&camera->shot, scene, 0, distance * (cosf(yaw) * input.right - sinf(yaw) * input.forward));
    stride(&camera->shot, scene, 2, -distance * (sinf(yaw) * input.right + cosf(yaw) * input.forward));
    fall(camera, scene, seconds);
}

void camera_advance(demo_camera *camera, const demo_scene *scene, float seconds, camera_input input)
{
    camera_shot *shot = &camera->shot;
    if (input.right != 0 || input.up != 0 || input.forward != 0 || input.yaw != 0 || input.pitch != 0) {
        shot_aim(shot, shot_yaw(shot) + input.yaw, glm_clamp(shot_pitch(shot) + input.pitch, -STEEPEST, STEEPEST));
        if (camera->gait != GAIT_WALK || input.up != 0)
            camera->gait = GAIT_FLY;
    }
    if (camera->gait == GAIT_TOUR)
        follow_tour(camera, scene);
    else if (camera->gait == GAIT_GLIDE)
        glide(camera, seconds);
    else if (camera->gait == GAIT_WALK)
        walk(camera, scene, input, seconds);
    else
        fly(shot, input, FLY_SPEED * scene->metre * seconds * (input.rush ? FLY_RUSH : 1));
}

void camera_join_tour(demo_camera *camera, const demo_scene *scene)
{
    camera->gait = GAIT_TOUR;
    camera->tour_index = 0;
    camera->shot.cut = true;
    follow_tour(camera, scene);
}

void camera_jump(demo_camera *camera, camera_shot shot)
{
    camera->shot = shot;
    camera->shot.cut = true;
    camera->fall_speed = 0;
    if (camera->gait != GAIT_WALK)
        camera->gait = GAIT_FLY;
}

void camera_teleport(demo_camera *camera, const demo_scene *scene)
{
    camera_shot shot = scene->tour.shots[roll(&camera->random, scene->tour.count)];
    if (strcmp(scene->options.name, "city") == 0) {
        /* Inner crossings only, where there is a block on every side. */
        uint32_t blocks = scene->options.blocks;
        int first = 1 - (int)(blocks / 2);
        for (int axis = 0; axis < 3; axis += 2)
            shot.eye[axis] =
                CITY_PITCH * (float)(first + (int)roll(&camera->random, blocks - 1)) + CITY_ROAD_WIDTH / 2 + 2;
        shot.eye[1] = EYE_HEIGHT;
        shot_aim(&shot, GLM_PI_2f * (float)roll(&camera->random, 4) + 0.2f, 0.1f);
    }
    camera_jump(camera, shot);
}

void camera_step_back(demo_camera *camera, float distance)
{
    camera_shot *from = &camera->glide_from, *to = &camera->glide_to;
    *from = camera->shot;
    from->cut = false;
    from->far_plane = fmaxf(from->far_plane, 8 * distance);
    *to = *from;
    float yaw = shot_yaw(from);
    shot_aim(to, yaw, -LOOKING_DOWN);
    to->eye[0] += 0.2f * distance * sinf(yaw);
    to->eye[1] += 0.55f * distance;
    to->eye[2] += 0.2f * distance * cosf(yaw);
    camera->glided = 0;
    camera->gait = GAIT_GLIDE;
}
