/* The careful way to put an occluder on screen: in doubles, clipped. It takes the few quads that cross the near
 * plane, leave the guard band, or come so close that floats would move them too far. */
#ifndef CULLIS_RASTER_CLIP_H
#define CULLIS_RASTER_CLIP_H

#include "raster/canvas.h"
#include "raster/occluder.h"

/* The most that one quad can add to the queue. */
enum { MOST_CLIPPED_QUADS = 8 };

/* An occluder as one view draws it. */
typedef struct placement {
    const affine *transform;
    float front; /* the sign of the screen area of the faces that are drawn; 0 for both */
} placement;

static inline placement place_occluder(const lens *camera, const affine *transform, bool mirrored, bool two_sided)
{
    bool flipped = mirrored != (camera->faces == CULLIS_FACES_BACK);
    float front = (float)(flipped ? -camera->front : camera->front);
    return (placement){transform, two_sided || camera->faces == CULLIS_FACES_BOTH ? 0 : front};
}

void cullis_queue_clipped_quad(canvas *target, const placement *placed, const quad_cluster *cluster, uint32_t index);

#endif
