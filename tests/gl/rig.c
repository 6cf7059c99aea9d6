#include "rig.h"

#include <string.h>

/* clang-format off */
#define CUBE_AT(x) {{x, -1, -20}, {{2, 0, 0}, {0, 2, 0}, {0, 0, -2}}}
/* clang-format on */

static const struct upload {
    uint32_t padding[3]; /* so that no offset is 0 */
    uint32_t ids[LISTED];
    cullis_draw_command draws[3];
    cullis_proxy proxies[4];
} upload = {
    .ids = {6, 2, 4, 7, 1, 5, 3},
    .draws = {{36, 3, 0, 0, 0}, {36, 0, 0, 0, 3}, {6, 4, 36, 8, 3}},
    .proxies = {CUBE_AT(-1), CUBE_AT(10), CUBE_AT(0), CUBE_AT(-12)},
};

rig rig_create(stage *on)
{
    static const uint32_t first_proxy[QUERY_COUNT + 1] = {0, 1, 2, 4};
    rig self = {on, on->backend->calls, on->backend->self, .ids = upload.ids};
    cullis_handle buffer = 0, pool = 0;
    assert_ok(self.calls->create_buffer(self.self, sizeof upload, &buffer));
    assert_ok(self.calls->upload(self.self, NULL, buffer, &upload, sizeof upload));
    assert_ok(self.calls->create_queries(self.self, QUERY_COUNT, &pool));
    self.list = (cullis_draw_list){upload.draws,
                                   COUNT_OF(upload.draws),
                                   true,
                                   buffer,
                                   offsetof(struct upload, ids),
                                   offsetof(struct upload, draws),
                                   0};
    self.pass = (cullis_proxy_pass){.reversed_z = on->camera.reversed_z,
                                    .buffer = buffer,
                                    .proxies_offset = offsetof(struct upload, proxies),
                                    .pool = pool,
                                    .query_count = QUERY_COUNT,
                                    .first_proxy = first_proxy};
    stage_clip_from_world(on, self.pass.clip_from_proxy);

    stage_place(on, WALL, PANEL, (float[]){0, 0, -10, 3, 3, 1}, NULL);
    for (uint32_t i = 1; i <= LISTED; i++)
        stage_place(on, i, i % 2 ? PANEL : BOX, (float[]){(float)i - 4, -2, -6, 0.3f, 0.3f, 0.3f}, NULL);
    stage_clear(on);
    stage_draw_object(on, WALL);
    return self;
}

void rig_destroy(const rig *self)
{
    self->calls->destroy_buffer(self->self, self->pass.buffer);
    self->calls->destroy_queries(self->self, self->pass.pool);
}

void rig_poll(const rig *self, uint32_t samples[QUERY_COUNT])
{
    while (!self->calls->poll_queries(self->self, self->pass.pool, QUERY_COUNT, samples))
        continue;
}

void rig_assert_answers(const rig *self)
{
    uint32_t samples[QUERY_COUNT] = {1, 0, 0};
    rig_poll(self, samples);
    assert_int_equal(samples[BEHIND_WALL], 0);
    assert_true(samples[BESIDE_WALL] > 0);
    assert_true(samples[ONE_OF_EACH] > 0);
}

void rig_assert_draws(const rig *self, uint32_t count)
{
    traffic drawn;
    stage_watch(self->stage);
    self->calls->draw(self->self, NULL, &self->list, self->ids, self->stage->index_size);
    stage_watched(self->stage, &drawn);
    assert_int_equal(drawn.count, count);
    assert_int_equal(memcmp(drawn.ids, upload.ids, count * sizeof *drawn.ids), 0);
}
