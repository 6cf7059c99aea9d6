#include "timing.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

enum { WARM_UP_FRAMES = 3, FRAMES_IN_FLIGHT = 2 };

typedef struct player {
    bench *on;
    const contender *who;
    const camera_path *path;
    void *state;
    bench_frame frame;
} player;

static bool draw_frame(player *self, uint32_t index)
{
    bench *on = self->on;
    bench_frame *frame = &self->frame;
    level_animate(&on->world, index);
    renderer_update(on->renderer);
    target_bind(&on->canvas);
    renderer_clear();
    frame->camera = shot_camera(&self->path->shots[index], (uint32_t)on->canvas.width, (uint32_t)on->canvas.height);
    frame->drawer = renderer_begin(on->renderer, &on->pass, &frame->camera);
    return self->who->draw(self->state, frame);
}

static uint64_t take_result(GLuint query)
{
    GLuint64 result = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &result);
    glDeleteQueries(1, &query);
    return result;
}

static GLuint begin_query(GLenum kind)
{
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(kind, query);
    return query;
}

/* Where an opaque surface is nearer than what the contender drew. */
static uint64_t count_wrong_pixels(const player *self)
{
    const render_pass opaque = {{self->on->pass.programs[LEVEL_OPAQUE]}, {RENDER_NOTHING}};
    renderer_begin(self->on->renderer, &opaque, &self->frame.camera);
    GLuint query = begin_query(GL_SAMPLES_PASSED);
    (self->who->clusters ? renderer_draw_all_by_cluster : renderer_draw_all)(self->on->renderer);
    glEndQuery(GL_SAMPLES_PASSED);
    return take_result(query);
}

static bool verify_path(player *self, pass_figures *figures)
{
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < self->path->count; i++) {
        drawn = draw_frame(self, i);
        figures->wrong_pixels += count_wrong_pixels(self);
    }
    return drawn;
}

/* The CPU runs ahead as it would in a game: reading an earlier frame's timer stands in for the swap's wait. */
static bool time_path(player *self, pass_figures *figures)
{
    const uint32_t count = self->path->count;
    GLuint *timers = allocate_array(count, sizeof *timers);
    bool drawn = true;
    for (int i = 0; i < WARM_UP_FRAMES; i++)
        drawn = drawn && draw_frame(self, 0);
    glFinish();
    self->frame.queries = 0;

    GLuint triangles = begin_query(GL_PRIMITIVES_GENERATED);
    double start = clock_ms();
    for (uint32_t i = 0; i < count + FRAMES_IN_FLIGHT; i++) {
        if (i >= FRAMES_IN_FLIGHT)
            figures->gpu_ms += (double)take_result(timers[i - FRAMES_IN_FLIGHT]) / 1e6 / count;
        if (i >= count)
            continue;
        double frame_start = clock_ms();
        timers[i] = begin_query(GL_TIME_ELAPSED);
        drawn = drawn && draw_frame(self, i);
        glEndQuery(GL_TIME_ELAPSED);
        glFlush();
        figures->cpu_ms += (clock_ms() - frame_start) / count;
    }
    glFinish();
    figures->frame_ms = (clock_ms() - start) / count;
    glEndQuery(GL_PRIMITIVES_GENERATED);
    figures->triangles = (double)take_result(triangles) / count;
    figures->queries = (double)self->frame.queries / count;
    free(timers);
    return drawn;
}

bool play_pass(bench *on, const contender *who, const camera_path *path, bool verify, pass_figures *figures)
{
    player self = {.on = on, .who = who, .path = path, .state = who->create(who, on)};
    *figures = (pass_figures){0};
    if (!self.state)
        return false;
    bool played = (verify ? verify_path : time_path)(&self, figures);
    who->destroy(self.state);
    return played && glGetError() == GL_NO_ERROR;
}
