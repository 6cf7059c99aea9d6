#include "demo/lighting.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

#include "gl/program.h"
#include "shaders/air.glsl.h"
#include "shaders/lit.frag.h"
#include "shaders/shadow.frag.h"
#include "shaders/sky.frag.h"
#include "shaders/sky.vert.h"
#include "shaders/surfaces.glsl.h"

enum { SHADOW_SIZE = 4096, SHADOW_UNIT = 1 };

/* In metres. */
static const float SHADOW_REACH = 240, SHADOW_DEPTH = 600, SHADOW_SLACK = 120;
static const float TOWARDS_SUN[3] = {-0.21f, 0.78f, 0.59f};

typedef struct shader_text {
    char text[sizeof AIR_GLSL + sizeof SURFACES_GLSL + sizeof LIT_FRAG + 2048];
} shader_text;

/* Puts what the fragment shaders share in front of `body`. */
static const char *completed(shader_text *source, const char *defines, const char *surfaces, const char *body)
{
#define SURFACE_FORMAT(name) "const uint " #name " = %du;\n"
#define SURFACE_VALUE(name) LEVEL_##name,
    snprintf(source->text, sizeof source->text, "#version 330 core\n" LEVEL_SURFACES(SURFACE_FORMAT) "%s%s%s%s",
             LEVEL_SURFACES(SURFACE_VALUE) defines, AIR_GLSL, surfaces, body);
    return source->text;
}

static bool create_shadow_map(level_lighting *lighting)
{
    glGenTextures(1, &lighting->shadow_map);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, lighting->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);

    glGenFramebuffers(1, &lighting->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, lighting->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, lighting->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool lighting_create(level_lighting *lighting)
{
    shader_text source;
    GLuint lit = renderer_program(completed(&source, "", SURFACES_GLSL, LIT_FRAG));
    GLuint lit_cut_out = renderer_program(completed(&source, "#define CUT_OUT\n", SURFACES_GLSL, LIT_FRAG));
    GLuint shadow = renderer_program("#version 330 core\nvoid main() {}\n");
    GLuint shadow_cut_out = renderer_program(completed(&source, "", SURFACES_GLSL, SHADOW_FRAG));
    *lighting = (level_lighting){.lit = {{lit, lit_cut_out, lit}, {RENDER_SOLID, RENDER_SOLID, RENDER_BLEND}},
                                 .shadow = {{shadow, shadow_cut_out, 0}, {RENDER_SOLID, RENDER_SOLID}},
                                 .sky_program = program_create(SKY_VERT, completed(&source, "", "", SKY_FRAG)),
                                 .sun.origin = {INFINITY}};
    glGenVertexArrays(1, &lighting->sky_vertex_array);
    return lit && lit_cut_out && shadow && shadow_cut_out && lighting->sky_program && create_shadow_map(lighting);
}

void lighting_destroy(level_lighting *lighting)
{
    if (!lighting->sky_vertex_array)
        return;
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        glDeleteProgram(lighting->lit.programs[alpha]);
        glDeleteProgram(lighting->shadow.programs[alpha]);
    }
    glDeleteProgram(lighting->sky_program);
    glDeleteVertexArrays(1, &lighting->sky_vertex_array);
    glDeleteFramebuffers(1, &lighting->shadow_framebuffer);
    glDeleteTextures(1, &lighting->shadow_map);
}

void lighting_follow(level_lighting *lighting, level_renderer *renderer, const double eye[3], bool changed)
{
    cullis_camera *sun = &lighting->sun;
    if (!changed && hypot(eye[0] - sun->origin[0], eye[2] - sun->origin[2]) < SHADOW_SLACK)
        return;
    *sun = (cullis_camera){.origin = {eye[0], 0, eye[2]}};
    mat4 projection;
    glm_ortho(-SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, SHADOW_REACH, -SHADOW_DEPTH, SHADOW_DEPTH, projection);
    memcpy(sun->projection, projection, sizeof projection);
    cullis_camera_look(sun, GLM_VEC3_ZERO, (vec3){-TOWARDS_SUN[0], -TOWARDS_SUN[1], -TOWARDS_SUN[2]}, GLM_YUP);

    glBindFramebuffer(GL_FRAMEBUFFER, lighting->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        glUseProgram(lighting->shadow.programs[alpha]);
        glUniform1i(glGetUniformLocation(lighting->shadow.programs[alpha], "skip_movers"), GL_TRUE);
    }
    renderer_clear();
    renderer_begin(renderer, &lighting->shadow, sun);
    renderer_draw_all(renderer);
}

static void draw_sky(const level_lighting *lighting, const cullis_camera *camera)
{
    const float scales[3] = {1 / camera->projection[0], 1 / camera->projection[5], -1};
    mat3 world_from_screen;
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            world_from_screen[column][row] = camera->view[4 * row + column] * scales[column];
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glUseProgram(lighting->sky_program);
    glUniformMatrix3fv(glGetUniformLocation(lighting->sky_program, "world_from_screen"), 1, GL_FALSE,
                       (const float *)world_from_screen);
    glBindVertexArray(lighting->sky_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

cullis_drawer lighting_begin(level_lighting *lighting, level_renderer *renderer, const cullis_camera *camera)
{
    renderer_clear();
    draw_sky(lighting, camera);

    const cullis_camera *sun = &lighting->sun;
    mat4 texture_from_clip = {{0.5f, 0, 0, 0}, {0, 0.5f, 0, 0}, {0, 0, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}};
    mat4 clip_from_sun, shadow_from_eye;
    vec3 eye_from_sun;
    renderer_clip_from_eye(sun, clip_from_sun);
    glm_mat4_mul(texture_from_clip, clip_from_sun, shadow_from_eye);
    for (int axis = 0; axis < 3; axis++)
        eye_from_sun[axis] = (float)(camera->origin[axis] - sun->origin[axis]);
    glm_translate(shadow_from_eye, eye_from_sun);
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        GLuint program = lighting->lit.programs[alpha];
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "shadow_map"), SHADOW_UNIT);
        glUniform3fv(glGetUniformLocation(program, "towards_sun"), 1, TOWARDS_SUN);
        glUniformMatrix4fv(glGetUniformLocation(program, "shadow_from_eye"), 1, GL_FALSE,
                           (const float *)shadow_from_eye);
    }
    return renderer_begin(renderer, &lighting->lit, camera);
}
