/* Buffers, and the fences that tell when one may be written again. */
#include <string.h>

#include "backend/gl/backend.h"
#include "base/host.h"

/* glGetError would clear the host's errors, so the size that the buffer ends up with tells whether this worked. */
static bool allocate_storage(const gl_calls *gl, GLuint buffer, ptrdiff_t size, GLenum usage)
{
    int64_t allocated = -1;
    GLuint hosts = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, size, NULL, usage);
    gl->GetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &allocated);
    gl->BindBuffer(GL_ARRAY_BUFFER, hosts);
    return allocated == size;
}

static cullis_result create(void *self, size_t size, GLenum usage, cullis_handle *buffer)
{
    const gl_backend *backend = self;
    GLuint name = 0;
    backend->gl.GenBuffers(1, &name);
    if (!name || size > PTRDIFF_MAX || !allocate_storage(&backend->gl, name, (ptrdiff_t)size, usage)) {
        cullis_gl_destroy_buffer(self, name);
        return cullis_fail(&backend->hooks, CULLIS_ERROR_MEMORY, "GL could not allocate a buffer");
    }
    *buffer = name;
    return CULLIS_OK;
}

cullis_result cullis_gl_create_buffer(void *self, size_t size, cullis_handle *buffer)
{
    return create(self, size, GL_STREAM_DRAW, buffer);
}

cullis_result cullis_gl_create_storage(void *self, size_t size, bool readable, cullis_handle *buffer)
{
    return create(self, size, readable ? GL_STREAM_READ : GL_DYNAMIC_COPY, buffer);
}

void cullis_gl_destroy_buffer(void *self, cullis_handle buffer)
{
    const gl_backend *backend = self;
    GLuint name = (GLuint)buffer;
    backend->gl.DeleteBuffers(1, &name);
}

/* The view knows from its fences that the GPU is done with the buffer. glBufferSubData would leave the driver to
 * work that out, and to wait if in doubt; but it is all that WebGL has. */
static bool write_bound_buffer(const gl_calls *gl, const void *data, size_t size)
{
    if (!gl->has.mapping) {
        gl->BufferSubData(GL_ARRAY_BUFFER, 0, (ptrdiff_t)size, data);
        return true;
    }
    void *mapped = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (ptrdiff_t)size,
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (mapped)
        memcpy(mapped, data, size);
    return mapped && gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

cullis_result cullis_gl_upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size)
{
    const gl_backend *backend = self;
    const gl_calls *gl = &backend->gl;
    (void)commands;
    if (size == 0)
        return CULLIS_OK;
    GLuint hosts = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, (GLuint)buffer);
    bool written = write_bound_buffer(gl, data, size);
    gl->BindBuffer(GL_ARRAY_BUFFER, hosts);
    return written ? CULLIS_OK : cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not write a buffer");
}

/* The copy targets are also the names of their bindings. */
void cullis_gl_copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size)
{
    const gl_calls *gl = &((const gl_backend *)self)->gl;
    (void)commands;
    GLuint hosts_source = swap_buffer(gl, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, (GLuint)from);
    GLuint hosts_target = swap_buffer(gl, GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, (GLuint)to);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (ptrdiff_t)size);
    gl->BindBuffer(GL_COPY_READ_BUFFER, hosts_source);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, hosts_target);
}

/* GL has no unsynchronised map for reading, but the fence has left this one nothing to wait for. */
cullis_result cullis_gl_read(void *self, cullis_handle buffer, void *data, size_t size)
{
    const gl_backend *backend = self;
    const gl_calls *gl = &backend->gl;
    GLuint hosts = swap_buffer(gl, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, (GLuint)buffer);
    const void *mapped = gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (ptrdiff_t)size, GL_MAP_READ_BIT);
    if (mapped)
        memcpy(data, mapped, size);
    bool whole = mapped && gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    gl->BindBuffer(GL_COPY_READ_BUFFER, hosts);
    return whole ? CULLIS_OK : cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not read a buffer");
}

cullis_result cullis_gl_create_fence(void *self, void *commands, cullis_handle *fence)
{
    const gl_backend *backend = self;
    (void)commands;
    if (backend->filler_query)
        backend->gl.QueryCounter(backend->filler_query, GL_TIMESTAMP);
    GLsync sync = backend->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!sync)
        return cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not create a fence");
    *fence = handle_from_pointer(sync);
    return CULLIS_OK;
}

void cullis_gl_destroy_fence(void *self, cullis_handle fence)
{
    const gl_backend *backend = self;
    backend->gl.DeleteSync(pointer_from_handle(fence));
}

/* A timeout of 0 only asks. The flush is for hosts that never swap buffers, whose fences might otherwise never pass.
 * A wait that fails means a lost context, where nothing reads the buffer any more. */
bool cullis_gl_fence_passed(void *self, cullis_handle fence)
{
    const gl_backend *backend = self;
#ifdef __EMSCRIPTEN__
    /* Its glClientWaitSync may take the timeout in two halves, and then traps. Browsers flush by themselves. */
    GLint status = 0;
    backend->gl.GetSynciv(pointer_from_handle(fence), GL_SYNC_STATUS, 1, NULL, &status);
    return status != GL_UNSIGNALED;
#else
    return backend->gl.ClientWaitSync(pointer_from_handle(fence), GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
#endif
}
