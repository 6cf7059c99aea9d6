#include "stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "gl/program.h"
#include "gl/wait_spy.h"

enum { SKIPPED = 77, BOX_VERTICES = 8, BOX_INDICES = 36, PANEL_INDICES = 6 };
enum { INDICES = BOX_INDICES + PANEL_INDICES, MAX_CAPTURED = MAX_OBJECTS * BOX_INDICES };

static const float positions[][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1},
                                     {-1, 1, 1},   {1, 1, 1},   {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0},  {1, 1, 0}};
static const uint32_t indices[INDICES] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 6, 5, 7, 0, 1, 4, 4, 1, 5, 2, 6, 3,
                                          3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 5, 3, 7, 0, 1, 2, 2, 1, 3};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 15) in uint object;\n"
    "uniform mat4 clip_from_world;\n"
    "uniform samplerBuffer transforms;\n"
    "flat out uint id;\n"
    "vec4 column(int i) { return texelFetch(transforms, 4 * int(object) + i); }\n"
    "void main() {\n"
    "    id = object;\n"
    "    gl_Position = clip_from_world * (mat4(column(0), column(1), column(2), column(3)) * vec4(position, 1));\n"
    "}\n";

/* Blue is far apart for neighbouring indices, so that one wrong sample survives the averaging of several. */
static const char fragment_shader[] =
    "#version 330 core\n"
    "flat in uint id;\n"
    "out vec4 colour;\n"
    "void main() { colour = vec4(uvec4(id, id >> 8, id * 97u, 255u) & 255u) / 255.0; }\n";

static struct {
    const char *name;
    cullis_gl_function function;
} swapped;

int stage_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count)
{
    headless gl;
    const char *failure = headless_open(&gl);
    if (failure) {
        printf("skipped: %s\n", failure);
        return SKIPPED;
    }
    char driver[256];
    snprintf(driver, sizeof driver, "%s, %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    puts(driver);
    int status = SKIPPED;
    if (argc > 1 && !strstr(driver, argv[1]))
        printf("skipped: this run is for \"%s\"\n", argv[1]);
    else if (!GLAD_GL_ARB_pipeline_statistics_query)
        puts("skipped: the driver has no pipeline statistics");
    else
        status = _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL) != 0;
    headless_close(&gl);
    return status;
}

cullis_index_range stage_range(shape kind)
{
    return kind == BOX ? (cullis_index_range){0, BOX_INDICES, 0}
                       : (cullis_index_range){BOX_INDICES, PANEL_INDICES, BOX_VERTICES};
}

cullis_triangles stage_triangles(shape kind)
{
    cullis_index_range range = stage_range(kind);
    return (cullis_triangles){.positions = positions[range.base_vertex],
                              .vertex_count = kind == BOX ? BOX_VERTICES : 4,
                              .indices = indices + range.first_index,
                              .triangle_count = range.index_count / 3};
}

static GLADapiproc load(const char *name)
{
    return swapped.name && strcmp(name, swapped.name) == 0 ? swapped.function : headless_get_proc_address(name);
}

void stage_swap_call(stage *self, const char *name, cullis_gl_function function)
{
    cullis_gl_destroy(self->backend);
    self->backend = NULL;
    swapped.name = name;
    swapped.function = function;
    cullis_gl_desc desc = {.get_proc_address = wait_spy_wrap(load), .hooks = heap_hooks(&self->heap)};
    assert_ok(cullis_gl_create(&desc, &self->backend));
}

GLboolean GLAD_API_PTR stage_unmap_and_fail(GLenum binding)
{
    glUnmapBuffer(binding);
    return GL_FALSE;
}

static GLuint create_buffer(GLenum binding, size_t size, const void *data)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

void stage_use_index_size(stage *self, uint32_t size)
{
    uint16_t narrow[INDICES];
    for (size_t i = 0; i < INDICES; i++)
        narrow[i] = (uint16_t)indices[i];
    glBindVertexArray(self->array);
    glDeleteBuffers(1, &self->indices);
    self->indices = create_buffer(GL_ELEMENT_ARRAY_BUFFER, size * INDICES, size == 2 ? (const void *)narrow : indices);
    self->index_size = size;
}

void stage_use_samples(stage *self, uint32_t samples)
{
    static float sample_positions[CULLIS_MAX_SAMPLES][2];
    target_destroy(&self->target);
    assert_true(target_create(&self->target, WIDTH, HEIGHT, GL_RGBA8, samples));
    for (uint32_t i = 0; i < samples; i++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, sample_positions[i]);
    self->camera.sample_positions = samples ? sample_positions[0] : NULL;
    self->camera.sample_count = samples;
}

void stage_look(stage *self, float x, float y, float z, float yaw_degrees)
{
    float yaw = yaw_degrees * 0.017453293f;
    cullis_camera_look(&self->camera, (float[]){x, y, z}, (float[]){sinf(yaw), 0, -cosf(yaw)}, (float[]){0, 1, 0});
}

int stage_begin(void **state)
{
    stage *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    self->expected_waits = wait_spy_count();
    stage_swap_call(self, NULL, NULL);

    self->program = program_create(vertex_shader, fragment_shader);
    assert_true(self->program);
    glTransformFeedbackVaryings(self->program, 1, (const char *[]){"id"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(self->program);
    self->captured = create_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, MAX_CAPTURED * sizeof(uint32_t), NULL);
    glGenQueries(2, self->statistics);

    glGenVertexArrays(1, &self->array);
    stage_use_index_size(self, 4);
    self->vertices = create_buffer(GL_ARRAY_BUFFER, sizeof positions, positions);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    self->transforms = create_buffer(GL_TEXTURE_BUFFER, MAX_OBJECTS * sizeof(float[16]), NULL);
    glGenTextures(1, &self->transform_texture);
    glBindTexture(GL_TEXTURE_BUFFER, self->transform_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, self->transforms);

    self->camera = (cullis_camera){.width = WIDTH, .height = HEIGHT, .depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE};
    cullis_camera_perspective(&self->camera, 1, 0.1f, 200);
    stage_look(self, 0, 0, 0, 0);
    stage_use_samples(self, 0);
    stage_clear(self);
    return 0;
}

int stage_end(void **state)
{
    stage *self = *state;
    cullis_gl_destroy(self->backend);
    target_destroy(&self->target);
    glUseProgram(0);
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(4, (GLuint[]){self->vertices, self->indices, self->transforms, self->captured});
    glDeleteTextures(1, &self->transform_texture);
    glDeleteQueries(2, self->statistics);
    size_t leaked_blocks = self->heap.live_blocks;
    uint64_t waits = wait_spy_count() - self->expected_waits;
    free(self);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(leaked_blocks, 0);
    assert_int_equal(waits, 0);
    return 0;
}

void stage_place(stage *self, uint32_t index, shape kind, const float box[6], float transform[16])
{
    assert_true(index < MAX_OBJECTS);
    const float matrix[16] = {box[3], 0, 0, 0, 0, box[4], 0, 0, 0, 0, box[5], 0, box[0], box[1], box[2], 1};
    self->shapes[index] = kind;
    glBufferSubData(GL_TEXTURE_BUFFER, (GLintptr)(index * sizeof matrix), sizeof matrix, matrix);
    if (transform)
        memcpy(transform, matrix, sizeof matrix);
}

void stage_clip_from_world(const stage *self, float matrix[16])
{
    for (int i = 0; i < 16; i++) {
        matrix[i] = 0;
        for (int k = 0; k < 4; k++)
            matrix[i] += self->camera.projection[4 * k + i % 4] * self->camera.view[i / 4 * 4 + k];
    }
}

void stage_clear(const stage *self)
{
    const cullis_camera *camera = &self->camera;
    float clip_from_world[16];
    stage_clip_from_world(self, clip_from_world);
    target_bind(&self->target);
    if (GLAD_GL_ARB_clip_control)
        glClipControl(GL_LOWER_LEFT,
                      camera->depth_range == CULLIS_DEPTH_ZERO_TO_ONE ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(camera->reversed_z ? GL_GREATER : GL_LESS);
    glClearDepth(camera->reversed_z ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glUseProgram(self->program);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "clip_from_world"), 1, GL_FALSE, clip_from_world);
    glBindVertexArray(self->array);
}

void stage_draw_object(const stage *self, uint32_t index)
{
    cullis_index_range range = stage_range(self->shapes[index]);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const void *offset = (const void *)((size_t)range.first_index * self->index_size);
    glVertexAttribI1ui(ID_ATTRIBUTE, index);
    glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)range.index_count,
                             self->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, offset, range.base_vertex);
}

void stage_watch(const stage *self)
{
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, self->captured);
    glBeginQuery(GL_PRIMITIVES_SUBMITTED_ARB, self->statistics[0]);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, self->statistics[1]);
    glBeginTransformFeedback(GL_TRIANGLES);
}

void stage_watched(const stage *self, traffic *out)
{
    static uint32_t vertex_ids[MAX_CAPTURED];
    GLuint captured = 0;
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glEndQuery(GL_PRIMITIVES_SUBMITTED_ARB);
    *out = (traffic){0};
    glGetQueryObjectuiv(self->statistics[0], GL_QUERY_RESULT, &out->triangles);
    glGetQueryObjectuiv(self->statistics[1], GL_QUERY_RESULT, &captured);
    assert_int_equal(captured, out->triangles);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)(captured * sizeof(uint32_t[3])), vertex_ids);
    for (uint32_t vertex = 0; vertex < 3 * captured;) {
        uint32_t id = vertex_ids[vertex];
        assert_true(id < MAX_OBJECTS && out->count < MAX_OBJECTS);
        out->ids[out->count++] = id;
        for (uint32_t end = vertex + stage_range(self->shapes[id]).index_count; vertex < end; vertex++)
            assert_true(vertex < 3 * captured && vertex_ids[vertex] == id);
    }
}

void stage_read(const stage *self, picture *out)
{
    target_read(&self->target, out->pixels);
}

uint32_t picture_count(const picture *image, uint32_t index)
{
    const uint8_t colour[4] = {(uint8_t)index, (uint8_t)(index >> 8), (uint8_t)(index * 97), 255};
    uint32_t count = 0;
    for (size_t i = 0; i < PIXELS; i++)
        count += memcmp(&image->pixels[i], colour, sizeof colour) == 0;
    return count;
}
