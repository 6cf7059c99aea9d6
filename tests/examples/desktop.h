/* An X server of the suite's own, and a user who works one program on it. The suite stands in for a window manager. */
#ifndef CULLIS_TESTS_DESKTOP_H
#define CULLIS_TESTS_DESKTOP_H

#include <stdbool.h>

#include "scratch.h"

/* A group's set-up and tear-down, with those of scratch.h. */
int desktop_start(void **state);
int desktop_stop(void **state);

/* For the programs that start from now on. 96 is the usual. */
void desktop_set_dpi(int dpi);

/* Its window is the one that has the keyboard once it has printed `ready`. */
void desktop_launch(const char *program, const char *arguments, const char *ready);
/* Waits for it to end, and returns its exit status. */
int desktop_wait(void);
/* A test's tear-down: ends the program if it still runs. */
int desktop_kill(void **state);

/* Reads the program's lines until one starts with `start`, and returns the rest of that line. It lasts until the next
 * call. */
const char *await_line(const char *start);

/* Has xdotool do something, such as "mousemove 3 4 click 1". */
void user_does(const char *commands);
/* Presses a key, by its X name, and returns the rest of the next line, which must start with `answer`. */
const char *user_presses(const char *key, const char *answer);
/* A file of the working directory. */
void user_drops(const char *file);
void user_resizes(int width, int height);
void user_minimises(bool minimised);

#endif
