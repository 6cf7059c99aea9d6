#include "fuzz/api_view.h"

#include "support/fake_backend.h"
#include "support/jobs.h"

enum { VIEWS = 2 };

typedef enum frame_stage { RELEASED, CULLED, PREPARED, TESTED, RESOLVED } frame_stage;

typedef struct known_frame {
    cullis_frame *frame; /* null if this record is unused */
    frame_stage stage;
    uint64_t number, digest;
    uint32_t commits;
    size_t pixel_count; /* of its last eye */
} known_frame;

typedef struct known_view {
    cullis_view *view;
    fake_backend gpu;
    cullis_view_desc desc;
    held_camera eyes[2];
    bool tame_camera, has_own_occluders;
    known_frame frames[CULLIS_MAX_FRAMES];
    uint64_t culled, last_prepared;
} known_view;

static known_view views[VIEWS];
static cullis_tracker *tracker;

static cullis_view_settings take_settings(void)
{
    cullis_view_settings settings = {.method = (cullis_method)spoil_word(take_below(CULLIS_METHOD_HZB + 1)),
                                     .ignore_cells = take_chance(4),
                                     .queries = {.cost = take_chance(2), .lagged = take_chance(4)}};
    if (!take_chance(2))
        return settings;
    settings.profile = (cullis_profile)spoil_word(take_below(4));
    settings.effort = take_setting(64);
    settings.batch_capacity = spoil_word(take_chance(4) ? take_below(8) : 0);
    settings.software_first = take_chance(4);
    settings.read_back = take_chance(2);
    settings.statistics = take_chance(2);
    settings.layers = take_chance(4) ? take_below(4) : 0;
    settings.distance_scale = take_setting(4);
    settings.min_pixels = take_setting(8);
    settings.hysteresis = take_setting(1);
    settings.queries.cost = take_setting(4096);
    settings.queries.pool_size = spoil_word(take_below(8));
    settings.queries.max_age = spoil_word(take_below(CULLIS_MAX_QUERY_AGE + 1));
    settings.queries.max_move = take_setting(8);
    settings.queries.max_turn = take_setting(4);
    return settings;
}

static void close_view(known_view *self)
{
    cullis_view_destroy(self->view);
    self->view = NULL;
    assert_int_equal(fake_live_objects(&self->gpu), 0);
}

static void aim(known_view *self)
{
    take_camera(&self->eyes[0]);
    cullis_camera *camera = &self->eyes[0].camera;
    if (take_chance(8)) {
        take_camera(&self->eyes[1]);
        *(take_chance(2) ? &camera->other_eye : &camera->shadow_for) = &self->eyes[1].camera;
    }
    self->tame_camera =
        !input.spoilt && !input.all_spoilt && !camera->shadow_for && !camera->window.corners && !camera->open_near;
}

static void open_view(known_view *self)
{
    close_view(self);
    fake_init(&self->gpu);
    self->gpu.width = self->gpu.height = 6;
    self->gpu.backend.capabilities =
        (cullis_capabilities){.queries = !take_chance(8),
                              .conditions = !take_chance(8),
                              .indirect = !take_chance(8),
                              .direct = !take_chance(4),
                              .max_storage = take_chance(4) ? take_below(4) << 14 : 1 << 22,
                              .timers = take_chance(2),
                              .needs_pass = take_chance(8),
                              .direct_limit = take_chance(8) ? take_below(8) : 0};
    self->desc = (cullis_view_desc){.settings = take_settings(),
                                    .drawing = take_chance(2) ? (cullis_drawing)take_below(3) : CULLIS_DRAWING_INDIRECT,
                                    .backend = take_chance(16) ? NULL : &self->gpu.backend,
                                    .jobs = {run_backward, NULL, spoil_word(take_below(4))},
                                    .isa = take_chance(8) ? (cullis_isa)take_below(8) : CULLIS_ISA_AUTO};
    memset(self->frames, 0, sizeof self->frames);
    self->culled = self->last_prepared = 0;
    self->has_own_occluders = false;
    succeeded(cullis_view_create(fuzzed.scene, &self->desc, &self->view));
    aim(self);
}

static void configure(known_view *self)
{
    const cullis_view_settings settings = take_settings();
    if (succeeded(cullis_view_configure(self->view, &settings)))
        self->desc.settings = settings;
}

static void upset_gpu(known_view *self)
{
    fake_backend *gpu = &self->gpu;
    gpu->lag = take_below(4);
    gpu->result_delay = take_chance(4) ? take_below(40) : 0;
    gpu->lose_results = take_chance(8);
    gpu->stalled = take_chance(8);
    gpu->failures = take_chance(4) ? 1u << take_below(10) : 0;
    gpu->fail_in = take_chance(2) ? take_below(64) : 0;
    gpu->wall = (fake_wall){-1, take_real(2), take_chance(2) ? 0.5 : take_below(2)};
}

static void add_occluder(known_view *self)
{
    static test_mesh mesh;
    take_mesh(&mesh);
    const cullis_triangles triangles = lend_triangles(&mesh);
    const matrix place = take_transform();
    self->has_own_occluders |= accepted(cullis_view_add_occluder(self->view, &triangles, place.m, mesh.two_sided));
}

static uint64_t digest_of(const cullis_frame *frame)
{
    const cullis_objects list = cullis_frame_objects(frame);
    uint64_t digest = list.count;
    for (uint32_t i = 0; i < list.count; i++)
        digest = digest * 1000003 + list.ids[i] * CULLIS_MAX_LODS + cullis_frame_lod(frame, list.ids[i]);
    return digest;
}

/* Null if it fails. */
static known_frame *cull_frame(known_view *self)
{
    uint32_t held = 0;
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++)
        held += self->frames[i].stage != RELEASED;
    cullis_frame *frame;
    cullis_result result = cullis_view_cull(self->view, &self->eyes[0].camera, &frame);
    if (!gave(result, held == CULLIS_MAX_FRAMES ? CULLIS_ERROR_BUSY : self->tame_camera ? CULLIS_OK : result))
        return NULL;
    known_frame *known = self->frames;
    while (known->frame && known->frame != frame)
        known++;
    assert_true(known->stage == RELEASED && cullis_frame_get_counters(frame).frame == ++self->culled);
    const cullis_camera *eye = &self->eyes[self->eyes[0].camera.other_eye != NULL].camera;
    *known = (known_frame){frame, CULLED, self->culled, digest_of(frame), fuzzed.commits, eye->width * eye->height};
    bool judged = self->tame_camera && !self->has_own_occluders && take_chance(2);
    judge_frame(frame, &self->desc.settings, judged ? &self->eyes[0].camera : NULL);
    self->has_own_occluders = self->eyes[0].camera.cut = false;
    return known;
}

static void cull(known_view *self)
{
    cull_frame(self);
}

static cullis_result in_order(const known_view *self, bool timely)
{
    return self->desc.drawing == CULLIS_DRAWING_NONE ? CULLIS_ERROR_ARGUMENT : timely ? CULLIS_OK : CULLIS_ERROR_ORDER;
}

static cullis_binding bind(void *user UNUSED, uint32_t bucket)
{
    return (cullis_binding)(bucket % 3);
}

static void draw(known_view *self, const known_frame *known, cullis_phase phase)
{
    cullis_spans all;
    bool timely = known->stage >= (phase == CULLIS_EARLY ? PREPARED : RESOLVED);
    if (!gave(cullis_frame_spans(known->frame, phase, &all), in_order(self, timely)))
        return;
    self->gpu.drawn_count = 0;
    if (self->desc.drawing >= CULLIS_DRAWING_INSTANCED)
        assert_ok(cullis_frame_draw(known->frame, phase, &(cullis_drawer){.bind = bind}));
    for (uint32_t i = 0; i <= all.count; i++) {
        uint32_t condition = i < all.count ? all.items[i].condition : take_below(4);
        cullis_result result = cullis_frame_begin_condition(known->frame, condition, NULL);
        if (gave(result, i < all.count ? CULLIS_OK : result))
            assert_ok(cullis_frame_end_condition(known->frame, condition, NULL));
    }
}

/* Makes the call that leads to `stage`, whether or not it is due. */
static void advance(known_view *self, known_frame *known, frame_stage stage)
{
    cullis_frame *frame = known->frame;
    cullis_result expected = in_order(self, known->stage + 1 == stage), result = CULLIS_OK;
    if (known->stage != RELEASED)
        assert_int_equal(digest_of(frame), known->digest);
    if (stage == PREPARED) {
        fake_next_frame(&self->gpu);
        expected = expected == CULLIS_OK && known->number < self->last_prepared ? CULLIS_ERROR_ORDER : expected;
        result = cullis_frame_prepare(frame, NULL);
    } else if (stage == TESTED) {
        cullis_depth_image depth = {.image = !take_chance(16), .sample_count = spoil_word(take_below(3))};
        depth.pass = depth.image;
        result = cullis_frame_test(frame, &depth, NULL);
        expected = expected == CULLIS_OK && (input.spoilt || !depth.image) ? result : expected;
    } else if (stage == RESOLVED) {
        result = cullis_frame_resolve(frame, NULL);
    } else {
        cullis_frame_release(frame);
        expected = CULLIS_OK;
    }
    if (!gave(result, expected))
        return;
    known->stage = stage;
    if (stage == PREPARED)
        self->last_prepared = known->number;
    if (stage == RESOLVED)
        judge_spans(frame);
}

static void inspect(const known_view *self, const known_frame *known)
{
    if (inspect_frame(known->frame, known->pixel_count))
        assert_true(known->stage != RELEASED && known->number == self->culled && known->commits == fuzzed.commits);
}

static void track(const known_frame *known)
{
    cullis_events events;
    if (!succeeded(cullis_tracker_update(tracker, &known->frame, 1, &events)))
        return;
    const cullis_objects list = cullis_frame_objects(known->frame);
    assert_true(known->stage != RELEASED && events.may_be_drawn.count == list.count);
    for (uint32_t i = 0; i < list.count; i++)
        assert_true(cullis_tracker_may_be_drawn(tracker, list.ids[i]));
    for (uint32_t i = 0; i < events.vanished.count; i++)
        assert_int_equal(cullis_tracker_frames_since_seen(tracker, events.vanished.ids[i]), 1);
}

static void use_frame(known_view *self)
{
    static const frame_stage NEXT[] = {PREPARED, PREPARED, TESTED, RESOLVED, RELEASED};
    known_frame *known = &self->frames[take_below(CULLIS_MAX_FRAMES)];
    if (!known->frame)
        known = self->frames;
    uint32_t action = take_below(8);
    if (!known->frame)
        cull(self);
    else if (action < 5)
        advance(self, known, NEXT[action < 4 ? known->stage : take_below(COUNT_OF(NEXT))]);
    else if (action == 5)
        draw(self, known, (cullis_phase)take_below(3));
    else if (action == 6)
        inspect(self, known);
    else
        track(known);
}

static void play(known_view *self)
{
    if (take_chance(2))
        commit_scene();
    for (uint32_t count = 1 + take_below(take_chance(8) ? 20 : 3); count; count--) {
        known_frame *known = cull_frame(self);
        if (!known)
            return;
        for (int stage = PREPARED; stage <= RESOLVED; stage++)
            advance(self, known, (frame_stage)stage);
        for (int phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
            draw(self, known, (cullis_phase)phase);
        if (take_chance(4))
            inspect(self, known);
        advance(self, known, RELEASED);
    }
}

static void look_ahead(known_view *self)
{
    cullis_forecast forecast;
    if (!succeeded(cullis_view_look_ahead(self->view, spoil_word(take_below(16)), &forecast)))
        return;
    for (uint32_t i = 0; i < forecast.objects.count; i++) {
        uint32_t object = forecast.objects.ids[i];
        assert_true(object < fuzzed.committed.index_count && fuzzed.committed.objects[object].exists);
    }
}

void begin_views(void)
{
    assert_ok(cullis_tracker_create((cullis_hooks[]){heap_hooks(&input.heap)}, &tracker));
}

void use_view(void)
{
    static void (*const USES[])(known_view *) = {play,      play,      play,      play,       aim,         aim,
                                                 cull,      use_frame, use_frame, use_frame,  use_frame,   configure,
                                                 upset_gpu, upset_gpu, open_view, look_ahead, add_occluder};
    known_view *self = &views[take_chance(4)];
    (self->view ? USES[take_below(COUNT_OF(USES))] : open_view)(self);
}

void end_views(void)
{
    cullis_tracker_destroy(tracker);
    for (int i = 0; i < VIEWS; i++)
        close_view(&views[i]);
}
