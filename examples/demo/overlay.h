/* Text and flat shapes over the picture. Places are in points from the top left corner, and colours are 0xRRGGBBAA. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "common/problem.h"
#include "gl/target.h"

typedef struct overlay overlay;

typedef struct rectangle {
    float x, y, width, height;
} rectangle;

typedef enum text_style { TEXT_LEFT, TEXT_RIGHT, TEXT_TITLE } text_style;

#define LINE_HEIGHT 17.0f
#define PADDING 10.0f
#define INK 0xf2f4f7ffu
#define FAINT_INK 0xa9b3c1ffu
#define ACCENT_INK 0xffd666ffu
#define STATE_INK 0x8fd3ffffu
#define PAPER 0x11161edcu
#define RULING 0xffffff1cu

/* Null on failure. */
overlay *overlay_create(problem *why);
/* Null is allowed. */
void overlay_destroy(overlay *self);

/* `screen` must be bound until overlay_end. `scale` is in pixels a point. Returns the screen in points. */
rectangle overlay_begin(overlay *self, const target *screen, float scale);
void overlay_end(overlay *self);

void overlay_fill(overlay *self, rectangle area, uint32_t colour);

/* Copies the colour of a target, less what does not fit at its top and bottom. */
void overlay_copy(overlay *self, rectangle area, const target *from);

/* One line of ASCII, with its top at `y`. */
void overlay_text(overlay *self, float x, float y, text_style style, uint32_t colour, const char *text);
/* Of its longest line. */
float overlay_text_width(const overlay *self, const char *text);

/* Breaks the text into lines of the area's width, and returns their height. With a colour of 0 it only measures. */
float overlay_paragraph(overlay *self, rectangle area, uint32_t colour, const char *text);

#endif
