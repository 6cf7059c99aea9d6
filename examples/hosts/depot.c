#include "hosts/depot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"

/* A shed's objects start with its gate and its pane of glass, and end with its crates. */
enum { GATE, PANE, FIRST_CRATE = 6, SHED_OBJECTS = 22, GROUND = OBJECT_COUNT - 1, CUT_FRAME = 8 };

const float CUBE_CORNERS[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                  {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
const uint32_t CUBE_INDICES[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

typedef struct block {
    float centre[3], half_size[3];
} block;

/* No two faces coincide, so the order of drawing does not matter. */
static const block SHED[FIRST_CRATE] = {
    [GATE] = {{0, 1.9f, 4}, {4, 2.05f, 0.1f}}, [PANE] = {{-1, 1, 3.5f}, {1.5f, 0.9f, 0.02f}},
    {{0, 1.9f, -4}, {4, 2.05f, 0.1f}},         {{-4, 1.9f, 0}, {0.2f, 2.1f, 4.2f}},
    {{4, 1.9f, 0}, {0.2f, 2.1f, 4.2f}},        {{0, 4.1f, 0}, {4.5f, 0.25f, 4.5f}}};

static void print_message(void *user, cullis_result result, const char *message)
{
    (void)user;
    fprintf(stderr, "Cullis: %s: %s\n", cullis_result_text(result), message);
}

const cullis_hooks LOGGING = {.log = print_message};

void check(cullis_result result)
{
    if (result != CULLIS_OK)
        exit(EXIT_FAILURE);
}

static block find_block(int object, int frame)
{
    if (object == GROUND)
        return (block){{0, -1, -20}, {60, 1, 60}};
    int shed = object / SHED_OBJECTS, part = object % SHED_OBJECTS, crate = part - FIRST_CRATE;
    int column = shed % 4, row = shed / 4, shelf = crate / 4;
    block found =
        crate < 0 ? SHED[part]
                  : (block){{1.6f * (float)(crate % 4) - 2.4f, 0.45f, 1.6f * (float)shelf - 2.4f}, {0.5f, 0.5f, 0.5f}};
    found.centre[0] += 13 * (float)column - 19.5f;
    found.centre[2] -= 13 * (float)row;
    if (part == GATE && shed % 3 == 1 && frame > 3)
        found.centre[1] += 0.4f * (float)frame;
    return found;
}

static const float *place(depot *self, int object, int frame)
{
    const block box = find_block(object, frame);
    const float *size = box.half_size, *at = box.centre;
    const float transform[16] = {size[0], 0, 0, 0, 0, size[1], 0, 0, 0, 0, size[2], 0, at[0], at[1], at[2], 1};
    return memcpy(self->transforms[object], transform, sizeof transform);
}

void depot_create(depot *self)
{
    const cullis_mesh_desc cube = {
        .triangles = {.positions = CUBE_CORNERS, .vertex_count = 8, .indices = CUBE_INDICES, .triangle_count = 12},
        .opaque = true,
        .range = {.index_count = 36}};
    cullis_mesh_id mesh;
    check(cullis_scene_create(&(cullis_scene_desc){.hooks = LOGGING}, &self->scene));
    check(cullis_scene_add_mesh(self->scene, &cube, &mesh));
    for (int i = 0; i < OBJECT_COUNT; i++) {
        bool is_glass = i % SHED_OBJECTS == PANE;
        self->buckets[i] = is_glass ? BUCKET_GLASS : BUCKET_SOLID;
        const cullis_object_desc desc = {.mesh = mesh,
                                         .transform = place(self, i, 0),
                                         .bucket = self->buckets[i],
                                         .flags = is_glass ? CULLIS_OBJECT_BLENDED : 0};
        check(cullis_scene_add_object(self->scene, &desc, &self->ids[i]));
    }
}

void depot_destroy(depot *self)
{
    cullis_scene_destroy(self->scene);
}

void depot_advance(depot *self, int frame, cullis_camera *camera)
{
    for (int gate = GATE; gate < GROUND; gate += SHED_OBJECTS)
        check(cullis_scene_move_object(self->scene, self->ids[gate], place(self, gate, frame)));
    check(cullis_scene_commit(self->scene));

    /* Pictures are compared exactly, so on this path no pixel is one that docs/integrating.md says may differ. */
    float step = 0.8f * (float)frame;
    const float street[3] = {step - 6, 1.7f, 16}, above[3] = {22 - step, 9, 14};
    const float ahead[3] = {0.1f, 0, -1}, down[3] = {-0.6f, -0.35f, -1};
    camera->width = WIDTH;
    camera->height = HEIGHT;
    camera->cut = frame == 0 || frame == CUT_FRAME;
    cullis_camera_look(camera, frame < CUT_FRAME ? street : above, frame < CUT_FRAME ? ahead : down,
                       (float[]){0, 1, 0});
    cullis_camera_perspective(camera, 1, 1, 200);
}

void clip_from_world(const cullis_camera *camera, float matrix[16])
{
    for (int i = 0; i < 16; i++) {
        matrix[i] = 0;
        for (int k = 0; k < 4; k++)
            matrix[i] += camera->projection[4 * k + i % 4] * camera->view[i / 4 * 4 + k];
    }
}

bool judge(const char *view, cullis_method method, outcome result, outcome frustum)
{
    uint32_t most = method == CULLIS_METHOD_FRUSTUM ? OBJECT_COUNT * FRAME_COUNT - 1 : frustum.drawn * 2 / 3;
    bool passed = !result.wrong_frames && result.drawn && result.drawn <= most;
    printf("%-8s %-6s %3u of %d objects a frame, %u wrong frames%s\n", cullis_method_name(method), view,
           result.drawn / FRAME_COUNT, OBJECT_COUNT, result.wrong_frames, passed ? "" : ": FAILED");
    return passed;
}
