#include "demo/lighting.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "gl/program.h"
#include "level/block_grid.h"
#include "shaders/air.glsl.h"
#include "shaders/depth.frag.h"
#include "shaders/lit.frag.h"
#include "shaders/sky.frag.h"
#include "shaders/sky.vert.h"
#include "shaders/surfaces.glsl.h"

enum { SHADOW_SIZE = 4096, SHADOW_UNIT = 1 };

static const float SHADOW_REACH = 240, HAZE_DISTANCE = 600;                               /* metres */
static const float SHADOW_DEPTH = 2.5f, SHADOW_SLACK = 0.5f, SHADOW_OFFSET = 1 / 1200.0f; /* reaches */
static const float CLEAR_AIR_GAIN = 2.5f;
static const float TOWARDS_SUN[3] = {-0.21f, 0.78f, 0.59f};

/* Puts what the fragment shaders share in front of `body`. The caller frees the text. */
static char *completed(uint32_t in_use, const char *defines, const char *surfaces, const char *body)
{
#define SURFACE_FORMAT(name) "const uint " #name " = %du;\n"
#define SURFACE_VALUE(name) LEVEL_##name,
    static const char FORMAT[] =
        "#version 330 core\n" LEVEL_SURFACES(SURFACE_FORMAT) "const uint SURFACES_IN_USE = 0x%08xu;\n%s%s%s%s";
    size_t size = sizeof FORMAT + 8 + strlen(defines) + sizeof AIR_GLSL + strlen(surfaces) + strlen(body);
    char *text = allocate_array(size, 1);
    snprintf(text, size, FORMAT, LEVEL_SURFACES(SURFACE_VALUE) in_use, defines, AIR_GLSL, surfaces, body);
    return text;
}

bool surface_pass_create(render_pass *pass, const char *body, uint32_t in_use)
{
    *pass = (render_pass){0};
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        char *source = completed(in_use, alpha == LEVEL_CUT_OUT ? "#define CUT_OUT\n" : "", SURFACES_GLSL, body);
        pass->programs[alpha] = renderer_program(source);
        free(source);
    }
    return pass->programs[LEVEL_OPAQUE] && pass->programs[LEVEL_CUT_OUT];
}

void surface_pass_destroy(render_pass *pass)
{
    glDeleteProgram(pass->programs[LEVEL_OPAQUE]);
    glDeleteProgram(pass->programs[LEVEL_CUT_OUT]);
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
    char *sky = completed(0, "", "", SKY_FRAG);
    *lighting = (level_lighting){.sky_program = program_create(SKY_VERT, sky)};
    free(sky);
    glGenVertexArrays(1, &lighting->sky_vertex_array);
    return surface_pass_create(&lighting->depth_only, DEPTH_FRAG, ALL_SURFACES) && lighting->sky_program &&
           create_shadow_map(lighting);
}

void lighting_destroy(level_lighting *lighting)
{
    surface_pass_destroy(&lighting->lit);
    surface_pass_destroy(&lighting->depth_only);
    glDeleteProgram(lighting->sky_program);
    glDeleteVertexArrays(1, &lighting->sky_vertex_array);
    glDeleteFramebuffers(1, &lighting->shadow_framebuffer);
    glDeleteTextures(1, &lighting->shadow_map);
}

bool lighting_change_level(level_lighting *lighting, const level *world, float metre, float size)
{
    uint32_t in_use = 0;
    for (uint32_t i = 0; i < world->vertex_count; i++)
        in_use |= 1u << world->vertices[i].surface;
    for (int id = 0; world->blocks && id < BLOCK_ID_COUNT; id++)
        in_use |= 1u << BLOCK_KINDS[id].surface;
    lighting->metre = metre;
    lighting->shadow_reach = fminf(SHADOW_REACH * metre, 2 * size);
    lighting->sun.origin[0] = INFINITY;

    surface_pass_destroy(&lighting->lit);
    bool built = surface_pass_create(&lighting->lit, LIT_FRAG, in_use);
    lighting->lit.programs[LEVEL_BLENDED] = lighting->lit.programs[LEVEL_OPAQUE];
    lighting->lit.outputs[LEVEL_BLENDED] = RENDER_BLEND;
    return built;
}

float lighting_haze_distance(const level_lighting *lighting)
{
    return HAZE_DISTANCE * lighting->metre * (lighting->from_outside ? CLEAR_AIR_GAIN : 1);
}

static void skip_movers(const render_pass *pass, bool skip)
{
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        glUseProgram(pass->programs[alpha]);
        glUniform1i(glGetUniformLocation(pass->programs[alpha], "skip_movers"), skip);
    }
}

void lighting_follow(level_lighting *lighting, level_renderer *renderer, const double eye[3], bool changed)
{
    cullis_camera *sun = &lighting->sun;
    const float reach = lighting->shadow_reach, depth = SHADOW_DEPTH * reach;
    double gone = hypot(hypot(eye[0] - sun->origin[0], eye[2] - sun->origin[2]), (eye[1] - sun->origin[1]) / 4);
    if (!changed && gone < SHADOW_SLACK * reach)
        return;
    *sun = (cullis_camera){.origin = {eye[0], eye[1], eye[2]}};
    mat4 projection;
    glm_ortho(-reach, reach, -reach, reach, -depth, depth, projection);
    memcpy(sun->projection, projection, sizeof projection);
    cullis_camera_look(sun, GLM_VEC3_ZERO, (vec3){-TOWARDS_SUN[0], -TOWARDS_SUN[1], -TOWARDS_SUN[2]}, GLM_YUP);

    glBindFramebuffer(GL_FRAMEBUFFER, lighting->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    renderer_clear();
    skip_movers(&lighting->depth_only, true);
    renderer_begin(renderer, &lighting->depth_only, sun);
    renderer_draw_all(renderer);
    skip_movers(&lighting->depth_only, false);
}

void lighting_draw_sky(const level_lighting *lighting, const cullis_camera *camera)
{
    const float scales[3] = {1 / camera->projection[0], 1 / camera->projection[5], -1};
    mat3 world_from_screen;
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            world_from_screen[column][row] = camera->view[4 * row + column] * scales[column];
    renderer_clear();
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glUseProgram(lighting->sky_program);
    glUniformMatrix3fv(glGetUniformLocation(lighting->sky_program, "world_from_screen"), 1, GL_FALSE,
                       (const float *)world_from_screen);
    glUniform1i(glGetUniformLocation(lighting->sky_program, "dark_below"), lighting->from_outside);
    glBindVertexArray(lighting->sky_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

cullis_drawer lighting_begin(level_lighting *lighting, level_renderer *renderer, const cullis_camera *camera)
{
    const cullis_camera *sun = &lighting->sun;
    mat4 texture_from_clip = {{0.5f, 0, 0, 0}, {0, 0.5f, 0, 0}, {0, 0, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}};
    mat4 clip_from_sun, shadow_from_eye;
    vec3 eye_from_sun;
    renderer_clip_from_eye(sun, clip_from_sun);
    glm_mat4_mul(texture_from_clip, clip_from_sun, shadow_from_eye);
    for (int axis = 0; axis < 3; axis++)
        eye_from_sun[axis] = (float)(camera->origin[axis] - sun->origin[axis]);
    glm_translate(shadow_from_eye, eye_from_sun);
    const float haze_distance = lighting_haze_distance(lighting);
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        GLuint program = lighting->lit.programs[alpha];
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "shadow_map"), SHADOW_UNIT);
        glUniform1f(glGetUniformLocation(program, "shadow_offset"), SHADOW_OFFSET * lighting->shadow_reach);
        glUniform1f(glGetUniformLocation(program, "metre"), lighting->metre);
        glUniform1f(glGetUniformLocation(program, "haze_distance"), haze_distance);
        glUniform3fv(glGetUniformLocation(program, "towards_sun"), 1, TOWARDS_SUN);
        glUniformMatrix4fv(glGetUniformLocation(program, "shadow_from_eye"), 1, GL_FALSE,
                           (const float *)shadow_from_eye);
    }
    return renderer_begin(renderer, &lighting->lit, camera);
}
