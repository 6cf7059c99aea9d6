/* The scene that many cases of `hzb` start from. */
#ifndef CULLIS_TESTS_CONFORMANCE_CRATES_H
#define CULLIS_TESTS_CONFORMANCE_CRATES_H

#include "play.h"

enum { CRATES = 40, CRATES_WALL = 0, WALL_MESH = 0, CRATE_MESH = 1 };

extern const cullis_box crate;

/* Rows of CRATES from left to right, and a wall that hides the left half of each. */
void add_crates(uint32_t count, uint32_t cluster_size);

/* In the last frame. */
void assert_phases(uint32_t early, uint32_t late);

/* Adds one row, and checks the phases of four frames, in the third of which the wall goes to the other side. */
void play_both_phases(void);

#endif
