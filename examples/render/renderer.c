#include "render/renderer.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "gl/program.h"
#include "level/roster.h"
#include "shaders/object.vert.h"

enum { POSITION_ATTRIBUTE, PAINT_ATTRIBUTE, ID_ATTRIBUTE = 15 };
enum { VERTICES, INDICES, SORTED_IDS, BUFFER_COUNT };
enum { ROW_OBJECTS = 512, ROW_TEXELS = 4 * ROW_OBJECTS }; /* of the texture, as in object.vert */

typedef struct gpu_object {
    float rows[3][4], tint[3], moves;
} gpu_object;

struct level_renderer {
    const level *world;
    const level_scene *placed;
    GLuint vertex_array, buffers[BUFFER_COUNT], object_texture;
    gpu_object *objects; /* by the scene's indices */
    sorted_object *sorted;
    uint32_t sorted_count, vertex_room;
    uint32_t objects_revision, sorted_revision; /* of `placed`, that each was made for */
    render_pass pass;
};

static void upload(GLenum binding, GLuint buffer, const void *items, size_t count, size_t size, GLenum usage)
{
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)(count * size), items, usage);
}

static gpu_object packed(const level_object *object, bool moves)
{
    gpu_object result = {.moves = moves};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = object->transform[4 * column + row];
        result.tint[row] = (float)(object->tint >> (16 - 8 * row) & 255) / 255;
    }
    return result;
}

/* The vertex buffer is bound. */
static void point_at_vertex(uint32_t vertex)
{
    size_t offset = vertex * sizeof(level_vertex);
    glVertexAttribPointer(POSITION_ATTRIBUTE, 3, GL_FLOAT, GL_FALSE, sizeof(level_vertex), buffer_offset(offset));
    glVertexAttribIPointer(PAINT_ATTRIBUTE, 4, GL_UNSIGNED_BYTE, sizeof(level_vertex),
                           buffer_offset(offset + offsetof(level_vertex, colour)));
}

static void upload_meshes(level_renderer *renderer)
{
    const level *world = renderer->world;
    glGenVertexArrays(1, &renderer->vertex_array);
    glBindVertexArray(renderer->vertex_array);
    upload(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[INDICES], world->indices, world->index_count, sizeof(uint32_t),
           GL_STATIC_DRAW);
    upload(GL_ARRAY_BUFFER, renderer->buffers[VERTICES], world->vertices, world->vertex_count, sizeof(level_vertex),
           GL_STATIC_DRAW);
    renderer->vertex_room = world->vertex_count;
    point_at_vertex(0);
    glEnableVertexAttribArray(POSITION_ATTRIBUTE);
    glEnableVertexAttribArray(PAINT_ATTRIBUTE);
}

static void sort_loaded_objects(level_renderer *renderer)
{
    const level_scene *placed = renderer->placed;
    uint32_t count = roster_sort(renderer->world, placed, renderer->sorted);
    upload(GL_ARRAY_BUFFER, renderer->buffers[SORTED_IDS], renderer->sorted, count, sizeof(sorted_object),
           GL_STATIC_DRAW);
    renderer->sorted_count = count;
    renderer->sorted_revision = placed->revision;
}

static void upload_objects(level_renderer *renderer)
{
    const level *world = renderer->world;
    uint32_t count = world->object_count;
    uint32_t rows = count / ROW_OBJECTS + 1;
    renderer->objects = allocate_array((size_t)rows * ROW_OBJECTS, sizeof(gpu_object));
    renderer->sorted = allocate_array(count, sizeof(sorted_object));
    for (uint32_t i = 0; i < count; i++)
        if (level_scene_holds(renderer->placed, i))
            renderer->objects[renderer->placed->ids[i].index] = packed(&world->objects[i], false);
    renderer->objects_revision = renderer->placed->revision;
    sort_loaded_objects(renderer);
    glGenTextures(1, &renderer->object_texture);
    glBindTexture(GL_TEXTURE_2D, renderer->object_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, ROW_TEXELS, (GLsizei)rows, 0, GL_RGBA, GL_FLOAT, renderer->objects);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

level_renderer *renderer_create(const level *world, const level_scene *placed, problem *why)
{
    GLint rows = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &rows);
    if (world->object_count / ROW_OBJECTS >= (uint32_t)rows) {
        problem_describe(why, "this driver's textures hold only %d objects", rows * ROW_OBJECTS - 1);
        return NULL;
    }
    level_renderer *renderer = allocate_array(1, sizeof *renderer);
    renderer->world = world;
    renderer->placed = placed;
    glGenBuffers(BUFFER_COUNT, renderer->buffers);
    upload_meshes(renderer);
    upload_objects(renderer);
    if (glGetError() == GL_NO_ERROR)
        return renderer;
    problem_describe(why, "the level could not be uploaded to the GPU");
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(level_renderer *renderer)
{
    if (!renderer)
        return;
    glDeleteTextures(1, &renderer->object_texture);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteBuffers(BUFFER_COUNT, renderer->buffers);
    free(renderer->objects);
    free(renderer->sorted);
    free(renderer);
}

GLuint renderer_program(const char *fragment_source)
{
    return program_create(OBJECT_VERT, fragment_source);
}

/* Of the scene's indices. */
typedef struct index_span {
    uint32_t first, last;
} index_span;

static void repack(level_renderer *renderer, uint32_t object, bool moves, index_span *changed)
{
    uint32_t index = renderer->placed->ids[object].index;
    renderer->objects[index] = packed(&renderer->world->objects[object], moves);
    changed->first = index < changed->first ? index : changed->first;
    changed->last = index > changed->last ? index : changed->last;
}

static void upload_vertices(const level *world, uint32_t first, uint32_t count)
{
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof(level_vertex)),
                    (GLsizeiptr)(count * sizeof(level_vertex)), world->vertices + first);
}

static void upload_changed_chunks(level_renderer *renderer)
{
    const level *world = renderer->world;
    if (world->vertex_count > renderer->vertex_room) {
        renderer->vertex_room = world->vertex_count + world->vertex_count / 4;
        upload(GL_ARRAY_BUFFER, renderer->buffers[VERTICES], NULL, renderer->vertex_room, sizeof(level_vertex),
               GL_DYNAMIC_DRAW);
        upload_vertices(world, 0, world->vertex_count);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[VERTICES]);
    for (const level_mesh *mesh = world->meshes; mesh < world->meshes + world->mesh_count; mesh++)
        if (mesh->changed_in > renderer->objects_revision && mesh->vertex_count)
            upload_vertices(world, mesh->first_vertex, mesh->vertex_count);
}

void renderer_update(level_renderer *renderer)
{
    const level *world = renderer->world;
    if (world->blocks && renderer->objects_revision != renderer->placed->revision)
        upload_changed_chunks(renderer);
    index_span changed = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < world->mover_count; i++)
        repack(renderer, world->movers[i].object, true, &changed);
    for (uint32_t region = 0; region < world->region_count; region++) {
        if (renderer->placed->regions[region].loaded_in <= renderer->objects_revision)
            continue;
        for (uint32_t i = 0; i < world->regions[region].member_count; i++)
            repack(renderer, world->members[world->regions[region].first_member + i], false, &changed);
    }
    renderer->objects_revision = renderer->placed->revision;
    if (changed.first > changed.last)
        return;
    uint32_t first_row = changed.first / ROW_OBJECTS, rows = changed.last / ROW_OBJECTS - first_row + 1;
    glBindTexture(GL_TEXTURE_2D, renderer->object_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first_row, ROW_TEXELS, (GLsizei)rows, GL_RGBA, GL_FLOAT,
                    renderer->objects + (size_t)first_row * ROW_OBJECTS);
}

static void set_output(render_output output)
{
    GLboolean writes_colour = output != RENDER_NOTHING;
    glColorMask(writes_colour, writes_colour, writes_colour, writes_colour);
    glDepthMask(output == RENDER_SOLID);
    (output == RENDER_BLEND || output == RENDER_ADD ? glEnable : glDisable)(GL_BLEND);
    if (output == RENDER_ADD)
        glBlendFunc(GL_ONE, GL_ONE);
    else
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void renderer_clear(void)
{
    set_output(RENDER_SOLID);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static cullis_binding bind_state(const level_renderer *renderer, level_bucket bucket)
{
    if (!renderer->pass.programs[bucket.alpha])
        return CULLIS_SKIP_BUCKET;
    glUseProgram(renderer->pass.programs[bucket.alpha]);
    set_output(renderer->pass.outputs[bucket.alpha]);
    (bucket.winding == LEVEL_TWO_SIDED ? glDisable : glEnable)(GL_CULL_FACE);
    glFrontFace(bucket.winding == LEVEL_CLOCKWISE ? GL_CW : GL_CCW);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static cullis_binding bind_bucket(void *user, uint32_t index)
{
    const level_renderer *renderer = user;
    return bind_state(renderer, renderer->placed->buckets[index]);
}

void renderer_clip_from_eye(const cullis_camera *camera, mat4 clip_from_eye)
{
    mat4 projection, view;
    memcpy(projection, camera->projection, sizeof projection);
    memcpy(view, camera->view, sizeof view);
    glm_mat4_mul(projection, view, clip_from_eye);
}

cullis_drawer renderer_begin(level_renderer *renderer, const render_pass *pass, const cullis_camera *camera)
{
    mat4 clip_from_eye;
    vec3 eye, eye_rest;
    renderer_clip_from_eye(camera, clip_from_eye);
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = (float)camera->origin[axis];
        eye_rest[axis] = (float)(camera->origin[axis] - eye[axis]);
    }
    for (int alpha = 0; alpha < LEVEL_ALPHA_COUNT; alpha++) {
        GLuint program = pass->programs[alpha];
        if (!program)
            continue;
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_eye"), 1, GL_FALSE, (const float *)clip_from_eye);
        glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye);
        glUniform3fv(glGetUniformLocation(program, "eye_rest"), 1, eye_rest);
    }
    renderer->pass = *pass;
    glBindVertexArray(renderer->vertex_array);
    glBindTexture(GL_TEXTURE_2D, renderer->object_texture);
    glEnable(GL_DEPTH_TEST);
    return (cullis_drawer){.bind = bind_bucket, .user = renderer};
}

cullis_result renderer_draw_frame(cullis_frame *frame, const cullis_drawer *drawer, const cullis_depth_image *depth)
{
    cullis_result result = cullis_frame_prepare(frame, NULL);
    result = result ? result : cullis_frame_draw(frame, CULLIS_EARLY, drawer);
    result = result ? result : cullis_frame_test(frame, depth, NULL);
    result = result ? result : cullis_frame_resolve(frame, NULL);
    result = result ? result : cullis_frame_draw(frame, CULLIS_LATE, drawer);
    return result ? result : cullis_frame_draw(frame, CULLIS_BLENDED, drawer);
}

/* ES has no base vertex, so the arrays are moved instead. */
static void draw_instances(const level_renderer *renderer, const level_mesh *mesh, uint32_t first_index,
                           uint32_t index_count, uint32_t instances)
{
    const void *indices = buffer_offset((mesh->first_index + first_index) * sizeof(uint32_t));
    if (!GLAD_GL_ES_VERSION_3_0) {
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, indices,
                                          (GLsizei)instances, (GLint)mesh->first_vertex);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[VERTICES]);
    point_at_vertex(mesh->first_vertex);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, indices, (GLsizei)instances);
    point_at_vertex(0);
}

static bool begin_clear_blocks(const level_renderer *renderer)
{
    /* Two-sided, so that a lake has a surface from below too. */
    return renderer->world->blocks &&
           bind_state(renderer, (level_bucket){LEVEL_BLENDED, LEVEL_TWO_SIDED}) != CULLIS_SKIP_BUCKET;
}

static void draw_clear_blocks_of(const level_renderer *renderer, uint32_t index)
{
    const level_mesh *mesh = &renderer->world->meshes[renderer->placed->object_at[index]];
    if (!mesh->clear_index_count)
        return;
    glVertexAttribI4ui(ID_ATTRIBUTE, index, 0, 0, 1);
    draw_instances(renderer, mesh, mesh->index_count, mesh->clear_index_count, 1);
}

void renderer_draw_clear_blocks(level_renderer *renderer, const cullis_frame *frame)
{
    if (!begin_clear_blocks(renderer))
        return;
    glDisableVertexAttribArray(ID_ATTRIBUTE);
    cullis_objects kept = cullis_frame_objects(frame);
    for (uint32_t i = kept.count; i > 0; i--)
        draw_clear_blocks_of(renderer, kept.ids[i - 1]);
}

static void draw_every_object(level_renderer *renderer, bool by_cluster)
{
    if (renderer->sorted_revision != renderer->placed->revision)
        sort_loaded_objects(renderer);
    const sorted_object *sorted = renderer->sorted;
    glEnableVertexAttribArray(ID_ATTRIBUTE);
    glVertexAttribDivisor(ID_ATTRIBUTE, 1);
    for (uint32_t first = 0, end = 0, count = renderer->sorted_count; first < count; first = end) {
        end = roster_run_end(sorted, count, first);
        if (bind_bucket(renderer, sorted[first].bucket) == CULLIS_SKIP_BUCKET)
            continue;
        const level_mesh *mesh = &renderer->world->meshes[sorted[first].mesh];
        glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[SORTED_IDS]);
        glVertexAttribIPointer(ID_ATTRIBUTE, 1, GL_UNSIGNED_INT, sizeof *sorted,
                               buffer_offset(first * sizeof *sorted + offsetof(sorted_object, id)));
        if (!by_cluster || !mesh->cluster_count)
            draw_instances(renderer, mesh, 0, mesh->index_count, end - first);
        for (uint32_t i = 0; by_cluster && i < mesh->cluster_count; i++) {
            const cullis_cluster *cluster = &renderer->world->clusters[mesh->first_cluster + i];
            draw_instances(renderer, mesh, cluster->first_index, cluster->index_count, end - first);
        }
    }
    glDisableVertexAttribArray(ID_ATTRIBUTE);
    if (begin_clear_blocks(renderer))
        for (uint32_t i = 0; i < renderer->sorted_count; i++)
            draw_clear_blocks_of(renderer, sorted[i].id);
}

void renderer_draw_all(level_renderer *renderer)
{
    draw_every_object(renderer, false);
}

void renderer_draw_all_by_cluster(level_renderer *renderer)
{
    draw_every_object(renderer, true);
}
