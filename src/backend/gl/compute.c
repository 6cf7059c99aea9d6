/* Runs compute shaders on binding points and a texture unit that it borrows from the host. */
#include "backend/gl/backend.h"
#include "base/host.h"

/* Who may read what a dispatch wrote. */
enum {
    NEXT_DISPATCH = GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT,
    ANYONE =
        NEXT_DISPATCH | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT
};

typedef struct indexed_target {
    GLenum target, binding, start, size;
    GLuint count; /* of the binding points that we use */
} indexed_target;

static const indexed_target STORAGE = {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                                       GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
                                       CULLIS_DISPATCH_BUFFERS};
static const indexed_target UNIFORMS = {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                        GL_UNIFORM_BUFFER_SIZE, 1};

typedef struct saved_buffers {
    GLuint generic;
    struct {
        int64_t buffer, start, size;
    } points[CULLIS_DISPATCH_BUFFERS];
} saved_buffers;

/* What a sampler cannot override, and what makes a texture's red channel its depth. */
enum { TEXTURE_SETTINGS = 3 }; /* the last only in a compatibility profile */
static const struct {
    GLenum name;
    GLint value;
} READ_DEPTH[TEXTURE_SETTINGS] = {{GL_DEPTH_STENCIL_TEXTURE_MODE, GL_DEPTH_COMPONENT},
                                  {GL_TEXTURE_SWIZZLE_R, GL_RED},
                                  {GL_DEPTH_TEXTURE_MODE, GL_RED}};

typedef struct saved_unit {
    GLenum active, target;
    GLuint texture, sampler;
    GLint settings[TEXTURE_SETTINGS];
    bool changed[TEXTURE_SETTINGS];
} saved_unit;

static saved_buffers save_buffers(const gl_calls *gl, const indexed_target *kind)
{
    saved_buffers saved = {.generic = get_integer(gl, kind->binding)};
    for (GLuint i = 0; i < kind->count; i++) {
        gl->GetInteger64i_v(kind->binding, i, &saved.points[i].buffer);
        gl->GetInteger64i_v(kind->start, i, &saved.points[i].start);
        gl->GetInteger64i_v(kind->size, i, &saved.points[i].size);
    }
    return saved;
}

/* A buffer that was bound whole reports a size of 0. Binding to a point also sets the generic binding. */
static void restore_buffers(const gl_calls *gl, const indexed_target *kind, const saved_buffers *saved)
{
    for (GLuint i = 0; i < kind->count; i++) {
        GLuint buffer = (GLuint)saved->points[i].buffer;
        if (buffer && saved->points[i].size > 0)
            gl->BindBufferRange(kind->target, i, buffer, (ptrdiff_t)saved->points[i].start,
                                (ptrdiff_t)saved->points[i].size);
        else
            gl->BindBufferBase(kind->target, i, buffer);
    }
    gl->BindBuffer(kind->target, saved->generic);
}

/* The texture's own sampling state may compare depths, or want mipmaps that it does not have. */
static bool has_depth_sampler(gl_backend *backend)
{
    const gl_calls *gl = &backend->gl;
    if (backend->depth_sampler)
        return true;
    gl->GenSamplers(1, &backend->depth_sampler);
    if (!backend->depth_sampler)
        return false;
    gl->SamplerParameteri(backend->depth_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(backend->depth_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

/* False if the image is not what the dispatch says. Restore the unit either way. */
static bool bind_depth(const gl_backend *backend, const cullis_dispatch *dispatch, saved_unit *saved)
{
    const gl_calls *gl = &backend->gl;
    bool multisampled = dispatch->depth_samples > 1;
    GLenum binding = multisampled ? GL_TEXTURE_BINDING_2D_MULTISAMPLE : GL_TEXTURE_BINDING_2D;
    saved->active = get_integer(gl, GL_ACTIVE_TEXTURE);
    gl->ActiveTexture(GL_TEXTURE0);
    saved->target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    saved->texture = get_integer(gl, binding);
    saved->sampler = get_integer(gl, GL_SAMPLER_BINDING);
    if (!gl->IsTexture((GLuint)dispatch->depth))
        return false;
    gl->BindTexture(saved->target, (GLuint)dispatch->depth);
    gl->BindSampler(0, backend->depth_sampler);
    GLint samples = 1;
    if (multisampled)
        gl->GetTexLevelParameteriv(saved->target, 0, GL_TEXTURE_SAMPLES, &samples);
    if (get_integer(gl, binding) != dispatch->depth || (GLuint)samples != dispatch->depth_samples)
        return false;
    for (int i = 0; i < TEXTURE_SETTINGS - !gl->has.compatibility; i++) {
        gl->GetTexParameteriv(saved->target, READ_DEPTH[i].name, &saved->settings[i]);
        saved->changed[i] = saved->settings[i] != READ_DEPTH[i].value;
        if (saved->changed[i])
            gl->TexParameteri(saved->target, READ_DEPTH[i].name, READ_DEPTH[i].value);
    }
    return true;
}

static void restore_unit(const gl_calls *gl, const saved_unit *saved)
{
    for (int i = 0; i < TEXTURE_SETTINGS; i++)
        if (saved->changed[i])
            gl->TexParameteri(saved->target, READ_DEPTH[i].name, saved->settings[i]);
    gl->BindTexture(saved->target, saved->texture);
    gl->BindSampler(0, saved->sampler);
    gl->ActiveTexture(saved->active);
}

static void run(const gl_calls *gl, const cullis_dispatch *dispatch)
{
    const gl_shader *shader = pointer_from_handle(dispatch->shader);
    gl->UseProgram(shader->program);
    gl->Uniform4uiv(shader->constants, CULLIS_DISPATCH_CONSTANTS / 4, dispatch->constants);
    for (GLuint i = 0; i < CULLIS_DISPATCH_BUFFERS; i++)
        if (dispatch->buffers[i])
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, (GLuint)dispatch->buffers[i]);
    if (dispatch->uniforms)
        gl->BindBufferRange(GL_UNIFORM_BUFFER, 0, (GLuint)dispatch->uniforms, 0, (ptrdiff_t)dispatch->uniforms_size);
    if (dispatch->indirect) {
        gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, (GLuint)dispatch->indirect);
        gl->DispatchComputeIndirect((ptrdiff_t)dispatch->indirect_offset);
    } else {
        gl->DispatchCompute(dispatch->groups[0], dispatch->groups[1], 1);
    }
}

static void run_all(const gl_calls *gl, const cullis_dispatch *dispatches, uint32_t count)
{
    const saved_buffers storage = save_buffers(gl, &STORAGE), uniforms = save_buffers(gl, &UNIFORMS);
    GLuint program = get_integer(gl, GL_CURRENT_PROGRAM);
    GLuint indirect = get_integer(gl, GL_DISPATCH_INDIRECT_BUFFER_BINDING);
    for (uint32_t i = 0; i < count; i++) {
        gl->MemoryBarrier(NEXT_DISPATCH);
        run(gl, &dispatches[i]);
    }
    gl->MemoryBarrier(ANYONE);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, indirect);
    gl->UseProgram(program);
    restore_buffers(gl, &UNIFORMS, &uniforms);
    restore_buffers(gl, &STORAGE, &storage);
}

cullis_result cullis_gl_compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count)
{
    gl_backend *backend = self;
    const gl_calls *gl = &backend->gl;
    (void)commands;
    if (backend->conditional || feedback_is_running(gl))
        return cullis_fail(&backend->hooks, CULLIS_ERROR_ORDER,
                           "shaders cannot be run inside a condition or during transform feedback");
    bool reads_depth = count && dispatches[0].depth;
    if (reads_depth && !has_depth_sampler(backend))
        return cullis_fail(&backend->hooks, CULLIS_ERROR_MEMORY, "GL could not create a sampler");
    saved_unit unit = {0};
    bool ready = !reads_depth || bind_depth(backend, &dispatches[0], &unit);
    if (ready)
        run_all(gl, dispatches, count);
    if (reads_depth)
        restore_unit(gl, &unit);
    if (!ready)
        return cullis_fail(&backend->hooks, CULLIS_ERROR_ARGUMENT,
                           "depth.image is not a 2D texture with depth.sample_count samples");
    return CULLIS_OK;
}
