/* Each conditional span gets a pixel, and a point is drawn on it under the span's condition. */
#include "render/census.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "gl/program.h"
#include "level/tally.h"
#include "render/renderer.h"

enum { SIDE = 64 };

_Static_assert(SIDE *SIDE == TALLY_SPANS, "there is a pixel for each span");

static const char MARK_VERTEX[] = "#version 330 core\n"
                                  "uniform int side;\n"
                                  "void main() {\n"
                                  "    vec2 pixel = vec2(gl_VertexID % side, gl_VertexID / side) + 0.5;\n"
                                  "    gl_Position = vec4(pixel * 2.0 / float(side) - 1.0, 0, 1);\n"
                                  "}\n";
static const char MARK_FRAGMENT[] = "#version 330 core\n"
                                    "out vec4 mark;\n"
                                    "void main() { mark = vec4(1); }\n";

bool census_create(draw_census *census, const level *world, const level_scene *placed)
{
    *census = (draw_census){.world = world,
                            .placed = placed,
                            .program = program_create(MARK_VERTEX, MARK_FRAGMENT),
                            .ids = allocate_array(world->object_count, sizeof *census->ids)};
    glGenVertexArrays(1, &census->vertex_array);
    return census->program && target_create(&census->marks, SIDE, SIDE, GL_RGBA8, 0);
}

void census_destroy(draw_census *census)
{
    if (!census->world)
        return;
    target_destroy(&census->marks);
    glDeleteProgram(census->program);
    glDeleteVertexArrays(1, &census->vertex_array);
    free(census->ids);
    *census = (draw_census){0};
}

static cullis_result mark(void *self, const cullis_frame *frame, cullis_spans spans, uint32_t marks[TALLY_SPANS])
{
    const draw_census *census = self;
    target_bind(&census->marks);
    renderer_clear();
    glBindVertexArray(census->vertex_array);
    glUseProgram(census->program);
    glUniform1i(glGetUniformLocation(census->program, "side"), SIDE);
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < spans.count && result == CULLIS_OK; i++) {
        result = cullis_frame_begin_condition(frame, spans.items[i].condition, NULL);
        glDrawArrays(GL_POINTS, (GLint)i, 1);
        if (result == CULLIS_OK)
            result = cullis_frame_end_condition(frame, spans.items[i].condition, NULL);
    }
    target_read(&census->marks, marks);
    return result;
}

static void read_buffer(void *self, cullis_handle buffer, size_t offset, size_t size, void *to)
{
    (void)self;
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
    const void *mapped = glMapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(to, mapped, size);
        glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

cullis_result census_take(draw_census *census, const cullis_frame *frame)
{
    const tally_source source = {census->world, census->placed, mark, read_buffer, census};
    return tally_frame(&source, frame, census->ids, &census->count, &census->triangles);
}
