/* What the conformance suite needs of a graphics API: a very small engine, which plays the host to a backend. A host is
 * one file that defines these functions. There is one a process, on one thread.
 *
 * The suite calls them as an explicit API wants:
 *
 *     commands = host_begin_commands();
 *         ...                               the backend records uploads, resets and dispatches
 *         host_begin_pass(&pass);
 *             host_bind(&state);            before each run of draws, the host's or the backend's
 *             ...
 *         host_end_pass();                  any number of passes
 *     host_submit();                        does not wait
 *     host_wait();
 *
 * The engine has one pipeline. Its vertex shader takes a position, and an object's id in the way that the backend gives
 * it, and writes clip_from_world * (transforms[id] * position). Its fragment shader writes host_colour(id), unblended,
 * to four 8-bit channels. */
#ifndef CULLIS_TESTS_CONFORMANCE_HOST_H
#define CULLIS_TESTS_CONFORMANCE_HOST_H

#include "cullis/cullis.h"

enum { HOST_VERTICES = 1 << 16, HOST_INDICES = 1 << 18, HOST_OBJECTS = 8192 }; /* what its arrays have room for */

typedef struct host_traits {
    /* What the backend must report in this run, `max_storage` being the least. Cases that need more are left out. */
    cullis_capabilities expected;
    /* What the host itself can do. It must have one of the first two. */
    bool zero_to_one, minus_one_to_one;
    bool flipping, multisampling, depth_clamp, counting;
} host_traits;

/* A run is a driver, or a set of its features, named as the host likes. Returns null, or why it is not to be had. */
const char *host_open(const char *name, host_traits *traits);
void host_close(void);

/* One at a time. It is destroyed after its views, once the suite has waited. */
cullis_backend *host_create_backend(cullis_hooks hooks);
void host_destroy_backend(cullis_backend *backend);

/* Prints and counts what has gone wrong since the last call: the API's errors, messages of its validation, and calls by
 * the backend that could have blocked. */
uint32_t host_take_complaints(void);

/* The next two are called outside commands, and may wait for the GPU. */

typedef enum host_array {
    HOST_POSITION_ARRAY, /* three floats each */
    HOST_INDEX_ARRAY,    /* of either size */
    HOST_TRANSFORM_ARRAY /* 16 floats each, by columns. Only whole ones are written */
} host_array;

/* `offset` and `size` are in bytes. */
void host_write(host_array array, size_t offset, const void *data, size_t size);

/* Replaces the target with one that has colour and a 32-bit float depth, and returns its `image` and `pass`.
 * `samples` is 1 or 4. `positions` gets theirs, as cullis_camera wants them when the pass is not flipped. */
cullis_depth_image host_use_target(uint32_t width, uint32_t height, uint32_t samples, float positions[4][2]);

/* Returns what frame calls take as `commands`. */
void *host_begin_commands(void);

/* What is not kept is cleared, over the whole target: colour to 0, and depth to `far_depth`. */
typedef struct host_pass {
    bool keep_colour, keep_depth;
    float far_depth;
    cullis_depth_range depth_range;
    /* The viewport, which holds for the backend's proxies too. */
    uint32_t x, y, width, height;
    float min_depth, max_depth;
    bool flipped; /* clip-space y falls from row to row */
} host_pass;

void host_begin_pass(const host_pass *pass);

typedef enum host_depth_test { HOST_DEPTH_LESS, HOST_DEPTH_GREATER, HOST_DEPTH_OFF } host_depth_test;

/* Which triangles are not drawn, as they wind with clip-space x to the right and y up, flipped or not. */
typedef enum host_culling { HOST_CULL_NONE, HOST_CULL_CLOCKWISE, HOST_CULL_COUNTER_CLOCKWISE } host_culling;

typedef struct host_state {
    float clip_from_world[16];
    host_culling culling;
    host_depth_test depth_test;
    bool depth_write, depth_clamp;
    float depth_bias;    /* the constant factor, in the API's units. There is none for the slope */
    uint32_t index_size; /* 2 or 4 */
} host_state;

/* Binds the pipeline and all of the arrays, as a bucket's callback does. */
void host_bind(const host_state *state);

/* One draw of the host's own, without the backend. It may come inside a condition. */
void host_draw(uint32_t id, cullis_index_range range);

/* Only with `counting`. They enclose draws inside a pass, at most three times in one run of commands. */
void host_begin_count(void);
void host_end_count(void);

/* Leaves the depth image ready for the backend's shaders to read. */
void host_end_pass(void);

void host_submit(void);

/* Until the GPU has done all that was submitted. The backend's results must then be ready. */
void host_wait(void);

/* The last two are called after host_wait. */

/* The triangles that went into the pipeline while the last commands were counting. */
uint32_t host_counted_triangles(void);

/* The whole target from row 0 on, with the samples of each pixel averaged. */
void host_read_pixels(uint32_t *pixels);

/* Red is the lowest byte. Blue is far apart for neighbouring ids, so that one wrong sample survives the averaging. */
static inline uint32_t host_colour(uint32_t id)
{
    return (id & 0xffff) | (id * 97 & 0xff) << 16 | 0xffu << 24;
}

#endif
