/* Camera paths: one shot a frame. */
#ifndef EXAMPLES_PATH_H
#define EXAMPLES_PATH_H

#include <cullis/camera.h>

#include "common/problem.h"
#include "level/level.h"

#define PATH_MAX_FRAMES 1000000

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

void path_add(camera_path *path, camera_shot shot);
void path_free(camera_path *path);

/* Reads the format of docs/replay.md. `path` must be empty, and stays so on failure. */
bool path_read(const char *file, camera_path *path, problem *why);

/* Makes up a path for a level with y up: an orbit, walks among its objects and a fast turn. */
void path_explore(const level *world, camera_path *path);

/* Points the shot `yaw` radians to the left of -z and `pitch` radians above the horizon. */
void shot_aim(camera_shot *shot, float yaw, float pitch);

/* A camera for GL that draws relative to the eye. */
cullis_camera shot_camera(const camera_shot *shot, uint32_t width, uint32_t height);

#endif
