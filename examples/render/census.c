/* Each conditional span gets a pixel, and a point is drawn on it under the span's condition. */
#include "render/census.h"

#include <stdlib.h>
#include <string.h>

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

bool census_create(draw_census *census, const level *world, const level_scene *placed)
{
    *census = (draw_census){.world = world,
                            .placed = placed,
                            .program = program_create(MARK_VERTEX, MARK_FRAGMENT),
                            .pixels = allocate_array(MARKS, sizeof *census->pixels),
                            .is_counted = allocate_array(world->object_count, sizeof(bool)),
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
    free(census->is_counted);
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

static void count_object(draw_census *census, uint32_t id, uint32_t index_count)
{
    if (!census->is_counted[id])
        census->ids[census->count++] = id;
    census->is_counted[id] = true;
    census->triangles += index_count / 3;
}

static void count_objects(draw_census *census, cullis_objects objects)
{
    const level *world = census->world;
    for (uint32_t i = 0; i < objects.count; i++) {
        const level_object *object = &world->objects[census->placed->object_at[objects.ids[i]]];
        count_object(census, objects.ids[i], world->meshes[object->mesh].index_count);
    }
}

static void *read_buffer(cullis_handle buffer, size_t offset, size_t count, size_t size)
{
    void *items = allocate_array(count, size);
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)(count * size), items);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    return items;
}

/* The draws past a list's count are empty, so the count itself is not needed. */
static void count_gpu_list(draw_census *census, const cullis_draw_list *list)
{
    cullis_draw_command *draws = read_buffer(list->buffer, list->draws_offset, list->draw_count, sizeof *draws);
    uint32_t id_count = 0;
    for (uint32_t i = 0; i < list->draw_count; i++)
        if (draws[i].instance_count)
            id_count = draws[i].first_instance + draws[i].instance_count;
    uint32_t *ids = read_buffer(list->buffer, list->ids_offset, id_count, sizeof *ids);
    for (uint32_t i = 0; i < list->draw_count; i++)
        for (uint32_t instance = 0; instance < draws[i].instance_count; instance++)
            count_object(census, ids[draws[i].first_instance + instance], draws[i].index_count);
    free(draws);
    free(ids);
}

/* The renderer draws these for every chunk that the CPU kept. */
static void count_clear_blocks(draw_census *census, cullis_objects kept)
{
    for (uint32_t i = 0; i < kept.count; i++) {
        const level_mesh *mesh = &census->world->meshes[census->placed->object_at[kept.ids[i]]];
        if (mesh->clear_index_count)
            count_object(census, kept.ids[i], mesh->clear_index_count);
    }
}

cullis_result census_take(draw_census *census, const cullis_frame *frame)
{
    census->count = 0;
    census->triangles = 0;
    memset(census->is_counted, 0, census->world->object_count * sizeof(bool));
    cullis_result result = CULLIS_OK;
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++) {
        cullis_spans list = {0};
        result = cullis_frame_spans(frame, phase, &list);
        for (uint32_t i = 0; i < list.count && result == CULLIS_OK; i++) {
            if (i % MARKS == 0)
                result = mark(census, frame, list.spans + i, list.count - i < MARKS ? list.count - i : MARKS);
            if (!list.spans[i].list.draws && list.spans[i].list.draw_count)
                count_gpu_list(census, &list.spans[i].list);
            else if (census->pixels[i % MARKS])
                count_objects(census, list.spans[i].objects);
        }
    }
    if (census->world->blocks)
        count_clear_blocks(census, cullis_frame_objects(frame));
    return result;
}
