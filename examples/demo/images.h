/* The views that are made pixel by pixel: the depth buffers of cullis/debug.h, and the overdraw. */
#ifndef DEMO_IMAGES_H
#define DEMO_IMAGES_H

#include "demo/report.h"
#include "demo/settings.h"
#include "gl/target.h"

typedef struct image_maker {
    GLuint texture, framebuffer;
    float *distances;
    uint8_t *pixels;
    size_t pixel_count;
} image_maker;

enum { HOTTEST = 32 }; /* layers */

/* 0xRRGGBB, for so many layers of overdraw. */
uint32_t heat_colour(int layers);

void images_create(image_maker *self);
void images_destroy(image_maker *self);

/* Both fill `canvas`, which is of the size of the frame's camera, and write the report's caption. */

/* For a depth view. If the frame has no such depth yet, the caption says why and `shown` is false. */
cullis_result images_show_depth(image_maker *self, const cullis_frame *frame, const demo_settings *settings,
                                const target *canvas, frame_report *report, bool *shown);

/* The canvas's red holds the number of layers. */
void images_show_heat(image_maker *self, const target *canvas, frame_report *report);

#endif
