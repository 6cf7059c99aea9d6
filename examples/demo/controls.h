/* Which key does what, and the list of them on screen. */
#ifndef DEMO_CONTROLS_H
#define DEMO_CONTROLS_H

#include "demo/demo.h"

enum { KEY_ENTER = '\n' };

/* `key` is ASCII, with letters as capitals. False if it does nothing. */
bool controls_press(demo *self, int key, bool shift);

/* Carries out --keys and --click, while the scene's time stands still. */
bool controls_play(demo *self, const target *screen, problem *why);

/* In the top right corner, with the state of each. Returns the room that it took. */
rectangle controls_draw(const demo *self, rectangle screen);

void controls_print(void);

#endif
