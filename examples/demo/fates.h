/* Asks Cullis what became of every object of a frame, and draws objects in those colours. */
#ifndef DEMO_FATES_H
#define DEMO_FATES_H

#include "demo/report.h"
#include "render/renderer.h"

typedef struct fate_painter {
    render_pass pass;
    GLuint buffer, texture;
    uint8_t *fates; /* by the scene's indices */
    uint32_t count;
} fate_painter;

/* 0xRRGGBB. */
uint32_t fate_colour(fate which);
const char *fate_name(fate which);

/* Destroy it whatever the result. */
bool fates_create(fate_painter *self);
void fates_destroy(fate_painter *self);

/* Fills in the histogram's counts, for the range that it has. */
cullis_result fates_survey(fate_painter *self, const cullis_frame *frame, uint32_t object_count,
                           distance_histogram *histogram);

/* Starts a pass. `over_frame` says that what the frame drew is there already, so that all that still shows was not
 * drawn. Things fade into the haze at about `haze_distance`. */
cullis_drawer fates_begin(const fate_painter *self, level_renderer *renderer, const cullis_camera *camera,
                          bool over_frame, float haze_distance);

#endif
