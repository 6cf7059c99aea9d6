/* Cameras in every convention that a host may have, built from a plain description. */
#ifndef CULLIS_TESTS_CAMERAS_H
#define CULLIS_TESTS_CAMERAS_H

#include "cullis/camera.h"

typedef enum convention {
    LEFT_HANDED = 1,
    MINUS_ONE_TO_ONE = 2,
    REVERSED_Z = 4,
    FLIPPED_Y = 8,
    CONVENTION_COUNT = 16 /* of their combinations */
} convention;

typedef struct camera_plan {
    double eye[3], forward[3], up[3]; /* the eye is relative to `origin` */
    double origin[3];
    uint32_t width, height;
    uint32_t conventions;
    bool orthographic, mirrored;
    double middle[2], half_size[2]; /* of the picture: at distance 1, or in units if orthographic */
    double near_plane, far_plane;
    double tilt[2]; /* makes the near plane oblique. From 1, some of the picture has none */
    cullis_faces faces;
    float samples[CULLIS_MAX_SAMPLES][2];
    uint32_t sample_count;
} camera_plan;

/* At the origin, looking down -z with a field 90 degrees wide, from 0.1 to 1000. */
camera_plan plain_camera(uint32_t width, uint32_t height);

/* Anything but multisampled. Most are small, since the reference is slow. */
camera_plan random_camera(uint32_t *dice);

void random_samples(uint32_t *dice, camera_plan *plan);

/* Turns to the left of -z. */
void turn_camera(camera_plan *plan, double degrees);

/* The camera borrows the plan's samples. */
cullis_camera make_camera(const camera_plan *plan);

/* The point that is at (x, y) in the picture, from -1 to 1, and `distance` ahead. Relative to the plan's origin. */
void camera_point(const camera_plan *plan, double x, double y, double distance, float point[3]);

/* A distance between two shares of the way from the near plane to the far one, or to where little is left to see.
 * A few are about the near plane, or behind the eye. */
double random_distance(uint32_t *dice, const camera_plan *plan, double from, double to);

/* How large something at `distance` is if it spans half of the picture's longer side. */
double picture_reach(const camera_plan *plan, double distance);

#endif
