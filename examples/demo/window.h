/* The window: its events, and the loop that draws frames. */
#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include "demo/options.h"

typedef struct GLFWwindow GLFWwindow;

/* Null if there is no display, or none with GL 3.3. */
GLFWwindow *window_open(const demo_options *options, problem *why);

/* Runs until the user closes it. */
bool window_run(GLFWwindow *window, const demo_options *options, problem *why);

#endif
