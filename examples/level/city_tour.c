#include <cglm/cglm.h>

#include "common/memory.h"
#include "level/city.h"

enum { LEG_FRAMES = 2 * CITY_FRAMES_PER_SECOND };

typedef struct pose {
    float x, y, z, yaw_degrees, pitch_degrees;
} pose;

/* Each leg starts with a cut. */
static const struct {
    pose from, to;
} LEGS[] = {
    {{0.2f, 2.3f, -7.5f, -9, 10}, {0, 1.8f, -16, 8, 4}},       /* from the central crossing into a street */
    {{-72, 1.5f, 0, -90, 1}, {-12, 1.5f, 0, -84, 1}},          /* fast down the middle of the road */
    {{71, 1.7f, 4.4f, 20, 6}, {55, 1.7f, 4.4f, -20, 6}},       /* a tram passes an arm's length away */
    {{9.5f, 1.8f, 9.5f, 0, 3}, {9.5f, 1.8f, 9.5f, 720, 3}},    /* a fast turn, 360 degrees a second */
    {{-9.6f, 1.8f, 62, -10, 0}, {-9.6f, 1.8f, 42, -60, 40}},   /* along the pavement, looking up */
    {{-24, 1.8f, -9.6f, -80, 2}, {-8.5f, 1.8f, -9.6f, 10, 2}}, /* round a corner, which uncovers a street */
};

void city_tour(camera_path *path)
{
    for (size_t leg = 0; leg < COUNT_OF(LEGS); leg++) {
        pose from = LEGS[leg].from, to = LEGS[leg].to;
        for (int frame = 0; frame < LEG_FRAMES; frame++) {
            float t = (float)frame / LEG_FRAMES;
            camera_shot shot = {
                .eye = {glm_lerp(from.x, to.x, t), glm_lerp(from.y, to.y, t), glm_lerp(from.z, to.z, t)},
                .fov_y_degrees = 60,
                .near_plane = 0.25f,
                .far_plane = 1200,
                .cut = frame == 0,
            };
            shot_aim(&shot, glm_rad(glm_lerp(from.yaw_degrees, to.yaw_degrees, t)),
                     glm_rad(glm_lerp(from.pitch_degrees, to.pitch_degrees, t)));
            path_add(path, shot);
        }
    }
}
