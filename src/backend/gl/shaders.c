/* Builds programs, and keeps the compute shaders by name. */
#include <string.h>

#include "backend/gl/backend.h"
#include "base/host.h"

#ifndef __EMSCRIPTEN__ /* WebGL has no compute shaders, and their text would be a third of the library */
#include "shaders/blended.comp.h"
#include "shaders/clear.comp.h"
#include "shaders/clusters.comp.h"
#include "shaders/emit.comp.h"
#include "shaders/explain.comp.h"
#include "shaders/groups.comp.h"
#include "shaders/nearest_count.comp.h"
#include "shaders/nearest_pick.comp.h"
#include "shaders/objects.comp.h"
#include "shaders/patch.comp.h"
#include "shaders/pyramid_base.comp.h"
#include "shaders/pyramid_base_samples.comp.h"
#include "shaders/pyramid_levels.comp.h"
#include "shaders/scan.comp.h"
#endif

static const struct {
    const char *name, *source;
} sources[MAX_SHADERS] = {
#ifdef __EMSCRIPTEN__
    {NULL, NULL},
#else
    {"blended", BLENDED_COMP},
    {"clear", CLEAR_COMP},
    {"clusters", CLUSTERS_COMP},
    {"emit", EMIT_COMP},
    {"explain", EXPLAIN_COMP},
    {"groups", GROUPS_COMP},
    {"nearest_count", NEAREST_COUNT_COMP},
    {"nearest_pick", NEAREST_PICK_COMP},
    {"objects", OBJECTS_COMP},
    {"patch", PATCH_COMP},
    {"pyramid_base", PYRAMID_BASE_COMP},
    {"pyramid_base_samples", PYRAMID_BASE_SAMPLES_COMP},
    {"pyramid_levels", PYRAMID_LEVELS_COMP},
    {"scan", SCAN_COMP},
#endif
};

static const char *version_line(const gl_calls *gl, GLenum stage)
{
    if (stage == GL_COMPUTE_SHADER)
        return gl->has.desktop ? "#version 430 core\n" : "#version 310 es\n";
    return gl->has.desktop ? "#version 330 core\n" : "#version 300 es\n";
}

GLuint cullis_gl_link(const gl_calls *gl, const gl_stage *stages, uint32_t count)
{
    GLint linked = 0;
    bool whole = true; /* a program may link without one of its stages */
    GLuint program = gl->CreateProgram();
    if (!program)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        GLuint shader = gl->CreateShader(stages[i].kind);
        whole = shader;
        if (!whole)
            break;
        gl->ShaderSource(shader, 2, (const char *const[]){version_line(gl, stages[i].kind), stages[i].source}, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    if (whole) {
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    }
    if (!linked)
        gl->DeleteProgram(program);
    return linked ? program : 0;
}

cullis_result cullis_gl_load_shader(void *self, const char *name, cullis_handle *shader)
{
    gl_backend *backend = self;
    const gl_calls *gl = &backend->gl;
    for (size_t i = 0; i < MAX_SHADERS && sources[i].name; i++) {
        gl_shader *found = &backend->shaders[i];
        if (strcmp(name, sources[i].name) != 0)
            continue;
        if (!found->program) {
            const gl_stage stage = {GL_COMPUTE_SHADER, sources[i].source};
            found->program = cullis_gl_link(gl, &stage, 1);
            if (!found->program)
                return cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not build a compute shader");
            found->constants = gl->GetUniformLocation(found->program, "constants");
        }
        *shader = handle_from_pointer(found);
        return CULLIS_OK;
    }
    return cullis_fail(&backend->hooks, CULLIS_ERROR_ARGUMENT, "name is not that of a shader");
}

void cullis_gl_destroy_shaders(const gl_backend *backend)
{
    for (size_t i = 0; i < MAX_SHADERS; i++)
        if (backend->shaders[i].program)
            backend->gl.DeleteProgram(backend->shaders[i].program);
    if (backend->depth_sampler)
        backend->gl.DeleteSamplers(1, &backend->depth_sampler);
}
