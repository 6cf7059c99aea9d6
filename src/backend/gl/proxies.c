/* Draws proxies inside occlusion queries. A proxy is one instance of a fan around its corner. */
#include "backend/gl/backend.h"
#include "backend/gl/state.h"
#include "base/host.h"
#include "shaders/proxy.vert.h"

enum { ATTRIBUTES = 4 }; /* the corner and three edges */

cullis_result cullis_gl_create_proxy_program(gl_backend *backend)
{
    const gl_stage stages[] = {{GL_VERTEX_SHADER, PROXY_VERT}, {GL_FRAGMENT_SHADER, "void main() {}\n"}};
    const gl_calls *gl = &backend->gl;
    GLuint program = backend->proxy_program = cullis_gl_link(gl, stages, 2);
    gl->GenVertexArrays(1, &backend->proxy_array);
    if (!program || !backend->proxy_array) {
        cullis_gl_destroy_proxy_program(backend);
        return cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not build the program that draws proxies");
    }
    backend->clip_from_proxy = gl->GetUniformLocation(program, "clip_from_proxy");
    return CULLIS_OK;
}

void cullis_gl_destroy_proxy_program(const gl_backend *backend)
{
    backend->gl.DeleteProgram(backend->proxy_program);
    backend->gl.DeleteVertexArrays(1, &backend->proxy_array);
}

static void point_at_proxy(const gl_calls *gl, const cullis_proxy_pass *pass, uint32_t proxy)
{
    size_t offset = pass->proxies_offset + proxy * sizeof(cullis_proxy);
    for (GLuint i = 0; i < ATTRIBUTES; i++)
        gl->VertexAttribPointer(i, 3, GL_FLOAT, false, sizeof(cullis_proxy),
                                buffer_offset(offset + i * sizeof(float[3])));
}

static void run(const gl_calls *gl, const cullis_proxy_pass *pass, const GLuint *queries)
{
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
    point_at_proxy(gl, pass, 0);
    for (uint32_t i = 0; i < pass->query_count; i++) {
        uint32_t first = pass->first_proxy[i];
        GLsizei count = (GLsizei)(pass->first_proxy[i + 1] - first);
        gl->BeginQuery(GL_ANY_SAMPLES_PASSED, queries[i]);
        if (gl->has.base_instance) {
            gl->DrawArraysInstancedBaseInstance(GL_TRIANGLE_FAN, 0, CULLIS_PROXY_VERTICES, count, first);
        } else {
            point_at_proxy(gl, pass, first);
            gl->DrawArraysInstanced(GL_TRIANGLE_FAN, 0, CULLIS_PROXY_VERTICES, count);
        }
        gl->EndQuery(GL_ANY_SAMPLES_PASSED);
    }
}

void cullis_gl_draw_proxies(const gl_backend *backend, const cullis_proxy_pass *pass, const GLuint *queries)
{
    const gl_calls *gl = &backend->gl;
    host_state hosts_state;
    cullis_gl_set_proxy_state(gl, pass->reversed_z, &hosts_state);
    GLuint hosts_program = get_integer(gl, GL_CURRENT_PROGRAM);
    GLuint hosts_array = get_integer(gl, GL_VERTEX_ARRAY_BINDING);
    GLuint hosts_buffer = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, (GLuint)pass->buffer);
    gl->UseProgram(backend->proxy_program);
    gl->UniformMatrix4fv(backend->clip_from_proxy, 1, false, pass->clip_from_proxy);
    gl->BindVertexArray(backend->proxy_array);

    run(gl, pass, queries);

    gl->BindBuffer(GL_ARRAY_BUFFER, hosts_buffer);
    gl->BindVertexArray(hosts_array);
    gl->UseProgram(hosts_program);
    cullis_gl_restore_state(gl, &hosts_state);
}
