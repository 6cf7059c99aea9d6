/* A camera that wanders through the town. It also spins, jumps, changes its lens and is resized, and does not always
 * say that there was a cut. */
#ifndef CULLIS_TESTS_WORLDS_VISITOR_H
#define CULLIS_TESTS_WORLDS_VISITOR_H

#include "town.h"

enum { NARROWEST = 64, WIDEST = 2000 };

typedef struct visitor {
    camera_plan plan;
    double velocity[3], turn[3];
} visitor;

/* Aims the studio's camera. A zeroed visitor has just arrived. */
void visitor_step(uint32_t *dice, visitor *self);

#endif
