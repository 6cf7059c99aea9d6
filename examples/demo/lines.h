/* Gathers the lines of cullis/debug.h, and draws them. */
#ifndef DEMO_LINES_H
#define DEMO_LINES_H

#include <cullis/debug.h>
#include <glad/gl.h>

typedef struct line_list {
    GLuint program, vertex_array, buffer, texture;
    struct line_ends *lines;
    uint32_t count, most;
} line_list;

typedef struct line_style {
    float pixels;       /* wide */
    float hidden_share; /* how strongly it shows through what is in front of it, from 0 to 1 */
} line_style;

/* Destroy it whatever the result. */
bool lines_create(line_list *self);
void lines_destroy(line_list *self);

/* Both draw on the bound target, which is of the camera's size. `which` are cullis_lines. */
cullis_result lines_draw_debug(line_list *self, const cullis_frame *frame, uint32_t which, const cullis_camera *camera,
                               line_style style);
void lines_draw_box(line_list *self, const cullis_explanation *object, uint32_t colour, const cullis_camera *camera,
                    line_style style);

#endif
