/* Seeded value noise for the generated landscapes, from 0 to 1. */
#ifndef EXAMPLES_NOISE_H
#define EXAMPLES_NOISE_H

#include <stdint.h>

/* Unrelated from one point to the next. */
float lattice(uint32_t seed, int x, int z);

/* Smooth between the points of the lattice. */
float noise(uint32_t seed, float x, float z);

#endif
