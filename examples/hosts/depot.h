/* The game that both hosts draw: sheds full of crates, whose gates rise as the camera passes. Every object is a cube.
 */
#ifndef EXAMPLES_HOSTS_DEPOT_H
#define EXAMPLES_HOSTS_DEPOT_H

#include <cullis/cullis.h>

enum { WIDTH = 256, HEIGHT = 144, FRAME_COUNT = 12, OBJECT_COUNT = 1 + 16 * 22, EXIT_NO_DEVICE = 77 };
enum { BUCKET_SOLID, BUCKET_GLASS };

extern const float CUBE_CORNERS[8][3];
extern const uint32_t CUBE_INDICES[36];

typedef struct depot {
    cullis_scene *scene;
    cullis_object_id ids[OBJECT_COUNT];
    /* By the `index` of an id, which is how frames name objects. */
    float transforms[OBJECT_COUNT][16];
    uint32_t buckets[OBJECT_COUNT];
} depot;

/* Prints why a call failed. */
extern const cullis_hooks LOGGING;

/* Ends the program unless it is CULLIS_OK. */
void check(cullis_result result);

void depot_create(depot *self);
void depot_destroy(depot *self);

/* Moves the gates to where they are in that frame and commits. Then fills in the camera, but for its depth range and
 * `reversed_z`, which the host has set. */
void depot_advance(depot *self, int frame, cullis_camera *camera);

/* projection x view */
void clip_from_world(const cullis_camera *camera, float matrix[16]);

/* Summed over the frames. */
typedef struct outcome {
    uint32_t wrong_frames; /* whose picture is not the one with no culling */
    uint32_t drawn;        /* objects */
} outcome;

/* Prints it. True if no frame was wrong, and occlusion saved at least a third of what `frustum` drew. */
bool judge(const char *view, cullis_method method, outcome result, outcome frustum);

#endif
