#include "gl/program.h"

#include <stdbool.h>
#include <stdio.h>

enum { LOG_SIZE = 4096 };

static bool attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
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
