#include "demo/fates.h"

#include <cullis/debug.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "demo/lighting.h"
#include "shaders/fates.frag.h"

enum { FATES_UNIT = 2 };

static const struct {
    uint32_t colour;
    const char *name;
} FATES[FATE_COUNT] = {
    [FATE_VISIBLE] = {CULLIS_COLOUR_VISIBLE, "visible"},
    [FATE_FALLBACK_VISIBLE] = {CULLIS_COLOUR_FALLBACK_VISIBLE, "fallback visible"},
    [FATE_PENDING] = {CULLIS_COLOUR_PENDING, "pending"},
    [FATE_OCCLUDED] = {CULLIS_COLOUR_OCCLUDED, "occluded"},
    [FATE_DROPPED] = {CULLIS_COLOUR_DROPPED, "other stages"},
    [FATE_OUT_OF_VIEW] = {0x46556e, "out of view"},
};

typedef struct survey {
    uint8_t *fates;
    distance_histogram *histogram;
} survey;

uint32_t fate_colour(fate which)
{
    return FATES[which].colour;
}

const char *fate_name(fate which)
{
    return FATES[which].name;
}

bool fates_create(fate_painter *self)
{
    *self = (fate_painter){0};
    glGenBuffers(1, &self->buffer);
    glGenTextures(1, &self->texture);
    return surface_pass_create(&self->pass, FATES_FRAG, ALL_SURFACES);
}

void fates_destroy(fate_painter *self)
{
    surface_pass_destroy(&self->pass);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->texture);
    free(self->fates);
}

static fate fate_of(const cullis_explanation *why)
{
    if (!why->in_frustum)
        return FATE_OUT_OF_VIEW;
    const uint32_t colour = cullis_debug_colour(why);
    fate found = FATE_VISIBLE;
    while (found < FATE_DROPPED && FATES[found].colour != colour)
        found++;
    return found;
}

static void note_object(void *user, const cullis_explanation *why)
{
    const survey *notes = user;
    const fate found = fate_of(why);
    notes->fates[why->object] = (uint8_t)found;
    float bin = fminf(fmaxf(why->distance / notes->histogram->range * HISTOGRAM_BINS, 0), HISTOGRAM_BINS - 1);
    if (found != FATE_OUT_OF_VIEW)
        notes->histogram->counts[(int)bin][found]++;
}

cullis_result fates_survey(fate_painter *self, const cullis_frame *frame, uint32_t object_count,
                           distance_histogram *histogram)
{
    if (self->count != object_count) {
        free(self->fates);
        self->fates = allocate_array(object_count, sizeof *self->fates);
        self->count = object_count;
    }
    memset(histogram->counts, 0, sizeof histogram->counts);
    cullis_result result = cullis_frame_explain_all(frame, note_object, &(survey){self->fates, histogram});
    glBindBuffer(GL_TEXTURE_BUFFER, self->buffer);
    glBufferData(GL_TEXTURE_BUFFER, object_count, self->fates, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + FATES_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, self->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R8UI, self->buffer);
    glActiveTexture(GL_TEXTURE0);
    return result;
}

cullis_drawer fates_begin(const fate_painter *self, level_renderer *renderer, const cullis_camera *camera,
                          bool over_frame, float haze_distance)
{
    GLuint colours[FATE_COUNT];
    for (int which = 0; which < FATE_COUNT; which++)
        colours[which] = FATES[over_frame && which < FATE_OCCLUDED ? FATE_OCCLUDED : which].colour;
    for (int alpha = LEVEL_OPAQUE; alpha <= LEVEL_CUT_OUT; alpha++) {
        GLuint program = self->pass.programs[alpha];
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "fates"), FATES_UNIT);
        glUniform1uiv(glGetUniformLocation(program, "colours"), FATE_COUNT, colours);
        glUniform1f(glGetUniformLocation(program, "haze_distance"), haze_distance);
    }
    return renderer_begin(renderer, &self->pass, camera);
}
