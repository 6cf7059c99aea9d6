/* Each conditional span gets a pixel, and a point is drawn on it under the span's condition. */
#include "render/census.h"

#include <stdlib.h>

#include "common/memory.h"
#include "gl/program.h"
#include "render/renderer.h"

enum { SIDE = 64, MARKS = SIDE * SIDE };

static const char MARK_VERTEX[] = "#version 330 core\n"
                                  "uniform int side;\n"
                                  "void main() {\n"
                                  "    vec2 pixel = vec2(gl_VertexID % side, gl_VertexID / side) + 0.5;\n"
                                  "    gl_Position = vec4(pixel * 2.0 / float(side) - 1.0, 0, 1);\n"
                                  "}\n";
static const char MARK_FRAGMENT[] = "#version 330 core\n"
                                    "out vec4 mark;\n"
                                    "void main() { mark = vec4(1); }\n";

bool census_create(draw_census *census, const level *world)
{
    *census = (draw_census){.world = world,
                            .program = program_create(MARK_VERTEX, MARK_FRAGMENT),
                            .pixels = allocate_array(MARKS, sizeof *census->pixels),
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
    free(census->pixels);
    free(census->ids);
    *census = (draw_census){0};
}

static cullis_result mark(draw_census *census, const cullis_frame *frame, const cullis_span *spans, uint32_t count)
{
    target_bind(&census->marks);
    renderer_clear();
    glBindVertexArray(census->vertex_array);
    glUseProgram(census->program);
    glUniform1i(glGetUniformLocation(census->program, "side"), SIDE);
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < count && result == CULLIS_OK; i++) {
        result = cullis_frame_begin_condition(frame, spans[i].condition, NULL);
        glDrawArrays(GL_POINTS, (GLint)i, 1);
        if (result == CULLIS_OK)
            result = cullis_frame_end_condition(frame, spans[i].condition, NULL);
    }
    target_read(&census->marks, census->pixels);
    return result;
}

static void count_objects(draw_census *census, cullis_objects objects)
{
    const level *world = census->world;
    for (uint32_t i = 0; i < objects.count && census->count < world->object_count; i++) {
        census->ids[census->count++] = objects.ids[i];
        census->triangles += world->meshes[world->objects[objects.ids[i]].mesh].index_count / 3;
    }
}

cullis_result census_take(draw_census *census, const cullis_frame *frame)
{
    census->count = 0;
    census->triangles = 0;
    cullis_result result = CULLIS_OK;
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++) {
        cullis_spans list = {0};
        result = cullis_frame_spans(frame, phase, &list);
        for (uint32_t i = 0; i < list.count && result == CULLIS_OK; i++) {
            if (i % MARKS == 0)
                result = mark(census, frame, list.spans + i, list.count - i < MARKS ? list.count - i : MARKS);
            if (census->pixels[i % MARKS])
                count_objects(census, list.spans[i].objects);
        }
    }
    return result;
}
