/* Two-phase culling as it is most often written: a mip chain built a level a dispatch, 2x2 texels an object, and an
 * indirect draw for every object, which is emptied if that is hidden. */
#include <stdlib.h>

#include "bench.h"
#include "common/memory.h"
#include "gl/program.h"
#include "shaders/classic_cull.comp.h"
#include "shaders/classic_reduce.comp.h"

enum { BOXES, DRAWS, HISTORY, IDS, BUFFER_COUNT }; /* the first three are also bindings */
enum { CULL_THREADS = 64, REDUCE_SIDE = 8 };

typedef struct classic {
    const bench *on;
    GLuint cull, reduce, buffers[BUFFER_COUNT], pyramid, depth_sampler;
    GLint levels;
    cullis_box *boxes;
    uint32_t bucket_ends[LEVEL_MAX_BUCKETS];
} classic;

static void fill(const classic *state, int buffer, const void *data, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, state->buffers[buffer]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_DYNAMIC_DRAW);
}

static void upload_objects(classic *state)
{
    const level *world = &state->on->world;
    const level_scene *placed = &state->on->whole;
    size_t count = world->object_count;
    cullis_draw_command *draws = allocate_array(2 * count, sizeof *draws);
    uint32_t *words = allocate_array(count, sizeof *words), slot = 0;
    state->boxes = allocate_array(count, sizeof *state->boxes);
    fill(state, HISTORY, words, count * sizeof *words);
    for (uint32_t bucket = 0; bucket < placed->bucket_count; state->bucket_ends[bucket++] = slot)
        for (uint32_t object = 0; object < count; object++) {
            if (placed->bucket_of_object[object] != bucket)
                continue;
            const level_mesh *mesh = &world->meshes[world->objects[object].mesh];
            draws[slot] =
                (cullis_draw_command){mesh->index_count, 0, mesh->first_index, (int32_t)mesh->first_vertex, object};
            draws[count + slot] = draws[slot];
            slot++;
            words[object] = object;
            state->boxes[object] = level_object_bounds(world, object);
        }
    fill(state, IDS, words, count * sizeof *words);
    fill(state, DRAWS, draws, 2 * count * sizeof *draws);
    fill(state, BOXES, state->boxes, count * sizeof *state->boxes);
    free(draws);
    free(words);
}

/* Its sides are powers of two, of which only what covers the viewport is used. Level 0 has half the pixels a side. */
static void create_pyramid(classic *state)
{
    GLsizei side = 1;
    for (state->levels = 1; 2 * side < state->on->canvas.width || 2 * side < state->on->canvas.height; side *= 2)
        state->levels++;
    glGenTextures(1, &state->pyramid);
    glBindTexture(GL_TEXTURE_2D, state->pyramid);
    glTexStorage2D(GL_TEXTURE_2D, state->levels, GL_R32F, side, side);
    glGenSamplers(1, &state->depth_sampler);
    glSamplerParameteri(state->depth_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

static void destroy(void *context)
{
    classic *state = context;
    glDeleteProgram(state->cull);
    glDeleteProgram(state->reduce);
    glDeleteBuffers(BUFFER_COUNT, state->buffers);
    glDeleteTextures(1, &state->pyramid);
    glDeleteSamplers(1, &state->depth_sampler);
    free(state->boxes);
    free(state);
}

static void *create(const contender *self, bench *on)
{
    (void)self;
    classic *state = allocate_array(1, sizeof *state);
    *state = (classic){.on = on,
                       .cull = program_create_compute(CLASSIC_CULL_COMP),
                       .reduce = program_create_compute(CLASSIC_REDUCE_COMP)};
    glGenBuffers(BUFFER_COUNT, state->buffers);
    upload_objects(state);
    create_pyramid(state);
    if (state->cull && state->reduce)
        return state;
    destroy(state);
    return NULL;
}

static void upload_movers(const classic *state)
{
    const level *world = &state->on->world;
    uint32_t first = UINT32_MAX, end = 0;
    for (uint32_t i = 0; i < world->mover_count; i++) {
        uint32_t object = world->movers[i].object;
        state->boxes[object] = level_object_bounds(world, object);
        first = object < first ? object : first;
        end = object >= end ? object + 1 : end;
    }
    glBindBuffer(GL_ARRAY_BUFFER, state->buffers[BOXES]);
    if (first < end)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof(cullis_box)),
                        (GLsizeiptr)((end - first) * sizeof(cullis_box)), state->boxes + first);
}

/* Leaves the pyramid bound to unit 1. */
static void build_pyramid(const classic *state)
{
    GLint last_x = state->on->canvas.width - 1, last_y = state->on->canvas.height - 1;
    glUseProgram(state->reduce);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, state->on->canvas.depth);
    glBindSampler(1, state->depth_sampler);
    for (GLint mip = 0; mip < state->levels; mip++) {
        glUniform3i(0, last_x, last_y, mip ? mip - 1 : 0);
        glBindImageTexture(0, state->pyramid, mip, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
        last_x /= 2;
        last_y /= 2;
        glDispatchCompute((GLuint)last_x / REDUCE_SIDE + 1, (GLuint)last_y / REDUCE_SIDE + 1, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
        glBindTexture(GL_TEXTURE_2D, state->pyramid);
        glBindSampler(1, 0);
    }
    glActiveTexture(GL_TEXTURE0);
}

static void cull_and_draw(const classic *state, const bench_frame *frame, bool late)
{
    uint32_t count = state->on->world.object_count;
    glUseProgram(state->cull);
    set_camera(state->cull, &frame->camera);
    glUniform2f(glGetUniformLocation(state->cull, "size"), (float)frame->camera.width, (float)frame->camera.height);
    glUniform1ui(glGetUniformLocation(state->cull, "count"), count);
    glUniform1i(glGetUniformLocation(state->cull, "late"), late);
    glDispatchCompute(count / CULL_THREADS + 1, 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    for (uint32_t bucket = 0, first = 0; bucket < state->on->whole.bucket_count; first = state->bucket_ends[bucket++]) {
        frame->drawer.bind(frame->drawer.user, bucket);
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                    buffer_offset(((late ? count : 0) + first) * sizeof(cullis_draw_command)),
                                    (GLsizei)(state->bucket_ends[bucket] - first), 0);
    }
}

static bool draw(void *context, bench_frame *frame)
{
    const classic *state = context;
    upload_movers(state);
    for (GLuint i = BOXES; i <= HISTORY; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, state->buffers[i]);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, state->buffers[DRAWS]);
    glBindBuffer(GL_ARRAY_BUFFER, state->buffers[IDS]);
    glVertexAttribIPointer(ID_ATTRIBUTE, 1, GL_UNSIGNED_INT, 0, NULL);
    glVertexAttribDivisor(ID_ATTRIBUTE, 1);
    glEnableVertexAttribArray(ID_ATTRIBUTE);
    cull_and_draw(state, frame, false);
    build_pyramid(state);
    cull_and_draw(state, frame, true);
    glDisableVertexAttribArray(ID_ATTRIBUTE);
    return true;
}

const contender CLASSIC_PYRAMID = {"classic-pyramid", true, .create = create, .draw = draw, .destroy = destroy};
