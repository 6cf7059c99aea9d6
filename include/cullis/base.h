/* What every part of Cullis shares: results, the host's hooks, boxes and borrowed triangles.
 *
 * Throughout the API:
 * - A zeroed descriptor field picks a safe default, unless the field says it is required.
 * - A call that fails returns a result, logs the field at fault and changes nothing.
 * - A call that returns no result takes a null instance for an empty one, in which every object is visible.
 * - No pointer is kept after a call returns, unless the call says so.
 * - A matrix is 16 floats with the translation in elements 12 to 14. That is column-major with column vectors
 *   (GL, glTF, glm), and equally row-major with row vectors (Direct3D).
 * - The caller may have any floating-point mode: traps on, denormals flushed, another rounding. The answers are the
 *   same, and the mode is as it was when the call returns. `jobs.run` and a drawer's `bind` are called in that mode;
 *   other callbacks get IEEE's default, and must leave it so. Status flags may be raised. */
#ifndef CULLIS_BASE_H
#define CULLIS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_VERSION_MAJOR 0
#define CULLIS_VERSION_MINOR 1
#define CULLIS_VERSION_PATCH 0

typedef enum cullis_result {
    CULLIS_OK,
    CULLIS_ERROR_ARGUMENT,    /* a null pointer, a stale id, or a value that makes no sense */
    CULLIS_ERROR_ORDER,       /* the call came at the wrong time */
    CULLIS_ERROR_LIMIT,       /* past one of the stated limits */
    CULLIS_ERROR_MEMORY,      /* the allocator or the GPU had no memory */
    CULLIS_ERROR_BUSY,        /* every slot is in use; try again once one is given back */
    CULLIS_ERROR_UNSUPPORTED, /* this processor or backend cannot do it */
    CULLIS_ERROR_BACKEND      /* the graphics API failed */
} cullis_result;

/* A few words for a result. Never null. Any thread. */
const char *cullis_result_text(cullis_result result);

/* Where one instance gets memory and sends messages. A hook is called on the thread that called Cullis, so if
 * several threads use a scene and its views at once, its hooks must allow that too. */
typedef struct cullis_hooks {
    /* Both or neither; the default is the C library's heap. `alignment` is a power of two, at most 64, and
     * divides `size`. `allocate` may return null. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*free)(void *user, void *memory, size_t size);
    /* Told why a call failed. The text lasts until the hook returns. */
    void (*log)(void *user, cullis_result result, const char *message);
    void *user;
} cullis_hooks;

typedef void cullis_job(void *context, uint32_t index);

/* The host's job system. Cullis starts no threads, and its results do not depend on how many there are. */
typedef struct cullis_jobs {
    /* Calls job(context, i) once for each i below `count`, in any order and on any threads, and returns when all
     * have. Jobs never wait for each other and call no hook. */
    void (*run)(void *user, cullis_job *job, void *context, uint32_t count);
    void *user;
    uint32_t thread_count; /* how many jobs can run at once, the caller's thread included */
} cullis_jobs;

/* Instruction sets that the kernels are built for. All give the same answers. */
typedef enum cullis_isa {
    CULLIS_ISA_AUTO, /* the fastest that this processor has */
    CULLIS_ISA_SCALAR,
    CULLIS_ISA_SSE4_1,
    CULLIS_ISA_AVX2,
    CULLIS_ISA_AVX512,
    CULLIS_ISA_NEON,
    CULLIS_ISA_SIMD128 /* a WebAssembly build has this one alone */
} cullis_isa;

/* Whether this build and this processor can run `isa`. Any thread. */
bool cullis_isa_is_available(cullis_isa isa);

/* "auto", "scalar", "sse4.1", "avx2", "avx512", "neon" or "simd128"; null for any other value. Any thread. */
const char *cullis_isa_name(cullis_isa isa);

typedef struct cullis_box {
    float min[3], max[3];
} cullis_box;

#define CULLIS_MAX_CORNERS 16

/* Borrowed, flat and convex. */
typedef struct cullis_polygon {
    const float *corners; /* three floats each, in order around the edge, either way */
    uint32_t corner_count;
} cullis_polygon;

#define CULLIS_MAX_TRIANGLES (1u << 26) /* in one list */

/* A borrowed triangle list. The front of triangle (a, b, c) is the side that (b - a) x (c - a) points to:
 * counter-clockwise in right-handed coordinates and clockwise in left-handed ones. As in glTF, a mirroring
 * transform keeps the same side of the surface in front. No array needs to be aligned. */
typedef struct cullis_triangles {
    const void *positions; /* three floats a vertex */
    uint32_t vertex_count;
    uint32_t stride;     /* bytes from one position to the next; default 12 */
    const void *indices; /* three a triangle; null takes the vertices in order */
    uint32_t index_size; /* 2 or 4 bytes; default 4 */
    uint32_t triangle_count;
    bool reversed_winding; /* the other side is the front */
} cullis_triangles;

#ifdef __cplusplus
}
#endif

#endif
