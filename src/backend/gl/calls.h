/* The part of OpenGL that the backend uses, declared here so that it needs no GL header. */
#ifndef CULLIS_BACKEND_GL_CALLS_H
#define CULLIS_BACKEND_GL_CALLS_H

#include "cullis/gl.h"

#ifdef _WIN32
#define GL_CONVENTION __stdcall
#else
#define GL_CONVENTION
#endif

typedef uint32_t GLenum, GLuint, GLbitfield;
typedef int32_t GLint, GLsizei;
typedef uint8_t GLboolean;
typedef struct gl_sync *GLsync;

enum {
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_ALPHA_TEST = 0x0BC0,
    GL_ANY_SAMPLES_PASSED = 0x8C2F,
    GL_ANY_SAMPLES_PASSED_CONSERVATIVE = 0x8D6A,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_BACK = 0x0405,
    GL_BLEND = 0x0BE2,
    GL_BUFFER_SIZE = 0x8764,
    GL_BUFFER_UPDATE_BARRIER_BIT = 0x0200,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_WRITEMASK = 0x0C23,
    GL_COMMAND_BARRIER_BIT = 0x0040,
    GL_COMPUTE_SHADER = 0x91B9,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 0x0002,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_COPY_READ_BUFFER = 0x8F36,
    GL_COPY_WRITE_BUFFER = 0x8F37,
    GL_CULL_FACE = 0x0B44,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_CURRENT_QUERY = 0x8865,
    GL_DEPTH_BOUNDS_TEST_EXT = 0x8890,
    GL_DEPTH_CLAMP = 0x864F,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_DEPTH_FUNC = 0x0B74,
    GL_DEPTH_STENCIL_TEXTURE_MODE = 0x90EA,
    GL_DEPTH_TEST = 0x0B71,
    GL_DEPTH_WRITEMASK = 0x0B72,
    GL_DISPATCH_INDIRECT_BUFFER = 0x90EE,
    GL_DISPATCH_INDIRECT_BUFFER_BINDING = 0x90EF,
    GL_DRAW_INDIRECT_BUFFER = 0x8F3F,
    GL_DRAW_INDIRECT_BUFFER_BINDING = 0x8F43,
    GL_DYNAMIC_COPY = 0x88EA,
    GL_EXTENSIONS = 0x1F03,
    GL_FILL = 0x1B02,
    GL_FLOAT = 0x1406,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_FRONT_AND_BACK = 0x0408,
    GL_GEQUAL = 0x0206,
    GL_LEQUAL = 0x0203,
    GL_LINK_STATUS = 0x8B82,
    GL_MAP_INVALIDATE_RANGE_BIT = 0x0004,
    GL_MAP_READ_BIT = 0x0001,
    GL_MAP_UNSYNCHRONIZED_BIT = 0x0020,
    GL_MAP_WRITE_BIT = 0x0002,
    GL_MAX_CLIP_DISTANCES = 0x0D32,
    GL_MAX_DRAW_BUFFERS = 0x8824,
    GL_MAX_SHADER_STORAGE_BLOCK_SIZE = 0x90DE,
    GL_MAX_VERTEX_ATTRIBS = 0x8869,
    GL_NEAREST = 0x2600,
    GL_NUM_EXTENSIONS = 0x821D,
    GL_PARAMETER_BUFFER = 0x80EE,
    GL_PARAMETER_BUFFER_BINDING = 0x80EF,
    GL_POLYGON_MODE = 0x0B40,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_POLYGON_SMOOTH = 0x0B41,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_PRIMITIVE_RESTART = 0x8F9D,
    GL_QUERY_BUFFER = 0x9192,
    GL_QUERY_BUFFER_BINDING = 0x9193,
    GL_QUERY_COUNTER_BITS = 0x8864,
    GL_QUERY_RESULT = 0x8866,
    GL_QUERY_RESULT_AVAILABLE = 0x8867,
    GL_QUERY_WAIT = 0x8E13,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_RED = 0x1903,
    GL_RENDERER = 0x1F01,
    GL_SAMPLER_BINDING = 0x8919,
    GL_SAMPLES_PASSED = 0x8914,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_SAMPLE_MASK = 0x8E51,
    GL_SCISSOR_TEST = 0x0C11,
    GL_SHADER_STORAGE_BARRIER_BIT = 0x2000,
    GL_SHADER_STORAGE_BUFFER = 0x90D2,
    GL_SHADER_STORAGE_BUFFER_BINDING = 0x90D3,
    GL_SHADER_STORAGE_BUFFER_SIZE = 0x90D5,
    GL_SHADER_STORAGE_BUFFER_START = 0x90D4,
    GL_STENCIL_TEST = 0x0B90,
    GL_STREAM_DRAW = 0x88E0,
    GL_STREAM_READ = 0x88E1,
    GL_SYNC_FLUSH_COMMANDS_BIT = 0x0001,
    GL_SYNC_GPU_COMMANDS_COMPLETE = 0x9117,
    GL_TEXTURE0 = 0x84C0,
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_2D_MULTISAMPLE = 0x9100,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_BINDING_2D_MULTISAMPLE = 0x9104,
    GL_TEXTURE_FETCH_BARRIER_BIT = 0x0008,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_SAMPLES = 0x9106,
    GL_TEXTURE_SWIZZLE_R = 0x8E42,
    GL_TIMEOUT_EXPIRED = 0x911B,
    GL_TIMESTAMP = 0x8E28,
    GL_TRANSFORM_FEEDBACK_ACTIVE = 0x8E24,
    GL_TRANSFORM_FEEDBACK_PAUSED = 0x8E23,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_FAN = 0x0006,
    GL_UNIFORM_BUFFER = 0x8A11,
    GL_UNIFORM_BUFFER_BINDING = 0x8A28,
    GL_UNIFORM_BUFFER_SIZE = 0x8A2A,
    GL_UNIFORM_BUFFER_START = 0x8A29,
    GL_UNSIGNED_INT = 0x1405,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_VERSION = 0x1F02,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT = 0x0001,
    GL_VERTEX_SHADER = 0x8B31,
};

/* clang-format off */
#define CORE_CALLS(X) \
    X(void, AttachShader, (GLuint program, GLuint shader)) \
    X(void, BeginConditionalRender, (GLuint query, GLenum mode)) \
    X(void, BeginQuery, (GLenum target, GLuint query)) \
    X(void, BindBuffer, (GLenum target, GLuint buffer)) \
    X(void, BindVertexArray, (GLuint array)) \
    X(void, BufferData, (GLenum target, ptrdiff_t size, const void *data, GLenum usage)) \
    X(GLenum, ClientWaitSync, (GLsync sync, GLbitfield flags, uint64_t timeout)) \
    X(void, ColorMaski, (GLuint index, GLboolean r, GLboolean g, GLboolean b, GLboolean a)) \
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
    X(void, Disablei, (GLenum name, GLuint index)) \
    X(void, DisableVertexAttribArray, (GLuint attribute)) \
    X(void, DrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instances)) \
    X(void, DrawElementsBaseVertex, (GLenum mode, GLsizei count, GLenum type, const void *offset, GLint base_vertex)) \
    X(void, DrawElementsInstancedBaseVertex, \
      (GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances, GLint base_vertex)) \
    X(void, Enable, (GLenum name)) \
    X(void, Enablei, (GLenum name, GLuint index)) \
    X(void, EnableVertexAttribArray, (GLuint attribute)) \
    X(void, EndConditionalRender, (void)) \
    X(void, EndQuery, (GLenum target)) \
    X(GLsync, FenceSync, (GLenum condition, GLbitfield flags)) \
    X(void, GenBuffers, (GLsizei count, GLuint *buffers)) \
    X(void, GenQueries, (GLsizei count, GLuint *queries)) \
    X(void, GenVertexArrays, (GLsizei count, GLuint *arrays)) \
    X(void, GetBooleani_v, (GLenum name, GLuint index, GLboolean *values)) \
    X(void, GetBufferParameteri64v, (GLenum target, GLenum name, int64_t *value)) \
    X(void, GetIntegerv, (GLenum name, GLint *values)) \
    X(void, GetProgramiv, (GLuint program, GLenum name, GLint *value)) \
    X(void, GetQueryiv, (GLenum target, GLenum name, GLint *value)) \
    X(void, GetQueryObjectui64v, (GLuint query, GLenum name, uint64_t *value)) \
    X(void, GetQueryObjectuiv, (GLuint query, GLenum name, GLuint *value)) \
    X(const uint8_t *, GetString, (GLenum name)) \
    X(const uint8_t *, GetStringi, (GLenum name, GLuint index)) \
    X(GLint, GetUniformLocation, (GLuint program, const char *name)) \
    X(GLboolean, IsEnabled, (GLenum name)) \
    X(GLboolean, IsEnabledi, (GLenum name, GLuint index)) \
    X(void, LinkProgram, (GLuint program)) \
    X(void *, MapBufferRange, (GLenum target, ptrdiff_t offset, ptrdiff_t size, GLbitfield access)) \
    X(void, PolygonMode, (GLenum face, GLenum mode)) \
    X(void, QueryCounter, (GLuint query, GLenum target)) \
    X(void, ShaderSource, (GLuint shader, GLsizei count, const char *const *sources, const GLint *lengths)) \
    X(void, UniformMatrix4fv, (GLint location, GLsizei count, GLboolean transpose, const float *values)) \
    X(GLboolean, UnmapBuffer, (GLenum target)) \
    X(void, UseProgram, (GLuint program)) \
    X(void, VertexAttribDivisor, (GLuint attribute, GLuint divisor)) \
    X(void, VertexAttribI1ui, (GLuint attribute, GLuint value)) \
    X(void, VertexAttribIPointer, (GLuint attribute, GLint size, GLenum type, GLsizei stride, const void *offset)) \
    X(void, VertexAttribPointer, \
      (GLuint attribute, GLint size, GLenum type, GLboolean normalise, GLsizei stride, const void *offset))

#define BASE_INSTANCE_CALLS(X) \
    X(void, DrawArraysInstancedBaseInstance, \
      (GLenum mode, GLint first, GLsizei count, GLsizei instances, GLuint base_instance)) \
    X(void, DrawElementsInstancedBaseVertexBaseInstance, (GLenum mode, GLsizei count, GLenum type, \
      const void *offset, GLsizei instances, GLint base_vertex, GLuint base_instance))

#define INDIRECT_CALLS(X) \
    X(void, MultiDrawElementsIndirect, (GLenum mode, GLenum type, const void *offset, GLsizei count, GLsizei stride))

#define COMPUTE_CALLS(X) \
    X(void, ActiveTexture, (GLenum unit)) \
    X(void, BindBufferBase, (GLenum target, GLuint index, GLuint buffer)) \
    X(void, BindBufferRange, (GLenum target, GLuint index, GLuint buffer, ptrdiff_t offset, ptrdiff_t size)) \
    X(void, BindSampler, (GLuint unit, GLuint sampler)) \
    X(void, BindTexture, (GLenum target, GLuint texture)) \
    X(void, CopyBufferSubData, (GLenum from, GLenum to, ptrdiff_t from_offset, ptrdiff_t to_offset, ptrdiff_t size)) \
    X(void, DeleteSamplers, (GLsizei count, const GLuint *samplers)) \
    X(void, DispatchCompute, (GLuint x, GLuint y, GLuint z)) \
    X(void, DispatchComputeIndirect, (ptrdiff_t offset)) \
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

/* What a context has beyond 3.3. */
typedef struct gl_features {
    bool base_instance, indirect, parameter_buffer, query_buffer, viewport_array, feedback_objects;
    bool conservative_queries, depth_bounds, compatibility, compute;
} gl_features;

typedef struct gl_calls {
    CORE_CALLS(DECLARE_CALL)
    BASE_INSTANCE_CALLS(DECLARE_CALL)
    INDIRECT_CALLS(DECLARE_CALL)
    COMPUTE_CALLS(DECLARE_CALL)
    /* Null without `parameter_buffer`, or where it is broken. Its name depends on the version. */
    void(GL_CONVENTION *MultiDrawElementsIndirectCount)(GLenum mode, GLenum type, const void *offset,
                                                        ptrdiff_t count_offset, GLsizei max_count, GLsizei stride);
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
