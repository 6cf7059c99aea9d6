#include "web/painter.h"

#include <cglm/cglm.h>
#include <string.h>

#include "shaders/city.frag.h"
#include "shaders/city.vert.h"

enum { ID_ATTRIBUTE = 15, OBJECTS_A_ROW = 256 };

static const float SKY[3] = {0.70f, 0.80f, 0.92f};

static const void *offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers. */
}

static void attach(GLuint program, GLenum kind, const char *source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void fill_new_buffer(GLenum target, const void *data, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

/* WebGL has no base vertex. */
static void point_at_vertex(uint32_t first)
{
    const size_t start = first * sizeof(level_vertex);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(level_vertex), offset(start));
    glVertexAttribIPointer(1, 4, GL_UNSIGNED_BYTE, sizeof(level_vertex),
                           offset(start + offsetof(level_vertex, colour)));
}

static void upload_object(const level *world, uint32_t index)
{
    const level_object *object = &world->objects[index];
    float texels[4][4] = {{0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            texels[row][column] = object->transform[4 * column + row];
        texels[3][row] = (float)(object->tint >> (16 - 8 * row) & 0xff) / 255;
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(index % OBJECTS_A_ROW * 4), (GLint)(index / OBJECTS_A_ROW), 4, 1, GL_RGBA,
                    GL_FLOAT, texels);
}

bool painter_init(painter *self, const level *world, const level_scene *placed)
{
    *self = (painter){world, placed, glCreateProgram()};
    GLint linked;
    attach(self->program, GL_VERTEX_SHADER, CITY_VERT);
    attach(self->program, GL_FRAGMENT_SHADER, CITY_FRAG);
    glLinkProgram(self->program);
    glGetProgramiv(self->program, GL_LINK_STATUS, &linked);
    if (!linked)
        return false;
    glUseProgram(self->program);
    glUniform3fv(glGetUniformLocation(self->program, "sky"), 1, SKY);
    glClearColor(SKY[0], SKY[1], SKY[2], 1);
    glEnable(GL_DEPTH_TEST);

    GLuint vertex_array, objects;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    fill_new_buffer(GL_ARRAY_BUFFER, world->vertices, world->vertex_count * sizeof *world->vertices);
    fill_new_buffer(GL_ELEMENT_ARRAY_BUFFER, world->indices, world->index_count * sizeof *world->indices);
    point_at_vertex(0);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);

    glGenTextures(1, &objects);
    glBindTexture(GL_TEXTURE_2D, objects);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, 4 * OBJECTS_A_ROW, (GLsizei)(world->object_count / OBJECTS_A_ROW + 1));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (uint32_t i = 0; i < world->object_count; i++)
        upload_object(world, i);
    return true;
}

void painter_begin(const painter *self, const cullis_camera *camera)
{
    for (uint32_t i = 0; i < self->world->mover_count; i++)
        upload_object(self->world, self->world->movers[i].object);
    mat4 view, projection, clip_from_eye;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    glm_mat4_mul(projection, view, clip_from_eye);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "clip_from_eye"), 1, GL_FALSE, *clip_from_eye);
    const double *eye = camera->origin;
    glUniform3f(glGetUniformLocation(self->program, "eye"), (float)eye[0], (float)eye[1], (float)eye[2]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static cullis_binding bind_bucket(void *user, uint32_t bucket)
{
    const painter *self = user;
    const level_bucket state = self->placed->buckets[bucket];
    (state.winding == LEVEL_TWO_SIDED ? glDisable : glEnable)(GL_CULL_FACE);
    glFrontFace(state.winding == LEVEL_CLOCKWISE ? GL_CW : GL_CCW);
    glUniform1i(glGetUniformLocation(self->program, "dithered"), state.alpha == LEVEL_BLENDED);
    return CULLIS_BOUND_32_BIT_INDICES;
}

cullis_result painter_draw_frame(painter *self, cullis_frame *frame)
{
    const cullis_drawer drawer = {bind_bucket, self, NULL};
    cullis_result result = cullis_frame_prepare(frame, NULL);
    result = result ? result : cullis_frame_draw(frame, CULLIS_EARLY, &drawer);
    result = result ? result : cullis_frame_test(frame, NULL, NULL);
    result = result ? result : cullis_frame_resolve(frame, NULL);
    result = result ? result : cullis_frame_draw(frame, CULLIS_LATE, &drawer);
    return result ? result : cullis_frame_draw(frame, CULLIS_BLENDED, &drawer);
}

void painter_draw_all(painter *self)
{
    const level *world = self->world;
    for (uint32_t bucket = 0; bucket < self->placed->bucket_count; bucket++) {
        bind_bucket(self, bucket);
        for (uint32_t i = 0; i < world->object_count; i++) {
            const level_mesh *mesh = &world->meshes[world->objects[i].mesh];
            if (self->placed->bucket_of_object[i] != bucket)
                continue;
            point_at_vertex(mesh->first_vertex);
            glVertexAttribI4ui(ID_ATTRIBUTE, i, 0, 0, 0);
            glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                           offset(mesh->first_index * sizeof *world->indices));
        }
    }
    point_at_vertex(0);
}
