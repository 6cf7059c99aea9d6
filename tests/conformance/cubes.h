/* What the hard cases build their scenes from. */
#ifndef CULLIS_TESTS_CONFORMANCE_CUBES_H
#define CULLIS_TESTS_CONFORMANCE_CUBES_H

#include "play.h"

enum { SETTLE = 3, CUBE_TRIANGLES = 12 };

static const cullis_box cube = {{-1, -1, -1}, {1, 1, 1}};

static inline matrix placed(float x, float y, float z, float width, float height, float depth)
{
    return placed_at((float[]){x, y, z, width, height, depth});
}

static inline uint32_t add_cube(float x, float y, float z, float half)
{
    return studio_add(studio_add_box_mesh(cube, 0), placed(x, y, z, half, half, half));
}

static inline void look_from(double x, double y, double z, double degrees)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    memcpy(plan.eye, (double[]){x, y, z}, sizeof plan.eye);
    turn_camera(&plan, degrees);
    studio_aim(&plan);
}

static inline bool drawn(uint32_t object)
{
    return studio_triangles_of(object) > 0;
}

#endif
