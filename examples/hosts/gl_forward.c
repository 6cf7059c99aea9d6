/* An OpenGL 3.3 renderer that sets uniforms and draws one object at a time, in a loop of its own. It plays the depot
 * with no culling and then with each method, and fails unless the pictures are the same and less was drawn. */
#include <cullis/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/headless.h"
#include "gl/program.h"
#include "gl/target.h"
#include "hosts/depot.h"

static const char VERTEX_SHADER[] = "#version 330 core\n"
                                    "uniform mat4 clip_from_world, world_from_mesh;\n"
                                    "layout(location = 0) in vec3 corner;\n"
                                    "out vec3 shade;\n"
                                    "void main() {\n"
                                    "    shade = fract(world_from_mesh[3].xyz * 0.37) * 0.5 + 0.3 + 0.2 * corner;\n"
                                    "    gl_Position = clip_from_world * world_from_mesh * vec4(corner, 1);\n"
                                    "}\n";
static const char FRAGMENT_SHADER[] = "#version 330 core\n"
                                      "in vec3 shade;\n"
                                      "out vec4 colour;\n"
                                      "void main() { colour = vec4(shade, 0.5); }\n";

typedef struct renderer {
    depot game;
    target screen;
    GLint clip_from_world, world_from_mesh;
    GLuint triangle_counters[3]; /* by phase */
} renderer;

static void bind_bucket(uint32_t bucket)
{
    (bucket == BUCKET_GLASS ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(bucket == BUCKET_SOLID);
}

static void draw_object(const renderer *self, uint32_t object)
{
    glUniformMatrix4fv(self->world_from_mesh, 1, GL_FALSE, self->game.transforms[object]);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL);
}

static void begin_picture(const renderer *self, const cullis_camera *camera)
{
    float matrix[16];
    clip_from_world(camera, matrix);
    glUniformMatrix4fv(self->clip_from_world, 1, GL_FALSE, matrix);
    bind_bucket(BUCKET_SOLID);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* The frame before Cullis. */
static void draw_everything(const renderer *self)
{
    for (uint32_t bucket = BUCKET_SOLID; bucket <= BUCKET_GLASS; bucket++) {
        bind_bucket(bucket);
        for (uint32_t object = 0; object < OBJECT_COUNT; object++)
            if (self->game.buckets[object] == bucket)
                draw_object(self, object);
    }
}

static void draw_phase(const renderer *self, const cullis_frame *frame, cullis_phase phase)
{
    cullis_spans spans;
    check(cullis_frame_spans(frame, phase, &spans));
    glBeginQuery(GL_PRIMITIVES_GENERATED, self->triangle_counters[phase]);
    for (uint32_t s = 0; s < spans.count; s++) {
        const cullis_span *span = &spans.items[s];
        bind_bucket(span->bucket);
        check(cullis_frame_begin_condition(frame, span->condition, NULL));
        for (uint32_t i = 0; i < span->objects.count; i++)
            draw_object(self, span->objects.ids[i]);
        check(cullis_frame_end_condition(frame, span->condition, NULL));
    }
    glEndQuery(GL_PRIMITIVES_GENERATED);
}

/* The frame with Cullis, whatever the method. */
static void draw_culled(const renderer *self, cullis_view *view, const cullis_camera *camera)
{
    cullis_frame *frame;
    check(cullis_view_cull(view, camera, &frame));
    check(cullis_frame_prepare(frame, NULL));
    draw_phase(self, frame, CULLIS_EARLY);
    check(cullis_frame_test(frame, NULL, NULL));
    check(cullis_frame_resolve(frame, NULL));
    draw_phase(self, frame, CULLIS_LATE);
    draw_phase(self, frame, CULLIS_BLENDED);
    cullis_frame_release(frame);
}

/* As the GPU counted them, so without those whose condition failed. */
static uint32_t count_objects_drawn(const renderer *self)
{
    GLuint total = 0, triangles;
    for (int phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++) {
        glGetQueryObjectuiv(self->triangle_counters[phase], GL_QUERY_RESULT, &triangles);
        total += triangles;
    }
    return total / 12;
}

static outcome play(renderer *self, const cullis_backend *backend, cullis_method method)
{
    static uint32_t expected[HEIGHT][WIDTH], picture[HEIGHT][WIDTH];
    const cullis_view_desc desc = {
        .settings = {.method = method}, .drawing = CULLIS_DRAWING_PER_OBJECT, .backend = backend};
    cullis_view *view;
    check(cullis_view_create(self->game.scene, &desc, &view));
    outcome sum = {0};
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        cullis_camera camera = {.depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE};
        depot_advance(&self->game, frame, &camera);
        begin_picture(self, &camera);
        draw_everything(self);
        target_read(&self->screen, expected);
        begin_picture(self, &camera);
        draw_culled(self, view, &camera);
        target_read(&self->screen, picture);
        sum.wrong_frames += memcmp(picture, expected, sizeof picture) != 0;
        sum.drawn += count_objects_drawn(self);
    }
    cullis_view_destroy(view);
    return sum;
}

/* The context frees all of this. Cullis leaves it bound, so it is set only once. */
static bool load(renderer *self)
{
    GLuint program = program_create(VERTEX_SHADER, FRAGMENT_SHADER), vertex_array, buffers[2];
    if (!program || !target_create(&self->screen, WIDTH, HEIGHT, GL_RGBA8, 0))
        return false;
    glUseProgram(program);
    self->clip_from_world = glGetUniformLocation(program, "clip_from_world");
    self->world_from_mesh = glGetUniformLocation(program, "world_from_mesh");
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof CUBE_CORNERS, CUBE_CORNERS, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof CUBE_INDICES, CUBE_INDICES, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE); /* in any order, since draw_everything does not sort */
    glGenQueries(3, self->triangle_counters);
    return true;
}

int main(void)
{
    static renderer self;
    headless gl;
    const char *reason = headless_open(&gl);
    if (reason) {
        fprintf(stderr, "cannot use GL: %s\n", reason);
        return EXIT_NO_DEVICE;
    }
    if (!load(&self))
        return EXIT_FAILURE;
    depot_create(&self.game);
    cullis_backend *backend; /* only `queries` needs one */
    check(
        cullis_gl_create(&(cullis_gl_desc){.get_proc_address = headless_get_proc_address, .hooks = LOGGING}, &backend));

    const outcome frustum = play(&self, NULL, CULLIS_METHOD_FRUSTUM);
    bool passed = judge("camera", CULLIS_METHOD_FRUSTUM, frustum, frustum);
    passed &= judge("camera", CULLIS_METHOD_AUTO, play(&self, backend, CULLIS_METHOD_AUTO), frustum);
    passed &= judge("camera", CULLIS_METHOD_SOFTWARE, play(&self, NULL, CULLIS_METHOD_SOFTWARE), frustum);
    passed &= judge("camera", CULLIS_METHOD_QUERIES, play(&self, backend, CULLIS_METHOD_QUERIES), frustum);
    passed &= glGetError() == GL_NO_ERROR;

    cullis_gl_destroy(backend);
    depot_destroy(&self.game);
    headless_close(&gl);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
