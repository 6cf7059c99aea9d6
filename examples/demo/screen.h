/* Lays out all that goes over the picture: the panel, the keys, the map, legends, the picked object and notices. */
#ifndef DEMO_SCREEN_H
#define DEMO_SCREEN_H

#include "demo/demo.h"

/* `screen` is bound, and holds the last frame. Things shrink from `pixels_a_point` to fit a small screen. */
void screen_draw(const demo *self, const target *screen, float pixels_a_point);

#endif
