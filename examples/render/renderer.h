/* A level on the GPU, for GL 3.3 and ES 3.0. Shaders find an object's transform and tint by its id, in a texture. */
#ifndef EXAMPLES_RENDERER_H
#define EXAMPLES_RENDERER_H

#include <cglm/types.h>
#include <cullis/camera.h>
#include <cullis/frame.h>
#include <glad/gl.h>

#include "common/problem.h"
#include "level/level_scene.h"

/* What a pass does with the fragments that pass the depth test. */
typedef enum render_output {
    RENDER_SOLID, /* writes colour and depth */
    RENDER_BLEND,
    RENDER_ADD,
    RENDER_NOTHING
} render_output;

/* How each level_alpha is drawn. Program 0 leaves it out. */
typedef struct render_pass {
    GLuint programs[LEVEL_ALPHA_COUNT];
    render_output outputs[LEVEL_ALPHA_COUNT];
} render_pass;

typedef struct level_renderer level_renderer;

static inline void *buffer_offset(size_t bytes)
{
    return (void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers. */
}

/* Keeps both pointers. Null on failure. */
level_renderer *renderer_create(const level *world, const level_scene *placed, problem *why);
void renderer_destroy(level_renderer *renderer);

/* Links a fragment shader to the objects' vertex shader, render/object.vert. 0 on failure. */
GLuint renderer_program(const char *fragment_source);

/* Uploads where level_animate has put the movers, the objects of regions that have been loaded, and the chunks that
 * have been meshed again. */
void renderer_update(level_renderer *renderer);

/* Clears colour and depth of the bound target. */
void renderer_clear(void);

/* Objects are drawn relative to the camera's origin, which is its eye. */
void renderer_clip_from_eye(const cullis_camera *camera, mat4 clip_from_eye);

/* Starts a pass, and returns the drawer that cullis_frame_draw needs for it. */
cullis_drawer renderer_begin(level_renderer *renderer, const render_pass *pass, const cullis_camera *camera);

/* The frame loop, from cullis_frame_prepare to the blended phase. */
cullis_result renderer_draw_frame(cullis_frame *frame, const cullis_drawer *drawer, const cullis_depth_image *depth);

/* Cullis draws one range for each chunk of a block world, the opaque one. This comes last, and blends the water and
 * glass of the chunks that the frame kept, from far to near. `hzb` lists those only with `read_back`. */
void renderer_draw_clear_blocks(level_renderer *renderer, const cullis_frame *frame);

/* Draws every object that is loaded in the current pass, without Cullis. */
void renderer_draw_all(level_renderer *renderer);

/* The same, with a draw for each cluster of a mesh that has them. Pictures compare exactly only if their draws are cut
 * alike: on llvmpipe, whether a sliver covers a pixel can depend on what else is in its draw. */
void renderer_draw_all_by_cluster(level_renderer *renderer);

#endif
