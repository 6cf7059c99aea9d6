/* Text over the picture. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "gl/target.h"

typedef struct text_overlay {
    GLuint program, vertex_array, buffer;
    float (*quads)[4][4]; /* four corners each, as stb_easy_font writes them */
} text_overlay;

/* Destroy it whatever the result. */
bool overlay_create(text_overlay *overlay);
void overlay_destroy(text_overlay *overlay);

/* Writes lines of ASCII on a dark panel in the top left corner of `canvas`, which is bound. */
void overlay_draw(const text_overlay *overlay, const target *canvas, char *text);

#endif
