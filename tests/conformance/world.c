#include "world.h"

#include <math.h>

static uint32_t picture[PIXELS];

void world_look(float x, float y, float z, float yaw_degrees)
{
    float yaw = yaw_degrees * 0.017453293f;
    cullis_camera_look(&studio.camera, (float[]){x, y, z}, (float[]){sinf(yaw), 0, -cosf(yaw)}, (float[]){0, 1, 0});
}

void world_start(cullis_view_settings settings, cullis_drawing drawing)
{
    static test_mesh panel;
    studio.drawing = drawing;
    studio_reset();
    assert_ok(cullis_view_configure(studio.view, &settings));
    studio_add_box_mesh((cullis_box){{-1, -1, -1}, {1, 1, 1}}, settings.method == CULLIS_METHOD_HZB ? 4 : 0);
    clear_mesh(&panel);
    append_wall(&panel, -1, 1, -1, 1, 0, 1);
    studio_add_mesh(&panel, 0);
    world_look(0, 0, 0, 0);
}

static void aim(void)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.conventions = MINUS_ONE_TO_ONE;
    studio_aim(&plan);
    cullis_camera_perspective(&studio.camera, 1, 0.1f, 200);
}

int world_begin(void **state)
{
    studio_begin(state);
    studio.picture = picture;
    aim();
    return 0;
}

void world_multisample(void)
{
    studio.samples = 4;
    aim();
    studio.camera.sample_positions = studio.target.sample_positions[0];
    studio.camera.sample_count = studio.target.samples;
}

bool world_use_convention(int way)
{
    if (!(way & 2 ? traits.zero_to_one : traits.minus_one_to_one))
        return false;
    studio.camera.reversed_z = way & 1;
    studio.camera.depth_range = way & 2 ? CULLIS_DEPTH_ZERO_TO_ONE : CULLIS_DEPTH_MINUS_ONE_TO_ONE;
    return true;
}

uint32_t world_add(shape kind, const float box[6], uint32_t bucket)
{
    return studio_add_as(kind, placed_at(box), (cullis_object_desc){.bucket = bucket});
}

void world_move(uint32_t object, const float box[6])
{
    studio_move(object, placed_at(box));
}

void world_check_frame(void)
{
    static uint32_t unculled[PIXELS];
    studio_draw(studio_cull());
    assert_false(studio.counters.degraded || studio.counters.untested);
    studio_draw_all(KEEP_NOTHING);
    host_read_pixels(unculled);
    assert_int_equal(memcmp(picture, unculled, sizeof picture), 0);
}

void world_settle(void)
{
    for (int i = 0; i < SETTLE_FRAMES; i++)
        world_check_frame();
}

bool world_drew(uint32_t object)
{
    return studio_triangles_of(object) > 0;
}

uint32_t world_drawn_count(void)
{
    bool drawn[MAX_OBJECTS] = {0};
    uint32_t count = 0;
    for (const piece *one = studio.pieces; one < studio.pieces + studio.piece_count; one++) {
        count += !drawn[one->object];
        drawn[one->object] = true;
    }
    return count;
}

uint32_t world_pixels_of(uint32_t object)
{
    uint32_t count = 0;
    for (size_t i = 0; i < PIXELS; i++)
        count += picture[i] == host_colour(object);
    return count;
}
