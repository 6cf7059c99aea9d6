/* The host for OpenGL and OpenGL ES. */
#include "gl_host.h"

#include <stdio.h>

#include "es_rules.h"
#include "gl/program.h"
#include "gl/wait_spy.h"
#include "support/check.h"

enum { LEAST_STORAGE = 1 << 27 };

#define ES .queries = true, .direct = true
#define DESKTOP ES, .conditions = true, .timers = true

/* CMakeLists.txt has the environment in which Mesa gives each. */
static const struct run {
    const char *name, *driver; /* the second is part of the renderer and the version */
    cullis_capabilities expected;
} runs[] = {
    {"gl4.5", ", 4.", {DESKTOP, .indirect = true, .max_storage = LEAST_STORAGE}},
    {"zink", "zink", {DESKTOP, .indirect = true, .max_storage = LEAST_STORAGE}},
    {"compatibility", "Compatibility", {DESKTOP, .indirect = true, .max_storage = LEAST_STORAGE}},
    {"gl3.3", "3.3 (Core", {DESKTOP}},
    {"es3.0", "OpenGL ES 3.0", {ES}},
    {"webgl2", "OpenGL ES 3.0", {ES}},
    {"es3.1", "OpenGL ES 3.1", {ES, .indirect = true, .max_storage = LEAST_STORAGE, .zero_first_instance = true}},
    {"es3.2", "OpenGL ES 3.2", {ES, .indirect = true, .max_storage = LEAST_STORAGE}},
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 15) in uint object;\n"
    "uniform mat4 clip_from_world;\n"
    "uniform sampler2D transforms;\n"
    "flat out uint id;\n"
    "vec4 column(int i) { return texelFetch(transforms, ivec2(i, object), 0); }\n"
    "void main() {\n"
    "    id = object;\n"
    "    gl_Position = clip_from_world * (mat4(column(0), column(1), column(2), column(3)) * vec4(position, 1));\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "flat in uint id;\n"
    "out vec4 colour;\n"
    "void main() { colour = vec4(uvec4(id, id >> 8, id * 97u, 255u) & 255u) / 255.0; }\n";

static const GLenum array_targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER};

struct gl_host gl_host;

static void create_arrays(void)
{
    static const GLsizeiptr sizes[] = {HOST_VERTICES * sizeof(float[3]), HOST_INDICES * sizeof(uint32_t)};
    glGenVertexArrays(1, &gl_host.array);
    glBindVertexArray(gl_host.array);
    glGenBuffers(2, gl_host.buffers);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(array_targets[i], gl_host.buffers[i]);
        glBufferData(array_targets[i], sizes[i], NULL, GL_DYNAMIC_DRAW);
    }
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glGenTextures(1, &gl_host.transforms);
    glBindTexture(GL_TEXTURE_2D, gl_host.transforms);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 4, HOST_OBJECTS, 0, GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static const char *check_driver(const struct run *run)
{
    char driver[256];
    snprintf(driver, sizeof driver, "%s, %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    puts(driver);
    bool fits = strstr(driver, run->driver) && (gl_host.es || !run->expected.max_storage || GLAD_GL_VERSION_4_5);
    return fits ? NULL : "the context is not the one that this run is for";
}

const char *host_open(const char *name, host_traits *traits)
{
    const struct run *run = runs;
    while (strcmp(run->name, name) != 0)
        if (++run == runs + COUNT_OF(runs))
            return "the GL host has no run of that name";
    gl_host = (struct gl_host){.run = run->name,
                               .es = strstr(run->driver, "OpenGL ES"),
                               .web = strcmp(name, "webgl2") == 0,
                               .known_waits = wait_spy_count()};
    const char *failure = (gl_host.es ? headless_open_es : headless_open)(&gl_host.context);
    failure = failure ? failure : check_driver(run);
    if (failure) {
        host_close();
        return failure;
    }
    gl_host.program = program_create(vertex_shader, fragment_shader);
    create_arrays();
    glGenQueries(COUNT_OF(gl_host.counts), gl_host.counts);
    *traits = (host_traits){.expected = run->expected,
                            .zero_to_one = GLAD_GL_ARB_clip_control,
                            .minus_one_to_one = true,
                            .flipping = GLAD_GL_ARB_clip_control,
                            .multisampling = !gl_host.es || run->expected.max_storage,
                            .depth_clamp = !gl_host.es,
                            .counting = GLAD_GL_ARB_pipeline_statistics_query};
    return NULL;
}

void host_close(void)
{
    headless_close(&gl_host.context);
}

void gl_host_replace_context(void)
{
    host_close();
    assert_null(host_open(gl_host.run, &(host_traits){0}));
}

cullis_backend *host_create_backend(cullis_hooks hooks)
{
    cullis_backend *backend = NULL;
    GLADloadfunc loader = wait_spy_wrap(gl_host.loader ? gl_host.loader : headless_get_proc_address);
    if (gl_host.web)
        loader = webgl_rules_wrap(loader);
    else if (gl_host.es && GLAD_GL_ES_VERSION_3_1)
        loader = es_limits_wrap(loader);
    assert_ok(cullis_gl_create(&(cullis_gl_desc){.get_proc_address = loader, .hooks = hooks}, &backend));
    gl_host.loader = NULL;
    return backend;
}

void host_destroy_backend(cullis_backend *backend)
{
    cullis_gl_destroy(backend);
}

uint32_t host_take_complaints(void)
{
    uint32_t waits = (uint32_t)(wait_spy_count() - gl_host.known_waits);
    GLenum error = glGetError();
    gl_host.known_waits += waits;
    if (waits || error)
        printf("%u calls could have blocked; glGetError gives 0x%04X\n", waits, error);
    return waits + (error != GL_NO_ERROR) + take_broken_rules();
}

static void bind_arrays(void)
{
    glBindVertexArray(gl_host.array);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, gl_host.transforms);
    glBindSampler(0, 0);
}

void host_write(host_array array, size_t offset, const void *data, size_t size)
{
    const size_t row = sizeof(float[16]);
    bind_arrays();
    if (array == HOST_TRANSFORM_ARRAY) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)(offset / row), 4, (GLsizei)(size / row), GL_RGBA, GL_FLOAT, data);
        return;
    }
    glBindBuffer(array_targets[array], gl_host.buffers[array]);
    glBufferSubData(array_targets[array], (GLintptr)offset, (GLsizeiptr)size, data);
}

cullis_depth_image host_use_target(uint32_t width, uint32_t height, uint32_t samples, float positions[4][2])
{
    target_destroy(&gl_host.target);
    assert_true(target_create(&gl_host.target, width, height, GL_RGBA8, samples > 1 ? samples : 0));
    positions[0][0] = positions[0][1] = 0.5f;
    for (uint32_t i = 0; samples > 1 && i < samples; i++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, positions[i]);
    return target_depth(&gl_host.target);
}

/* The flush stands for the swap of buffers that comes before a frame. Just before glFinish, it would make Zink 22
 * return from that early. */
void *host_begin_commands(void)
{
    glFlush();
    gl_host.count_total = 0;
    return NULL;
}

void host_begin_pass(const host_pass *pass)
{
    target_bind(&gl_host.target);
    glViewport((GLint)pass->x, (GLint)pass->y, (GLsizei)pass->width, (GLsizei)pass->height);
    if (gl_host.es)
        glDepthRangef(pass->min_depth, pass->max_depth);
    else
        glDepthRange(pass->min_depth, pass->max_depth);
    if (GLAD_GL_ARB_clip_control)
        glClipControl(pass->flipped ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      pass->depth_range == CULLIS_DEPTH_ZERO_TO_ONE ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthMask(GL_TRUE);
    if (!pass->keep_colour)
        glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    if (!pass->keep_depth)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, pass->far_depth, 0);
}

static void set_switch(GLenum name, bool on)
{
    (on ? glEnable : glDisable)(name);
}

void host_bind(const host_state *state)
{
    glUseProgram(gl_host.program);
    glUniformMatrix4fv(glGetUniformLocation(gl_host.program, "clip_from_world"), 1, GL_FALSE, state->clip_from_world);
    bind_arrays();
    set_switch(GL_CULL_FACE, state->culling != HOST_CULL_NONE);
    glCullFace(state->culling == HOST_CULL_CLOCKWISE ? GL_BACK : GL_FRONT);
    set_switch(GL_DEPTH_TEST, state->depth_test != HOST_DEPTH_OFF);
    glDepthFunc(state->depth_test == HOST_DEPTH_GREATER ? GL_GREATER : GL_LESS);
    glDepthMask(state->depth_write);
    if (!gl_host.es)
        set_switch(GL_DEPTH_CLAMP, state->depth_clamp);
    set_switch(GL_POLYGON_OFFSET_FILL, state->depth_bias != 0);
    glPolygonOffset(0, state->depth_bias);
    gl_host.index_size = state->index_size;
}

static const void *as_pointer(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* ES has no base vertex, so the positions are moved instead. */
void host_draw(uint32_t id, cullis_index_range range)
{
    glVertexAttribI4ui(ID_ATTRIBUTE, id, 0, 0, 0);
    glBindBuffer(GL_ARRAY_BUFFER, gl_host.buffers[HOST_POSITION_ARRAY]);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, as_pointer((size_t)range.base_vertex * sizeof(float[3])));
    glDrawElements(GL_TRIANGLES, (GLsizei)range.index_count,
                   gl_host.index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                   as_pointer((size_t)range.first_index * gl_host.index_size));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

void host_begin_count(void)
{
    glBeginQuery(GL_PRIMITIVES_SUBMITTED_ARB, gl_host.counts[gl_host.count_total++]);
}

void host_end_count(void)
{
    glEndQuery(GL_PRIMITIVES_SUBMITTED_ARB);
}

/* Depth that was rendered needs no barrier before it is sampled. */
void host_end_pass(void)
{
}

void host_submit(void)
{
    webgl_rules_yield();
}

void host_wait(void)
{
    glFinish();
    webgl_rules_yield();
}

uint32_t host_counted_triangles(void)
{
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < gl_host.count_total; i++) {
        GLuint counted = 0;
        glGetQueryObjectuiv(gl_host.counts[i], GL_QUERY_RESULT, &counted);
        triangles += counted;
    }
    return triangles;
}

void host_read_pixels(uint32_t *pixels)
{
    target_read(&gl_host.target, pixels);
}
