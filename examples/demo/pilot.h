/* The window's camera: it follows the tour until the user takes over. */
#ifndef DEMO_PILOT_H
#define DEMO_PILOT_H

#include "common/random.h"
#include "level/path.h"

typedef struct pilot {
    camera_shot shot;
    double time; /* in frames of the tour; it drives the traffic too */
    bool touring;
    dice random;
} pilot;

typedef struct pilot_input {
    float right, up, forward; /* metres */
    float yaw, pitch;         /* radians to the left and upwards */
} pilot_input;

/* Lets `seconds` pass. Any input ends the tour. */
void pilot_advance(pilot *self, const camera_path *tour, double seconds, pilot_input input);

/* Jumps to a street corner somewhere in a city of that many blocks. */
void pilot_jump_to_corner(pilot *self, uint32_t blocks);

/* Jumps to any shot of the tour, and stays there. */
void pilot_jump_into_tour(pilot *self, const camera_path *tour);

#endif
