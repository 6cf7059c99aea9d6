#include "level/noise.h"

#include <cglm/cglm.h>

#include "common/random.h"

float lattice(uint32_t seed, int x, int z)
{
    uint32_t mixed = ((uint32_t)x * 0x9e3779b1u ^ (uint32_t)z * 0x85ebca6bu) + seed * 0x27d4eb2fu;
    dice random = {(uint64_t)(mixed ^ mixed >> 15) * 0x2545f4914f6cdd1du};
    return roll_between(&random, 0, 1);
}

float noise(uint32_t seed, float x, float z)
{
    int column = (int)floorf(x), row = (int)floorf(z);
    float across = glm_smoothstep(0, 1, x - (float)column), along = glm_smoothstep(0, 1, z - (float)row);
    return glm_lerp(glm_lerp(lattice(seed, column, row), lattice(seed, column + 1, row), across),
                    glm_lerp(lattice(seed, column, row + 1), lattice(seed, column + 1, row + 1), across), along);
}
