/* Compares what Cullis draws of a frame with all that is loaded, drawn without it. */
#ifndef REPLAY_VERIFY_H
#define REPLAY_VERIFY_H

#include <cullis/frame.h>

/* Two surfaces tie if their depths differ by no more than rounding: that of the depth itself, and that of vertices,
 * which snap to a fraction of a pixel. */
#define TIE_DEPTH_STEPS 4.0f
#define TIE_PIXELS (1.0f / 32)

/* What can be seen in each pixel. Rows run from the bottom up. */
typedef struct id_image {
    uint32_t *ids; /* the scene's index of the nearest opaque object, plus 1 */
    float *depths; /* of that object, from 0 at the near plane to 1 at the far one */
    /* Byte `index & 3` counts the see-through surfaces in front of it that do not tie with it. The sums do not depend
     * on the order of drawing, and unlike the nearest surface's id they also tell of glass behind glass. */
    uint32_t *layers;
} id_image;

/* Draws a frame that has been resolved into `image`. A null `frame` draws all that is loaded. */
typedef cullis_result id_photographer(void *self, const cullis_frame *frame, const cullis_camera *camera,
                                      id_image *image);

typedef struct frame_verifier {
    uint32_t width, height;
    id_photographer *take_image;
    void *photographer;

    /* What the last check found. */
    cullis_camera camera; /* of the images */
    id_image culled, whole;
    bool *is_wrong;
} frame_verifier;

frame_verifier verifier_create(uint32_t width, uint32_t height, id_photographer *take_image, void *photographer);
/* A zeroed verifier is allowed. */
void verifier_destroy(frame_verifier *verifier);

/* For a frame that has been resolved. With `excuse_slivers`, a pixel is wrong only if it stays so when the picture
 * shifts by 1/8 pixel in each diagonal direction. */
cullis_result verifier_check(frame_verifier *verifier, const cullis_frame *frame, const cullis_camera *camera,
                             bool excuse_slivers, uint32_t *wrong_pixels);

#endif
