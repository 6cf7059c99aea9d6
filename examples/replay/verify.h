/* Compares what Cullis draws of a frame with all that is loaded, drawn without it. */
#ifndef REPLAY_VERIFY_H
#define REPLAY_VERIFY_H

#include "gl/target.h"
#include "render/renderer.h"

/* What can be seen in each pixel. */
typedef struct id_image {
    uint32_t *ids;    /* of the nearest opaque object, plus 1 */
    float *depths;    /* of that object */
    uint32_t *layers; /* a tally of the see-through surfaces in front of it */
} id_image;

typedef struct frame_verifier {
    level_renderer *renderer;
    const target *canvas;
    render_pass opaque, see_through;
    id_image culled, whole;
    bool *is_wrong;
} frame_verifier;

/* Writes the object's id plus 1, a byte a channel. */
extern const char ID_FRAGMENT[];

/* `canvas` is a GL_RGBA8 target of the cameras' size. Destroy the verifier whatever the result. */
bool verifier_create(frame_verifier *verifier, level_renderer *renderer, const target *canvas);
/* A zeroed verifier is allowed. */
void verifier_destroy(frame_verifier *verifier);

/* For a frame that has been resolved. With `excuse_slivers`, a pixel is wrong only if it stays so when the picture
 * shifts by 1/8 pixel in each diagonal direction. */
cullis_result verifier_check(frame_verifier *verifier, const cullis_frame *frame, const cullis_camera *camera,
                             bool excuse_slivers, uint32_t *wrong_pixels);

#endif
