#include "demo/lines.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "gl/program.h"
#include "render/renderer.h"
#include "shaders/line.frag.h"
#include "shaders/line.vert.h"

enum { MOST_LINES = 1 << 20 };

/* Two texels. A float holds a colour of 24 bits exactly. */
typedef struct line_ends {
    float from[3], colour, to[3], unused;
} line_ends;

bool lines_create(line_list *self)
{
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    *self = (line_list){.program = program_create(LINE_VERT, LINE_FRAG),
                        .most = texels / 2 < MOST_LINES ? (uint32_t)texels / 2 : MOST_LINES};
    self->lines = allocate_array(self->most, sizeof *self->lines);
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glGenTextures(1, &self->texture);
    return self->program != 0;
}

void lines_destroy(line_list *self)
{
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->texture);
    free(self->lines);
}

static void add_line(void *user, const float from[3], const float to[3], cullis_colour colour)
{
    line_list *self = user;
    if (self->count < self->most)
        self->lines[self->count++] = (line_ends){{from[0], from[1], from[2]}, (float)colour, {to[0], to[1], to[2]}, 0};
}

static void draw_pass(const line_list *self, GLenum depth_test, float alpha)
{
    glDepthFunc(depth_test);
    glUniform1f(glGetUniformLocation(self->program, "alpha"), alpha);
    glDrawArrays(GL_TRIANGLES, 0, 6 * (GLsizei)self->count);
}

static void draw_and_empty(line_list *self, const cullis_camera *camera, line_style style)
{
    if (!self->count)
        return;
    mat4 clip_from_eye;
    renderer_clip_from_eye(camera, clip_from_eye);
    glBindBuffer(GL_TEXTURE_BUFFER, self->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(self->count * sizeof(line_ends)), self->lines, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, self->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, self->buffer);
    glBindVertexArray(self->vertex_array);
    glUseProgram(self->program);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "clip_from_eye"), 1, GL_FALSE, (const float *)clip_from_eye);
    glUniform2f(glGetUniformLocation(self->program, "reach"), style.pixels / (float)camera->width,
                style.pixels / (float)camera->height);

    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    if (style.hidden_share > 0 && style.hidden_share < 1)
        draw_pass(self, GL_GREATER, style.hidden_share);
    draw_pass(self, style.hidden_share < 1 ? GL_LEQUAL : GL_ALWAYS, 1);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_CLAMP);
    self->count = 0;
}

cullis_result lines_draw_debug(line_list *self, const cullis_frame *frame, uint32_t which, const cullis_camera *camera,
                               line_style style)
{
    cullis_line_drawer drawer = {.line = add_line, .user = self};
    memcpy(drawer.origin, camera->origin, sizeof drawer.origin);
    cullis_result result = which ? cullis_debug_lines(frame, which, &drawer) : CULLIS_OK;
    draw_and_empty(self, camera, style);
    return result;
}

void lines_draw_box(line_list *self, const cullis_explanation *object, uint32_t colour, const cullis_camera *camera,
                    line_style style)
{
    float corners[8][3];
    for (int corner = 0; corner < 8; corner++) {
        for (int i = 0; i < 3; i++) {
            corners[corner][i] = (float)(object->centre[i] - camera->origin[i]);
            for (int axis = 0; axis < 3; axis++)
                corners[corner][i] += corner >> axis & 1 ? object->axes[axis][i] : -object->axes[axis][i];
        }
        for (int bit = 1; bit < 8; bit *= 2)
            if (corner & bit)
                add_line(self, corners[corner ^ bit], corners[corner], (cullis_colour)colour);
    }
    draw_and_empty(self, camera, style);
}
