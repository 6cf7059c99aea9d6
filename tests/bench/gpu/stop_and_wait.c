/* The first way that occlusion queries were used: for each object in the frustum, from near to far, draw its box, wait
 * for the answer, and draw the object if a sample passed. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "common/memory.h"
#include "gl/program.h"

enum { STRIP_VERTICES = 14 };

/* Each constant has a bit for each vertex of a strip that goes round the box. */
static const char BOX_VERTEX[] = "#version 330 core\n"
                                 "uniform mat4 clip_from_eye;\n"
                                 "uniform vec3 eye, corners[2];\n"
                                 "void main() {\n"
                                 "    bvec3 high = bvec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1);\n"
                                 "    gl_Position = clip_from_eye * vec4(mix(corners[0], corners[1], high) - eye, 1);\n"
                                 "}\n";
static const char BOX_FRAGMENT[] = "#version 330 core\nvoid main() {}\n";

typedef struct asker {
    bench *on;
    cullis_view *view; /* only for the frustum test and the sorting */
    GLuint program, query;
    GLint corners;
} asker;

static void destroy(void *context)
{
    asker *state = context;
    cullis_view_destroy(state->view);
    glDeleteProgram(state->program);
    glDeleteQueries(1, &state->query);
    free(state);
}

static void *create(const contender *self, bench *on)
{
    (void)self;
    asker *state = allocate_array(1, sizeof *state);
    *state = (asker){.on = on, .program = program_create(BOX_VERTEX, BOX_FRAGMENT)};
    glGenQueries(1, &state->query);
    const cullis_view_desc desc = {.settings = {.method = CULLIS_METHOD_FRUSTUM}, .drawing = CULLIS_DRAWING_PER_OBJECT};
    if (!state->program || cullis_view_create(on->whole.scene, &desc, &state->view) != CULLIS_OK) {
        destroy(state);
        return NULL;
    }
    state->corners = glGetUniformLocation(state->program, "corners");
    return state;
}

/* The box is grown a little, so that a surface in the same plane does not hide it. */
static bool box_shows(const asker *state, bench_frame *frame, uint32_t object)
{
    cullis_box box = level_object_bounds(&state->on->world, object);
    float gaps = 0;
    for (int axis = 0; axis < 3; axis++) {
        float eye = (float)frame->camera.origin[axis];
        gaps += fmaxf(fmaxf(box.min[axis] - eye, eye - box.max[axis]), 0);
    }
    if (gaps < 1) /* the near plane may cut it */
        return true;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= gaps / 4096;
        box.max[axis] += gaps / 4096;
    }
    GLuint passed = 1;
    glUseProgram(state->program);
    glUniform3fv(state->corners, 2, (const float *)&box);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, state->query);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, STRIP_VERTICES);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glGetQueryObjectuiv(state->query, GL_QUERY_RESULT, &passed);
    frame->queries++;
    return passed;
}

static void draw_span(const asker *state, bench_frame *frame, const cullis_span *span)
{
    const level *world = &state->on->world;
    for (uint32_t i = 0; i < span->objects.count; i++) {
        uint32_t object = span->objects.ids[i];
        if (!box_shows(state, frame, object))
            continue;
        const level_mesh *mesh = &world->meshes[world->objects[object].mesh];
        frame->drawer.bind(frame->drawer.user, span->bucket);
        glVertexAttribI1ui(ID_ATTRIBUTE, object);
        glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                                 buffer_offset(mesh->first_index * sizeof(uint32_t)), (GLint)mesh->first_vertex);
    }
}

static bool draw(void *context, bench_frame *frame)
{
    const asker *state = context;
    cullis_frame *culled = NULL;
    bool failed = level_scene_update(&state->on->whole, &state->on->world) ||
                  cullis_view_cull(state->view, &frame->camera, &culled) || cullis_frame_prepare(culled, NULL) ||
                  cullis_frame_test(culled, NULL, NULL) || cullis_frame_resolve(culled, NULL);
    glUseProgram(state->program);
    set_camera(state->program, &frame->camera);
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED && !failed; phase++) {
        cullis_spans spans = {0};
        failed = cullis_frame_spans(culled, phase, &spans);
        for (uint32_t i = 0; i < spans.count; i++)
            draw_span(state, frame, &spans.items[i]);
    }
    cullis_frame_release(culled);
    return !failed;
}

const contender STOP_AND_WAIT = {"stop-and-wait", .create = create, .draw = draw, .destroy = destroy};
