/* What narrows a walk down the scene's tree, besides the frustum and occlusion. */
#ifndef CULLIS_METHOD_SIEVE_H
#define CULLIS_METHOD_SIEVE_H

#include "method/rules.h"

enum { MOST_VOLUME_PLANES = 12 };

/* Inside is normal . (point - eye) + offset >= 0. */
typedef struct volume_plane {
    float normal[3], sizes[3]; /* and their absolute values */
    float offsets[2];          /* for objects, and for occluders */
} volume_plane;

/* A convex part of space in which things may be seen: a cell as its portals show it, say. */
typedef struct seen_volume {
    cullis_box boxes[2]; /* around it, relative to the eye; likewise */
    volume_plane planes[MOST_VOLUME_PLANES];
    uint32_t plane_count;
    bool outdoors; /* it leaves out what cells enclose */
} seen_volume;

typedef struct sieve {
    const scene_world *world;
    const lens *camera;
    const view_rules *rules;    /* null if none apply */
    const seen_volume *volumes; /* a box must touch one of them. Null if it need not */
    uint32_t volume_count;
    bool in_open_air; /* the volumes drop little that occlusion would not, so occluders are not tested against them */
    uint32_t zone;    /* whose tree is walked */
} sieve;

static inline bool sieve_is_open(const sieve *filter)
{
    return !filter->rules && !filter->volumes;
}

static inline void add_plane(seen_volume *volume, vec3 normal, double offset, double occluder_inset)
{
    volume_plane *plane = &volume->planes[volume->plane_count++];
    for (int axis = 0; axis < 3; axis++) {
        plane->normal[axis] = (float)normal.v[axis];
        plane->sizes[axis] = fabsf(plane->normal[axis]);
    }
    plane->offsets[0] = (float)offset;
    plane->offsets[1] = (float)(offset - occluder_inset);
}

static inline void begin_volume(seen_volume *volume)
{
    volume->boxes[0] = volume->boxes[1] = (cullis_box){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
    volume->plane_count = 0;
    volume->outdoors = false;
}

#endif
