#include "rig.h"

/* clang-format off */
#define CUBE_AT(x) {{x, -1, -20}, {{2, 0, 0}, {0, 2, 0}, {0, 0, -2}}}
/* clang-format on */

struct rig rig;

static cullis_draw_command draw_of(shape kind, uint32_t first, uint32_t count)
{
    const cullis_index_range range = studio.meshes[kind].range;
    return (cullis_draw_command){range.index_count, count, range.first_index, range.base_vertex, first};
}

void rig_create(void)
{
    static const uint32_t first_proxy[QUERY_COUNT + 1] = {0, 1, 2, 4};
    world_start((cullis_view_settings){.method = CULLIS_METHOD_FRUSTUM}, CULLIS_DRAWING_INDIRECT);
    world_add(PANEL, (float[]){0, 0, -10, 3, 3, 1}, 0);
    for (uint32_t i = 1; i <= LISTED; i++)
        world_add(i % 2 ? PANEL : BOX, (float[]){(float)i - 4, -2, -6, 0.3f, 0.3f, 0.3f}, 0);

    rig = (struct rig){.calls = studio.real_backend->calls, .self = studio.real_backend->self};
    rig.upload = (rig_upload){.draw_count = 3,
                              .ids = {6, 2, 4, 7, 1, 5, 3},
                              .draws = {draw_of(BOX, 0, 3), draw_of(BOX, 3, 0), draw_of(PANEL, 3, 4)},
                              .proxies = {CUBE_AT(-1), CUBE_AT(10), CUBE_AT(0), CUBE_AT(-12)}};
    rig.pass = (cullis_proxy_pass){.reversed_z = studio.camera.reversed_z,
                                   .proxies_offset = offsetof(rig_upload, proxies),
                                   .query_count = QUERY_COUNT,
                                   .first_proxy = first_proxy,
                                   .minus_one_to_one = studio.camera.depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE};
    memcpy(rig.pass.clip_from_proxy, studio_state_for(UNMIRRORED).clip_from_world, sizeof rig.pass.clip_from_proxy);
    assert_ok(rig.calls->create_buffer(rig.self, sizeof rig.upload, &rig.pass.buffer));
    if (has_queries())
        assert_ok(rig.calls->create_queries(rig.self, QUERY_COUNT, &rig.pass.pool));
    rig.list = (cullis_draw_list){.draws = rig.upload.draws,
                                  .draw_count = COUNT_OF(rig.upload.draws),
                                  .indirect = traits.expected.indirect,
                                  .buffer = rig.pass.buffer,
                                  .ids_offset = offsetof(rig_upload, ids),
                                  .draws_offset = offsetof(rig_upload, draws)};
    rig_write();
}

void rig_destroy(void)
{
    rig.calls->destroy_buffer(rig.self, rig.pass.buffer);
    if (rig.pass.pool)
        rig.calls->destroy_queries(rig.self, rig.pass.pool);
}

void rig_write(void)
{
    host_wait();
    assert_ok(rig.calls->upload(rig.self, host_begin_commands(), rig.pass.buffer, &rig.upload, sizeof rig.upload));
    host_submit();
    host_wait();
}

void rig_begin(void)
{
    const cullis_depth_image depth = studio_depth_image();
    rig.pass.host_pass = depth.pass;
    rig.pass.viewport = (cullis_viewport){depth.x,
                                          depth.y,
                                          studio.camera.width,
                                          studio.camera.height,
                                          depth.flipped,
                                          depth.min_depth,
                                          depth.max_depth > 0 ? depth.max_depth : 1};
    rig.commands = host_begin_commands();
    if (rig.calls->reset_queries && rig.pass.pool)
        rig.calls->reset_queries(rig.self, rig.commands, rig.pass.pool, rig.pass.query_count);
    studio_begin_pass(KEEP_NOTHING);
    studio_draw_object(WALL);
}

void rig_resolve(void)
{
    host_end_pass();
    if (rig.calls->resolve_queries)
        rig.calls->resolve_queries(rig.self, rig.commands, rig.pass.pool, rig.pass.query_count);
}

void rig_ask(void)
{
    rig_begin();
    assert_ok(rig.calls->run_queries(rig.self, rig.commands, &rig.pass));
    rig_resolve();
    host_submit();
    host_wait();
}

void rig_assert_answers(void)
{
    uint32_t samples[QUERY_COUNT] = {1, 0, 0};
    assert_true(rig.calls->poll_queries(rig.self, rig.pass.pool, QUERY_COUNT, samples));
    assert_int_equal(samples[BEHIND_WALL], 0);
    assert_true(samples[BESIDE_WALL] > 0);
    assert_true(samples[ONE_OF_EACH] > 0);
}

void rig_draw(const uint32_t *ids)
{
    rig.calls->draw(rig.self, rig.commands, &rig.list, ids, studio.index_size);
}

void rig_assert_picture(uint32_t count)
{
    static uint32_t drawn[PIXELS], expected[PIXELS];
    studio_finish_pass();
    host_read_pixels(drawn);
    host_begin_commands();
    studio_begin_pass(KEEP_NOTHING);
    studio_draw_object(WALL);
    for (uint32_t i = 0; i < count; i++)
        studio_draw_object(rig.upload.ids[i]);
    studio_finish_pass();
    host_read_pixels(expected);
    assert_int_equal(expected[PIXELS / 2 + WIDTH / 2], host_colour(WALL));
    assert_int_equal(memcmp(drawn, expected, sizeof drawn), 0);
}
