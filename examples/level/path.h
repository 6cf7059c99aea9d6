/* Camera paths: one shot a frame. */
#ifndef EXAMPLES_PATH_H
#define EXAMPLES_PATH_H

#include <cullis/camera.h>

#include "common/problem.h"
#include "level/level.h"

#define PATH_MAX_FRAMES 1000000

enum { PATH_FRAMES_PER_SECOND = 30 }; /* of the generated levels and their tours */

typedef struct camera_shot {
    double eye[3];
    float forward[3], up[3];
    float fov_y_degrees, near_plane, far_plane;
    bool cut;
} camera_shot;

/* A zeroed path is empty. */
typedef struct camera_path {
    camera_shot *shots;
    uint32_t count;
} camera_path;

typedef struct path_pose {
    float x, y, z, yaw_degrees, pitch_degrees;
} path_pose;

/* A steady move, which stops one frame short of `to`. */
typedef struct path_leg {
    path_pose from, to;
    int frames;
    bool cut; /* before it */
} path_leg;

void path_add(camera_path *path, camera_shot shot);
void path_add_legs(camera_path *path, const path_leg *legs, size_t count, float near_plane, float far_plane);
void path_free(camera_path *path);

/* Reads the format of docs/replay.md. `path` must be empty, and stays so on failure. */
bool path_read(const char *file, camera_path *path, problem *why);
bool path_write(const char *file, const camera_path *path, problem *why);

/* Makes up a path for a level with y up: an orbit, walks among its objects and a fast turn. */
void path_explore(const level *world, camera_path *path);

/* Points the shot `yaw` radians to the left of -z and `pitch` radians above the horizon. */
void shot_aim(camera_shot *shot, float yaw, float pitch);

/* A camera for GL that draws relative to the eye. */
cullis_camera shot_camera(const camera_shot *shot, uint32_t width, uint32_t height);

#endif
