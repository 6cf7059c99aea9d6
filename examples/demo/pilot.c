#include "demo/pilot.h"

#include <cglm/cglm.h>

#include "level/city_meshes.h"

static const float STEEPEST = 1.5f, EYE_HEIGHT = 1.8f;

/* Blends two shots, since the screen may refresh faster than the tour's frames come. */
static void follow(pilot *self, const camera_path *tour)
{
    uint32_t index = (uint32_t)fmod(self->time, tour->count);
    camera_shot next = tour->shots[(index + 1) % tour->count];
    float blend = next.cut ? 0 : (float)fmod(self->time, 1);
    self->shot = tour->shots[index];
    glm_vec3_lerp(self->shot.forward, next.forward, blend, self->shot.forward);
    glm_vec3_normalize(self->shot.forward);
    for (int axis = 0; axis < 3; axis++)
        self->shot.eye[axis] += (next.eye[axis] - self->shot.eye[axis]) * blend;
}

static void fly(camera_shot *shot, pilot_input input)
{
    float yaw = atan2f(-shot->forward[0], -shot->forward[2]) + input.yaw;
    shot_aim(shot, yaw, glm_clamp(asinf(shot->forward[1]) + input.pitch, -STEEPEST, STEEPEST));
    const vec3 sideways = {cosf(yaw) * input.right, input.up, -sinf(yaw) * input.right};
    for (int axis = 0; axis < 3; axis++)
        shot->eye[axis] += shot->forward[axis] * input.forward + sideways[axis];
}

void pilot_advance(pilot *self, const camera_path *tour, double seconds, pilot_input input)
{
    self->time += seconds * PATH_FRAMES_PER_SECOND;
    if (input.right != 0 || input.up != 0 || input.forward != 0 || input.yaw != 0 || input.pitch != 0)
        self->touring = false;
    if (self->touring)
        follow(self, tour);
    else
        fly(&self->shot, input);
}

void pilot_jump_into_tour(pilot *self, const camera_path *tour)
{
    self->shot = tour->shots[roll(&self->random, tour->count)];
    self->shot.cut = true;
    self->touring = false;
}

void pilot_jump_to_corner(pilot *self, uint32_t blocks)
{
    /* Inner crossings only, where there is a block on every side. */
    int first = 1 - (int)(blocks / 2);
    for (int axis = 0; axis < 3; axis += 2)
        self->shot.eye[axis] =
            CITY_PITCH * (float)(first + (int)roll(&self->random, blocks - 1)) + CITY_ROAD_WIDTH / 2 + 2;
    self->shot.eye[1] = EYE_HEIGHT;
    self->shot.cut = true;
    self->touring = false;
    shot_aim(&self->shot, GLM_PI_2f * (float)roll(&self->random, 4) + 0.2f, 0.1f);
}
