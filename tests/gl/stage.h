/* A small GL engine for the tests: boxes and panels, each drawn in a colour that spells its index. */
#ifndef CULLIS_TESTS_GL_STAGE_H
#define CULLIS_TESTS_GL_STAGE_H

#include "cullis/cullis.h"
#include "cullis/gl.h"
#include "gl/headless.h"
#include "gl/target.h"
#include "support/check.h"
#include "support/heap.h"

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, MAX_OBJECTS = 512, ID_ATTRIBUTE = 15 };

/* Both span -1 to 1. The panel lies in z = 0 and faces +z. */
typedef enum shape { BOX, PANEL, SHAPE_COUNT } shape;

typedef struct picture {
    uint32_t pixels[PIXELS];
} picture;

/* What went down the pipeline. */
typedef struct traffic {
    uint32_t ids[MAX_OBJECTS], count; /* as the vertex shader got them, in order */
    uint32_t triangles;               /* by GL's pipeline statistics */
} traffic;

typedef struct stage {
    test_heap heap;
    cullis_backend *backend;
    cullis_camera camera; /* at the origin, looking along -z */
    target target;
    shape shapes[MAX_OBJECTS];
    uint32_t index_size;
    GLuint program, array, vertices, indices, transforms, transform_texture, captured, statistics[2];
    uint64_t expected_waits;
} stage;

/* Runs `tests` in a new context. Returns 77 if there is none, or if its renderer and version do not contain the
 * program's argument. */
int stage_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count);

/* `*state` is a stage. The end fails on a GL error, a leak, or a call by the backend that could have blocked. */
int stage_begin(void **state);
int stage_end(void **state);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_begin, stage_end)

cullis_triangles stage_triangles(shape kind);
cullis_index_range stage_range(shape kind);

/* Replaces the backend with one that gets `function` for the GL call `name`. */
void stage_swap_call(stage *self, const char *name, cullis_gl_function function);

/* In place of glUnmapBuffer, fails every upload. */
GLboolean GLAD_API_PTR stage_unmap_and_fail(GLenum binding);

void stage_use_index_size(stage *self, uint32_t size);
void stage_use_samples(stage *self, uint32_t samples);
void stage_look(stage *self, float x, float y, float z, float yaw_degrees);

/* `box` is a centre, then half sizes. Writes the object's transform. */
void stage_place(stage *self, uint32_t index, shape kind, const float box[6], float transform[16]);

void stage_clip_from_world(const stage *self, float matrix[16]);

/* Sets all state for the camera, and clears. */
void stage_clear(const stage *self);
void stage_draw_object(const stage *self, uint32_t index);

void stage_watch(const stage *self);
void stage_watched(const stage *self, traffic *out);

void stage_read(const stage *self, picture *out);
uint32_t picture_count(const picture *image, uint32_t index);

#endif
