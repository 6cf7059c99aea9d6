/* What the user can do, other than turning a dial. `step` is 1, or -1 with Shift. */
#ifndef DEMO_ACTIONS_H
#define DEMO_ACTIONS_H

#include "demo/demo.h"

void action_tour(demo *self, int step);
void action_walk(demo *self, int step);
void action_teleport(demo *self, int step);
void action_next_scene(demo *self, int step);
void action_dig(demo *self, int step);
void action_build(demo *self, int step);
void action_clusters(demo *self, int step);
void action_freeze(demo *self, int step);
void action_record(demo *self, int step);
void action_screenshot(demo *self, int step);

void action_method(demo *self, cullis_method method);

/* A model or a block file replaces the scene, and a .txt file its tour. */
void action_open_file(demo *self, const char *file);

/* Picks the first object under a pixel, counted from the top left. If one of those is picked already, the next. */
void action_pick(demo *self, const target *screen, double x, double y);

/* Once all is drawn: saves the screenshot that was asked for, if any, and prints the panel's figures. */
void action_finish_frame(demo *self, const target *screen);

#endif
