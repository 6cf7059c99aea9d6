/* Cullis's methods, and drawing without it. */
#include <stdlib.h>

#include "bench.h"
#include "common/memory.h"

static void *keep_renderer(const contender *self, bench *on)
{
    (void)self;
    return on->renderer;
}

static bool draw_all(void *renderer, bench_frame *frame)
{
    (void)frame;
    renderer_draw_all(renderer);
    return true;
}

static void leave_renderer(void *renderer)
{
    (void)renderer;
}

typedef struct culler {
    bench *on;
    level_scene *placed;
    cullis_view *view;
} culler;

static void *create(const contender *self, bench *on)
{
    culler *state = allocate_array(1, sizeof *state);
    *state = (culler){on, self->clusters ? &on->clustered : &on->whole, NULL};
    const cullis_view_desc desc = {
        .settings = {.method = self->method}, .drawing = CULLIS_DRAWING_INDIRECT, .backend = on->backend};
    if (cullis_view_create(state->placed->scene, &desc, &state->view) == CULLIS_OK)
        return state;
    free(state);
    return NULL;
}

/* A frame that was not tested would pass the `frustum` method off as another, so it counts as a failure. */
static bool draw(void *context, bench_frame *frame)
{
    const culler *state = context;
    const cullis_depth_image depth = target_depth(&state->on->canvas);
    cullis_frame *culled = NULL;
    bool failed = level_scene_update(state->placed, &state->on->world) ||
                  cullis_view_cull(state->view, &frame->camera, &culled) ||
                  renderer_draw_frame(culled, &frame->drawer, &depth);
    const cullis_frame_counters counters = cullis_frame_get_counters(culled);
    cullis_frame_release(culled);
    frame->queries += counters.queries;
    return !failed && !counters.untested && !counters.degraded;
}

static void destroy(void *state)
{
    cullis_view_destroy(((culler *)state)->view);
    free(state);
}

const contender NO_CULLING = {"none", .create = keep_renderer, .draw = draw_all, .destroy = leave_renderer};
const contender FRUSTUM = {"frustum", false, CULLIS_METHOD_FRUSTUM, false, create, draw, destroy};
const contender QUERIES = {"queries", false, CULLIS_METHOD_QUERIES, false, create, draw, destroy};
const contender HZB = {"hzb", true, CULLIS_METHOD_HZB, false, create, draw, destroy};
const contender HZB_CLUSTERS = {"hzb-clusters", true, CULLIS_METHOD_HZB, true, create, draw, destroy};
