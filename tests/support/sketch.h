/* Collects the lines of a debug view. */
#ifndef CULLIS_TESTS_SKETCH_H
#define CULLIS_TESTS_SKETCH_H

#include "cullis/debug.h"

typedef struct sketch {
    uint32_t count, others; /* lines of the colour, and of any other */
    cullis_box bounds;      /* around the first kind */
} sketch;

/* `origin` may be null. */
sketch sketch_of(const cullis_frame *frame, uint32_t lines, cullis_colour colour, const double *origin);

/* To a hundredth of a unit. */
void assert_bounds(sketch drawn, cullis_box expected);

#endif
