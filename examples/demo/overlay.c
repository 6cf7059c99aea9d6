#include "demo/overlay.h"

#include <stb_easy_font.h>
#include <stdlib.h>

#include "common/memory.h"
#include "gl/program.h"
#include "render/renderer.h"

enum { MAX_QUADS = 8192, MARGIN = 5, LINES_A_DOT = 360 };

/* An instance is an upright rectangle, given by two opposite corners. The first is the panel. */
static const char VERTEX[] = "#version 330 core\n"
                             "layout(location = 0) in vec2 low;\n"
                             "layout(location = 1) in vec2 high;\n"
                             "uniform vec2 scale;\n"
                             "flat out vec4 ink;\n"
                             "void main() {\n"
                             "    vec2 corner = mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1));\n"
                             "    gl_Position = vec4(corner * scale + vec2(-1, 1), 0, 1);\n"
                             "    ink = gl_InstanceID == 0 ? vec4(0, 0, 0, 0.55) : vec4(1);\n"
                             "}\n";
static const char FRAGMENT[] = "#version 330 core\n"
                               "flat in vec4 ink;\n"
                               "out vec4 pixel;\n"
                               "void main() { pixel = ink; }\n";

bool overlay_create(text_overlay *overlay)
{
    *overlay = (text_overlay){.program = program_create(VERTEX, FRAGMENT),
                              .quads = allocate_array(MAX_QUADS, sizeof *overlay->quads)};
    glGenVertexArrays(1, &overlay->vertex_array);
    glGenBuffers(1, &overlay->buffer);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribPointer(i, 2, GL_FLOAT, GL_FALSE, sizeof *overlay->quads,
                              buffer_offset(i * 2 * sizeof **overlay->quads));
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
    return overlay->program != 0;
}

void overlay_destroy(text_overlay *overlay)
{
    glDeleteProgram(overlay->program);
    glDeleteVertexArrays(1, &overlay->vertex_array);
    glDeleteBuffers(1, &overlay->buffer);
    free(overlay->quads);
}

void overlay_draw(const text_overlay *overlay, const target *canvas, char *text)
{
    const int quad_size = sizeof *overlay->quads;
    int count = 1 + stb_easy_font_print(MARGIN, MARGIN, text, NULL, overlay->quads + 1, (MAX_QUADS - 1) * quad_size);
    overlay->quads[0][2][0] = (float)(stb_easy_font_width(text) + 2 * MARGIN);
    overlay->quads[0][2][1] = (float)(stb_easy_font_height(text) + MARGIN);
    int dot = canvas->height > LINES_A_DOT ? canvas->height / LINES_A_DOT : 1;

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glUseProgram(overlay->program);
    glUniform2f(glGetUniformLocation(overlay->program, "scale"), 2.0f * (float)dot / (float)canvas->width,
                -2.0f * (float)dot / (float)canvas->height);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glBufferData(GL_ARRAY_BUFFER, count * quad_size, overlay->quads, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}
