#include "gl/program.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 4096 };

static const char *es_preamble(GLenum stage)
{
    return stage == GL_COMPUTE_SHADER
               ? "#version 310 es"
               : "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;\n#line 1\n";
}

static bool attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    const char *parts[] = {es_preamble(stage), strchr(source, '\n')};
    if (GLAD_GL_ES_VERSION_3_0 && parts[1])
        glShaderSource(shader, 2, parts, NULL);
    else
        glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
        const char *name = stage == GL_VERTEX_SHADER ? "vertex" : stage == GL_FRAGMENT_SHADER ? "fragment" : "compute";
        fprintf(stderr, "The %s shader does not compile:\n%s\n", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program)
{
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
        fprintf(stderr, "The shaders do not link:\n%s\n", log);
    }
    return linked;
}

GLuint program_create(const char *vertex_source, const char *fragment_source)
{
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_source) && attach(program, GL_FRAGMENT_SHADER, fragment_source) &&
        link_stages(program))
        return program;
    glDeleteProgram(program);
    return 0;
}

GLuint program_create_compute(const char *source)
{
    GLuint program = glCreateProgram();
    if (attach(program, GL_COMPUTE_SHADER, source) && link_stages(program))
        return program;
    glDeleteProgram(program);
    return 0;
}
