#ifndef DEMO_OFF_SCREEN_H
#define DEMO_OFF_SCREEN_H

#include "demo/options.h"

/* Saves a picture of one frame, then plays the tour with each method and prints the figures. */
bool off_screen_run(const demo_options *options, problem *why);

#endif
