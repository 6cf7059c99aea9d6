/* What the contenders of gpu_bench share, and what each must offer. */
#ifndef CULLIS_BENCH_GPU_BENCH_H
#define CULLIS_BENCH_GPU_BENCH_H

#include <cullis/view.h>

#include "gl/target.h"
#include "render/renderer.h"

typedef struct bench {
    level world;
    level_scene whole, clustered; /* the same level, without clusters and with them */
    cullis_backend *backend;
    target canvas;
    level_renderer *renderer;
    render_pass pass;
} bench;

/* A frame whose target is bound and cleared, and whose pass is begun. */
typedef struct bench_frame {
    cullis_camera camera;
    cullis_drawer drawer;
    uint32_t queries; /* for the contender to add to */
} bench_frame;

typedef struct contender {
    const char *name;
    bool needs_compute;
    cullis_method method; /* these two are for Cullis's own */
    bool clusters;
    /* Each pass has a state of its own. Null on failure. */
    void *(*create)(const struct contender *self, bench *on);
    bool (*draw)(void *state, bench_frame *frame);
    void (*destroy)(void *state);
} contender;

extern const contender NO_CULLING, FRUSTUM, QUERIES, HZB, HZB_CLUSTERS; /* own_methods.c */
extern const contender STOP_AND_WAIT, CLASSIC_PYRAMID;

enum { ID_ATTRIBUTE = 15 };

/* Gives the bound program the `clip_from_eye` and `eye` that it declares. */
static inline void set_camera(GLuint program, const cullis_camera *camera)
{
    mat4 clip_from_eye;
    renderer_clip_from_eye(camera, clip_from_eye);
    glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_eye"), 1, GL_FALSE, (const float *)clip_from_eye);
    glUniform3f(glGetUniformLocation(program, "eye"), (float)camera->origin[0], (float)camera->origin[1],
                (float)camera->origin[2]);
}

#endif
