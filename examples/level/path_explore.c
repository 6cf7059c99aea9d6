#include <cglm/cglm.h>

#include "common/random.h"
#include "level/path.h"

enum { SEGMENT_FRAMES = 100, WALKS = 4 };

static void add_orbit(camera_path *path, camera_shot shot, vec3 centre, float distance)
{
    for (int frame = 0; frame < SEGMENT_FRAMES; frame++) {
        shot.cut = frame == 0;
        shot_aim(&shot, GLM_PIf * (float)frame / SEGMENT_FRAMES, -0.35f);
        for (int axis = 0; axis < 3; axis++)
            shot.eye[axis] = centre[axis] - shot.forward[axis] * distance;
        path_add(path, shot);
    }
}

/* Goes `distance` from `start` towards `goal`, keeping its height and turning by `turn` radians. */
static void add_walk(camera_path *path, camera_shot shot, vec3 start, vec3 goal, float distance, float turn)
{
    float heading = atan2f(start[0] - goal[0], start[2] - goal[2]);
    for (int frame = 0; frame < SEGMENT_FRAMES; frame++) {
        float progress = (float)frame / SEGMENT_FRAMES;
        shot.cut = frame == 0;
        shot_aim(&shot, heading, 0);
        for (int axis = 0; axis < 3; axis++)
            shot.eye[axis] = start[axis] + shot.forward[axis] * distance * progress;
        shot_aim(&shot, heading + turn * progress, 0);
        path_add(path, shot);
    }
}

void path_explore(const level *world, camera_path *path)
{
    /* A sky box or a stray object should not decide where the camera goes. */
    cullis_box all = level_trimmed_bounds(world, 0), most = level_trimmed_bounds(world, 0.05f);
    float size = fmaxf(glm_vec3_distance(most.min, most.max), 1e-6f);
    camera_shot shot = {
        .fov_y_degrees = 60, .near_plane = size / 1000, .far_plane = glm_vec3_distance(all.min, all.max) + 2 * size};
    vec3 centre;
    glm_vec3_center(most.min, most.max, centre);
    add_orbit(path, shot, centre, 0.8f * size);

    dice random = {1};
    for (int walk = 0; walk <= WALKS; walk++) {
        vec3 start;
        for (int axis = 0; axis < 3; axis++)
            start[axis] =
                glm_lerp(most.min[axis], most.max[axis], roll_between(&random, 0.1f, axis == 1 ? 0.4f : 0.9f));
        if (walk < WALKS)
            add_walk(path, shot, start, centre, size / 10, walk % 2 ? 0.5f : -0.5f);
        else
            add_walk(path, shot, start, centre, 0, 4 * GLM_PIf);
    }
}
