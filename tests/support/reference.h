/* A plain rasteriser in doubles, which says what must be visible. It shares no code with the library.
 *
 * Something shows if a sample's ray reaches it between the near and far planes, and no occluder that comes within 1/8
 * pixel of that ray is nearer. Ties show. */
#ifndef CULLIS_TESTS_REFERENCE_H
#define CULLIS_TESTS_REFERENCE_H

#include "cullis/depth.h"

typedef struct surface {
    cullis_triangles triangles; /* packed floats, and 32-bit indices */
    const float *transform;
    bool two_sided;
    uint32_t owner; /* if not 0, it is never hidden by occluders of the same owner */
} surface;

typedef struct reference_sample {
    double drawn; /* the distance that an exact depth buffer holds */
    double least; /* the nearest that an occluder comes, within the tolerance */
    /* The same, but faces that cover the whole tolerance count where the ray meets them, so that ties can be told. The
     * second leaves out the occluders of `owner`. */
    double nearest, nearest_of_others;
    uint32_t owner;
} reference_sample;

/* Ready when zeroed. */
typedef struct reference {
    cullis_camera camera;
    float sample_positions[CULLIS_MAX_SAMPLES][2];
    reference_sample *samples;
} reference;

/* Transforms lead to the camera's world. */
void reference_clear(reference *picture, const cullis_camera *camera);

void reference_release(reference *picture);

/* Triangles that are not finite are left out. */
void reference_draw(reference *picture, const surface *occluder);

bool reference_shows(const reference *picture, const surface *shape);

/* The box is solid, so it shows where the near plane cuts through it. */
bool reference_shows_box(const reference *picture, const cullis_box *box, const float *transform, uint32_t owner);

/* A short cut: if this is true, nothing within the box shows. */
bool reference_rules_out(const reference *picture, const cullis_box *box, const float *transform);

/* The least that a depth buffer may hold for a pixel, and what an exact one does: the farthest of its samples. */
double reference_least_distance(const reference *picture, uint32_t x, uint32_t y);
double reference_distance(const reference *picture, uint32_t x, uint32_t y);

/* Bounds the part of a shape that is within the frustum. False if there is none. */
bool reference_bounds(const reference *picture, const surface *shape, cullis_rect *rect);

/* Whether there are occluders well in front of all of a rectangle, and for several pixels around it. */
bool reference_clearly_hides(const reference *picture, const cullis_rect *rect);

/* Whether the world's box around a transformed box is well outside one plane of the frustum. */
bool reference_clearly_out_of_view(const reference *picture, const cullis_box *box, const float *transform);

#endif
