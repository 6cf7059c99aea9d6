/* The user's camera: it follows the tour until the user takes over, and then flies or walks. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "common/random.h"
#include "demo/scenes.h"

typedef enum camera_gait { GAIT_TOUR, GAIT_FLY, GAIT_WALK, GAIT_GLIDE } camera_gait;

typedef struct demo_camera {
    camera_shot shot; /* its `cut` stays set until the caller has drawn it */
    camera_gait gait;
    uint32_t tour_index;
    float fall_speed;
    camera_shot glide_from, glide_to;
    float glided; /* from 0 to 1 */
    dice random;
} demo_camera;

typedef struct camera_input {
    float right, up, forward; /* from -1 to 1 */
    bool rush;
    float yaw, pitch; /* radians to the left and upwards */
} camera_input;

/* Lets `seconds` pass. The tour goes by the scene's time, and any input ends it. */
void camera_advance(demo_camera *camera, const demo_scene *scene, float seconds, camera_input input);

void camera_join_tour(demo_camera *camera, const demo_scene *scene);

/* Cuts to a shot, and stays there. */
void camera_jump(demo_camera *camera, camera_shot shot);

/* In the city, to a street corner. Elsewhere, to any shot of the tour. */
void camera_teleport(demo_camera *camera, const demo_scene *scene);

/* Glides back and up, to where `distance` of what lies ahead is in view. */
void camera_step_back(demo_camera *camera, float distance);

/* How much of what lies ahead is worth showing from outside. */
float shot_range(const camera_shot *shot, float metre);

/* Radians to the left of -z. */
float shot_yaw(const camera_shot *shot);

/* Through a point of the screen, from -1 to 1 rightwards and upwards. */
level_ray shot_ray(const camera_shot *shot, float aspect, float x, float y);

#endif
