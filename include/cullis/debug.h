/* Pictures of what a cull did, as lines and pixels that any engine can draw. Nothing is recorded for them, so they cost
 * nothing until they are asked for. Then they are slow, and may allocate.
 *
 * To freeze a view and look at it from outside, keep a resolved frame instead of releasing it, and draw its phases
 * again with another camera. To keep the scene moving meanwhile, go on culling and running the frame loop with the
 * frozen camera, into a depth buffer of its own, and draw each frame a second time.
 *
 * A `frame` here must be its view's newest, with no commit since. Of two eyes, these calls show the other eye's work.
 *
 * Threads: calls that take a frame belong to both sides of its view; the others may be made on any thread. */
#ifndef CULLIS_DEBUG_H
#define CULLIS_DEBUG_H

#include "explain.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_PYRAMID_LEVELS 9

/* Colours are sRGB, as 0xRRGGBB. They are Okabe and Ito's, which the colour-blind can tell apart. */
typedef enum cullis_colour {
    CULLIS_COLOUR_VISIBLE = 0x009E73,          /* bluish green */
    CULLIS_COLOUR_OCCLUDED = 0xD55E00,         /* vermilion */
    CULLIS_COLOUR_FALLBACK_VISIBLE = 0xF0E442, /* yellow */
    CULLIS_COLOUR_PENDING = 0x56B4E9,          /* sky blue */
    CULLIS_COLOUR_DROPPED = 0x808080,          /* grey: by any other stage than occlusion */
    CULLIS_COLOUR_PROXY = 0xCC79A7,            /* reddish purple */
    CULLIS_COLOUR_GROUP = 0x0072B2,            /* blue */
    CULLIS_COLOUR_OCCLUDER = 0xE69F00,         /* orange */
    CULLIS_COLOUR_FRUSTUM = 0xFFFFFF
} cullis_colour;

/* One of the first five. An object that is drawn without an occlusion test counts as visible. */
cullis_colour cullis_debug_colour(const cullis_explanation *explanation);

typedef enum cullis_lines {
    CULLIS_LINES_OBJECTS = 1,    /* the box of each object in the frustum, in its cullis_debug_colour */
    CULLIS_LINES_PROXIES = 2,    /* the faces that `queries` draws to ask. Needs cullis_frame_prepare first */
    CULLIS_LINES_GROUPS = 4,     /* likewise, a box around the proxies that share a query */
    CULLIS_LINES_CELLS = 8,      /* visible if seen into, otherwise occluded; all dropped if the camera ignores cells */
    CULLIS_LINES_PORTALS = 16,   /* the same if both of its cells are. A closed one is occluded, and crossed out */
    CULLIS_LINES_FRUSTUM = 32,   /* of each eye, cut off where the scene ends, and any window */
    CULLIS_LINES_OCCLUDERS = 64, /* the quads that `software` chose to draw */
    CULLIS_LINES_ALL = 127
} cullis_lines;

typedef struct cullis_line_drawer {
    /* Required. It must not call Cullis on this view. */
    void (*line)(void *user, const float from[3], const float to[3], cullis_colour colour);
    void *user;
    double origin[3]; /* points are given relative to this point of the world */
} cullis_line_drawer;

/* `lines` are cullis_lines. Those of a method that the frame did not use draw nothing. */
cullis_result cullis_debug_lines(const cullis_frame *frame, uint32_t lines, const cullis_line_drawer *drawer);

/* The next three write a distance along the view axis for each pixel of the camera, or INFINITY where nothing hides
 * anything. Rows and columns run the way that clip-space y and x grow. Each gives CULLIS_ERROR_UNSUPPORTED for a frame
 * of another method. */

/* The depth buffer that `software` tested against. */
cullis_result cullis_debug_software_depth(const cullis_frame *frame, float *distances);

/* The part of that which the block world's walls make. */
cullis_result cullis_debug_block_depth(const cullis_frame *frame, float *distances);

/* The pyramid of `hzb`, at a level below CULLIS_PYRAMID_LEVELS: the farthest of each square of 2^level pixels. Call it
 * in each frame, after cullis_frame_resolve and outside a render pass. It never waits, so it gives the newest pyramid
 * that has come back from the GPU, and CULLIS_ERROR_BUSY until one has at this size and level. */
cullis_result cullis_debug_pyramid_depth(const cullis_frame *frame, void *commands, uint32_t level, float *distances);

/* Turns distances into pixels of four bytes: red, green, blue and an alpha of 255. They go from light for the nearest
 * to dark for the farthest, by the logarithm, and are black for INFINITY. */
void cullis_debug_shade(const float *distances, size_t count, uint8_t *pixels);

#ifdef __cplusplus
}
#endif

#endif
