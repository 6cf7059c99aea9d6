#include "es_rules.h"

#include <stdbool.h>
#include <stdio.h>

#include "replacement.h"
#include "support/check.h"

static GLADloadfunc inner;
static uint32_t broken_rules;

static void require(bool kept, const char *rule)
{
    if (!kept)
        printf("broken: %s\n", rule);
    broken_rules += !kept;
}

uint32_t take_broken_rules(void)
{
    uint32_t count = broken_rules;
    broken_rules = 0;
    return count;
}

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

enum { MOST_BLOCKS = 4, MOST_THREADS = 128, MOST_GROUPS = 65535, MOST_UNIFORM_BYTES = 16384, MOST_STORAGE = 1 << 27 };

enum { MOST_UNIFORMS = 512 };

/* Outside blocks, taking each to be a vector. */
static GLint uniform_components(GLuint program)
{
    GLint count = 0, components = 0;
    glGetProgramInterfaceiv(program, GL_UNIFORM, GL_ACTIVE_RESOURCES, &count);
    for (GLint i = 0; i < count; i++) {
        GLint values[2] = {0};
        glGetProgramResourceiv(program, GL_UNIFORM, (GLuint)i, 2, (GLenum[]){GL_BLOCK_INDEX, GL_ARRAY_SIZE}, 2, NULL,
                               values);
        components += values[0] < 0 ? 4 * values[1] : 0;
    }
    return components;
}

/* GL has no way to ask how much shared memory a shader takes. */
static void GLAD_API_PTR link_within_limits(GLuint program)
{
    GLuint shader = 0;
    GLint stage = 0, blocks = 0, size[3] = {0};
    glLinkProgram(program);
    glGetAttachedShaders(program, 1, NULL, &shader);
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    require(blocks <= (stage == GL_COMPUTE_SHADER ? MOST_BLOCKS : 0), "storage blocks in a shader");
    if (stage == GL_COMPUTE_SHADER)
        glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, size);
    require(stage != GL_COMPUTE_SHADER || uniform_components(program) <= MOST_UNIFORMS, "uniforms of a shader");
    require(size[0] * size[1] * size[2] <= MOST_THREADS, "threads in a work group");
}

static void GLAD_API_PTR dispatch_within_limits(GLuint x, GLuint y, GLuint z)
{
    require(x <= MOST_GROUPS && y <= MOST_GROUPS && z <= MOST_GROUPS, "work groups along an axis");
    glDispatchCompute(x, y, z);
}

static void GLAD_API_PTR bind_within_limits(GLenum target, GLuint index, GLuint buffer)
{
    require(index < MOST_BLOCKS, "storage binding points");
    glBindBufferBase(target, index, buffer);
}

static void GLAD_API_PTR bind_range_within_limits(GLenum target, GLuint index, GLuint buffer, GLintptr offset,
                                                  GLsizeiptr size)
{
    require(offset % 256 == 0, "alignment of a bound range");
    require(target != GL_UNIFORM_BUFFER || size <= MOST_UNIFORM_BYTES, "size of a uniform block");
    glBindBufferRange(target, index, buffer, offset, size);
}

static void GLAD_API_PTR get_least_limits(GLenum name, GLint64 *value)
{
    glGetInteger64v(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
        *value = MOST_STORAGE;
}

static GLADapiproc load_within_limits(const char *name)
{
    static const gl_replacement replacements[] = {{"glLinkProgram", (GLADapiproc)link_within_limits},
                                                  {"glDispatchCompute", (GLADapiproc)dispatch_within_limits},
                                                  {"glBindBufferBase", (GLADapiproc)bind_within_limits},
                                                  {"glBindBufferRange", (GLADapiproc)bind_range_within_limits},
                                                  {"glGetInteger64v", (GLADapiproc)get_least_limits}};
    return load_replaced(replacements, COUNT_OF(replacements), inner, name);
}

GLADloadfunc es_limits_wrap(GLADloadfunc loader)
{
    inner = loader;
    return load_within_limits;
}

enum { MOST_NEW = 4096 };

/* The queries and fences that were issued since the last yield. */
static uintptr_t new_names[MOST_NEW];
static size_t new_count;

void webgl_rules_yield(void)
{
    new_count = 0;
}

static void note_new(uintptr_t name)
{
    new_names[new_count++ % MOST_NEW] = name;
}

static bool is_new(uintptr_t name)
{
    for (size_t i = 0; i < new_count && i < MOST_NEW; i++)
        if (new_names[i] == name)
            return true;
    return false;
}

static const GLubyte *GLAD_API_PTR get_web_string(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 3.0 (WebGL 2.0)" : glGetString(name);
}

static void GLAD_API_PTR begin_web_query(GLenum target, GLuint query)
{
    note_new(query);
    ((PFNGLBEGINQUERYPROC)inner("glBeginQuery"))(target, query);
}

static void GLAD_API_PTR get_web_result(GLuint query, GLenum name, GLuint *value)
{
    require(name != GL_QUERY_RESULT || !is_new(query), "a result in the frame that asked for it");
    if (is_new(query))
        *value = 0;
    else
        ((PFNGLGETQUERYOBJECTUIVPROC)inner("glGetQueryObjectuiv"))(query, name, value);
}

static GLsync GLAD_API_PTR make_web_fence(GLenum condition, GLbitfield flags)
{
    GLsync fence = glFenceSync(condition, flags);
    note_new((uintptr_t)fence);
    return fence;
}

static GLenum GLAD_API_PTR ask_web_fence(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    require(timeout == 0, "a timeout");
    return is_new((uintptr_t)fence) ? GL_TIMEOUT_EXPIRED : glClientWaitSync(fence, flags, 0);
}

static void GLAD_API_PTR bind_web_buffer(GLenum target, GLuint buffer)
{
    require(target == GL_ARRAY_BUFFER, "a buffer that serves as both indices and other data");
    glBindBuffer(target, buffer);
}

/* It copies its data at once, and so is not among the calls that wait. */
static void GLAD_API_PTR write_web_buffer(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    glBufferSubData(target, offset, size, data);
}

static void check_pointer(GLsizei stride, const void *offset)
{
    require(!offset || integer(GL_ARRAY_BUFFER_BINDING), "a client-side array");
    require(stride <= 255 && stride % 4 == 0 && (uintptr_t)offset % 4 == 0, "stride or alignment of an attribute");
}

static void GLAD_API_PTR point_at_floats(GLuint index, GLint size, GLenum type, GLboolean normalise, GLsizei stride,
                                         const void *offset)
{
    check_pointer(stride, offset);
    glVertexAttribPointer(index, size, type, normalise, stride, offset);
}

static void GLAD_API_PTR point_at_integers(GLuint index, GLint size, GLenum type, GLsizei stride, const void *offset)
{
    check_pointer(stride, offset);
    glVertexAttribIPointer(index, size, type, stride, offset);
}

static void GLAD_API_PTR draw_web_proxies(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    GLboolean mask[4] = {0};
    glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    require(!(mask[0] || mask[1] || mask[2] || mask[3]), "a draw buffer that the fragment shader does not write");
    glDrawArraysInstanced(mode, first, count, instances);
}

static GLADapiproc load_for_web(const char *name)
{
    static const gl_replacement replacements[] = {{"glGetString", (GLADapiproc)get_web_string},
                                                  {"glBeginQuery", (GLADapiproc)begin_web_query},
                                                  {"glGetQueryObjectuiv", (GLADapiproc)get_web_result},
                                                  {"glFenceSync", (GLADapiproc)make_web_fence},
                                                  {"glClientWaitSync", (GLADapiproc)ask_web_fence},
                                                  {"glBindBuffer", (GLADapiproc)bind_web_buffer},
                                                  {"glBufferSubData", (GLADapiproc)write_web_buffer},
                                                  {"glVertexAttribPointer", (GLADapiproc)point_at_floats},
                                                  {"glVertexAttribIPointer", (GLADapiproc)point_at_integers},
                                                  {"glDrawArraysInstanced", (GLADapiproc)draw_web_proxies}};
    require(!strstr(name, "MapBuffer") && !strstr(name, "BaseVertex"), "a call that WebGL2 lacks");
    return load_replaced(replacements, COUNT_OF(replacements), inner, name);
}

GLADloadfunc webgl_rules_wrap(GLADloadfunc loader)
{
    inner = loader;
    return load_for_web;
}
