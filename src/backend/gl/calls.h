/* The GL calls that the backend makes, in groups that a context has or lacks as a whole. */
#ifndef CULLIS_BACKEND_GL_CALLS_H
#define CULLIS_BACKEND_GL_CALLS_H

#include "backend/gl/names.h"
#include "cullis/gl.h"

#ifdef _WIN32
#define GL_CONVENTION __stdcall
#else
#define GL_CONVENTION
#endif

/* clang-format off */
/* What GL 3.3, ES 3.0 and WebGL2 share. */
#define CORE_CALLS(X) \
    X(void, AttachShader, (GLuint program, GLuint shader)) \
    X(void, BeginQuery, (GLenum target, GLuint query)) \
    X(void, BindBuffer, (GLenum target, GLuint buffer)) \
    X(void, BindVertexArray, (GLuint array)) \
    X(void, BufferData, (GLenum target, ptrdiff_t size, const void *data, GLenum usage)) \
    X(void, BufferSubData, (GLenum target, ptrdiff_t offset, ptrdiff_t size, const void *data)) \
    X(GLenum, ClientWaitSync, (GLsync sync, GLbitfield flags, uint64_t timeout)) \
    X(void, ColorMask, (GLboolean r, GLboolean g, GLboolean b, GLboolean a)) \
    X(void, CompileShader, (GLuint shader)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum stage)) \
    X(void, DeleteBuffers, (GLsizei count, const GLuint *buffers)) \
    X(void, DeleteProgram, (GLuint program)) \
    X(void, DeleteQueries, (GLsizei count, const GLuint *queries)) \
    X(void, DeleteShader, (GLuint shader)) \
    X(void, DeleteSync, (GLsync sync)) \
    X(void, DeleteVertexArrays, (GLsizei count, const GLuint *arrays)) \
    X(void, DepthFunc, (GLenum function)) \
    X(void, DepthMask, (GLboolean write)) \
    X(void, Disable, (GLenum name)) \
    X(void, DisableVertexAttribArray, (GLuint attribute)) \
    X(void, DrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instances)) \
    X(void, DrawElementsInstanced, (GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances)) \
    X(void, Enable, (GLenum name)) \
    X(void, EnableVertexAttribArray, (GLuint attribute)) \
    X(void, EndQuery, (GLenum target)) \
    X(GLsync, FenceSync, (GLenum condition, GLbitfield flags)) \
    X(void, GenBuffers, (GLsizei count, GLuint *buffers)) \
    X(void, GenQueries, (GLsizei count, GLuint *queries)) \
    X(void, GenVertexArrays, (GLsizei count, GLuint *arrays)) \
    X(void, GetBufferParameteri64v, (GLenum target, GLenum name, int64_t *value)) \
    X(void, GetIntegeri_v, (GLenum name, GLuint index, GLint *values)) \
    X(void, GetIntegerv, (GLenum name, GLint *values)) \
    X(void, GetProgramiv, (GLuint program, GLenum name, GLint *value)) \
    X(void, GetQueryiv, (GLenum target, GLenum name, GLint *value)) \
    X(void, GetQueryObjectuiv, (GLuint query, GLenum name, GLuint *value)) \
    X(const uint8_t *, GetString, (GLenum name)) \
    X(const uint8_t *, GetStringi, (GLenum name, GLuint index)) \
    X(void, GetSynciv, (GLsync sync, GLenum name, GLsizei room, GLsizei *count, GLint *values)) \
    X(GLint, GetUniformLocation, (GLuint program, const char *name)) \
    X(void, GetVertexAttribiv, (GLuint attribute, GLenum name, GLint *value)) \
    X(void, GetVertexAttribPointerv, (GLuint attribute, GLenum name, void **offset)) \
    X(GLboolean, IsEnabled, (GLenum name)) \
    X(void, LinkProgram, (GLuint program)) \
    X(void, ShaderSource, (GLuint shader, GLsizei count, const char *const *sources, const GLint *lengths)) \
    X(void, UniformMatrix4fv, (GLint location, GLsizei count, GLboolean transpose, const float *values)) \
    X(void, UseProgram, (GLuint program)) \
    X(void, VertexAttribDivisor, (GLuint attribute, GLuint divisor)) \
    X(void, VertexAttribI4ui, (GLuint attribute, GLuint x, GLuint y, GLuint z, GLuint w)) \
    X(void, VertexAttribIPointer, (GLuint attribute, GLint size, GLenum type, GLsizei stride, const void *offset)) \
    X(void, VertexAttribPointer, \
      (GLuint attribute, GLint size, GLenum type, GLboolean normalise, GLsizei stride, const void *offset))

#define DESKTOP_CALLS(X) \
    X(void, BeginConditionalRender, (GLuint query, GLenum mode)) \
    X(void, EndConditionalRender, (void)) \
    X(void, GetQueryObjectui64v, (GLuint query, GLenum name, uint64_t *value)) \
    X(void, QueryCounter, (GLuint query, GLenum target))

#define MAPPING_CALLS(X) \
    X(void *, MapBufferRange, (GLenum target, ptrdiff_t offset, ptrdiff_t size, GLbitfield access)) \
    X(GLboolean, UnmapBuffer, (GLenum target))

#define INDEXED_CALLS(X) \
    X(void, ColorMaski, (GLuint index, GLboolean r, GLboolean g, GLboolean b, GLboolean a)) \
    X(void, Disablei, (GLenum name, GLuint index)) \
    X(void, Enablei, (GLenum name, GLuint index)) \
    X(GLboolean, IsEnabledi, (GLenum name, GLuint index))

#define POLYGON_MODE_CALLS(X) \
    X(void, PolygonMode, (GLenum face, GLenum mode))

#define BASE_VERTEX_CALLS(X) \
    X(void, DrawElementsInstancedBaseVertex, \
      (GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances, GLint base_vertex))

#define BASE_INSTANCE_CALLS(X) \
    X(void, DrawArraysInstancedBaseInstance, \
      (GLenum mode, GLint first, GLsizei count, GLsizei instances, GLuint base_instance)) \
    X(void, DrawElementsInstancedBaseVertexBaseInstance, (GLenum mode, GLsizei count, GLenum type, \
      const void *offset, GLsizei instances, GLint base_vertex, GLuint base_instance))

#define MULTI_DRAW_CALLS(X) \
    X(void, MultiDrawElementsIndirect, (GLenum mode, GLenum type, const void *offset, GLsizei count, GLsizei stride))

#define DRAW_COUNT_CALLS(X) \
    X(void, MultiDrawElementsIndirectCount, \
      (GLenum mode, GLenum type, const void *offset, ptrdiff_t count_offset, GLsizei max_count, GLsizei stride))

#define COMPUTE_CALLS(X) \
    X(void, ActiveTexture, (GLenum unit)) \
    X(void, BindBufferBase, (GLenum target, GLuint index, GLuint buffer)) \
    X(void, BindBufferRange, (GLenum target, GLuint index, GLuint buffer, ptrdiff_t offset, ptrdiff_t size)) \
    X(void, BindSampler, (GLuint unit, GLuint sampler)) \
    X(void, BindTexture, (GLenum target, GLuint texture)) \
    X(void, BindVertexBuffer, (GLuint binding, GLuint buffer, ptrdiff_t offset, GLsizei stride)) \
    X(void, CopyBufferSubData, (GLenum from, GLenum to, ptrdiff_t from_offset, ptrdiff_t to_offset, ptrdiff_t size)) \
    X(void, DeleteSamplers, (GLsizei count, const GLuint *samplers)) \
    X(void, DispatchCompute, (GLuint x, GLuint y, GLuint z)) \
    X(void, DispatchComputeIndirect, (ptrdiff_t offset)) \
    X(void, DrawElementsIndirect, (GLenum mode, GLenum type, const void *offset)) \
    X(void, GenSamplers, (GLsizei count, GLuint *samplers)) \
    X(void, GetInteger64i_v, (GLenum name, GLuint index, int64_t *value)) \
    X(void, GetInteger64v, (GLenum name, int64_t *value)) \
    X(void, GetTexLevelParameteriv, (GLenum target, GLint level, GLenum name, GLint *value)) \
    X(void, GetTexParameteriv, (GLenum target, GLenum name, GLint *value)) \
    X(GLboolean, IsTexture, (GLuint texture)) \
    X(void, MemoryBarrier, (GLbitfield readers)) \
    X(void, SamplerParameteri, (GLuint sampler, GLenum name, GLint value)) \
    X(void, TexParameteri, (GLenum target, GLenum name, GLint value)) \
    X(void, Uniform4uiv, (GLint location, GLsizei count, const GLuint *values))

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE_CALL(result, name, parameters) result (GL_CONVENTION *name) parameters;
/* clang-format on */

/* What not every context has. */
typedef struct gl_features {
    /* The groups of calls. */
    bool desktop, mapping, indexed, polygon_mode, base_vertex, base_instance, multi_draw, draw_count, compute;
    /* State, and kinds of query. */
    bool parameter_buffer, query_buffer, viewport_array, feedback_objects, conservative_queries;
    bool clip_distances, depth_bounds, depth_clamp, sample_mask, compatibility;
    /* Zink can pass a fence too early if nothing was recorded between the last flush and it. */
    bool hasty_fences;
} gl_features;

typedef struct gl_calls {
    CORE_CALLS(DECLARE_CALL)
    DESKTOP_CALLS(DECLARE_CALL)
    MAPPING_CALLS(DECLARE_CALL)
    INDEXED_CALLS(DECLARE_CALL)
    POLYGON_MODE_CALLS(DECLARE_CALL)
    BASE_VERTEX_CALLS(DECLARE_CALL)
    BASE_INSTANCE_CALLS(DECLARE_CALL)
    MULTI_DRAW_CALLS(DECLARE_CALL)
    DRAW_COUNT_CALLS(DECLARE_CALL)
    COMPUTE_CALLS(DECLARE_CALL)
    gl_features has;
} gl_calls;

/* Fills in `gl` for the current context. */
cullis_result cullis_gl_load(gl_calls *gl, const cullis_gl_desc *desc);

/* 0 in a lost context, which writes nothing. */
static inline GLuint get_integer(const gl_calls *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (GLuint)value;
}

/* While it is, GL refuses to bind another program. */
static inline bool feedback_is_running(const gl_calls *gl)
{
    return gl->has.feedback_objects && get_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
           !get_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
}

/* Returns what was bound. */
static inline GLuint swap_buffer(const gl_calls *gl, GLenum target, GLenum binding, GLuint buffer)
{
    GLuint bound = get_integer(gl, binding);
    if (bound != buffer)
        gl->BindBuffer(target, buffer);
    return bound;
}

/* GL takes an offset into a buffer in the guise of a pointer. */
static inline const void *buffer_offset(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
