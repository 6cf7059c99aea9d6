/* What a frame draws, with each method and each way of drawing. */
#include "world.h"

enum { ROW = 24 };

static const cullis_view_settings frustum = {.method = CULLIS_METHOD_FRUSTUM};
static const cullis_drawing drawings[] = {CULLIS_DRAWING_PER_OBJECT, CULLIS_DRAWING_INSTANCED, CULLIS_DRAWING_INDIRECT};

static cullis_view_settings settings_for(cullis_method method)
{
    return (cullis_view_settings){method, .queries.lagged = !traits.expected.conditions};
}

static uint32_t rank_of(uint32_t index)
{
    return index * 7 % ROW;
}

/* Objects 0 to ROW - 1, all in sight, and as far away as their rank. */
static void add_row(uint32_t buckets)
{
    for (uint32_t i = 0; i < ROW; i++) {
        uint32_t column = i % 6, row = i / 6;
        float distance = 20 + 4 * (float)rank_of(i), size = distance / 50;
        float x = ((float)column - 2.5f) * 3 * size, y = ((float)row - 1.5f) * 3 * size;
        world_add(i % 3 ? BOX : PANEL, (float[]){x, y, -distance, size, size, 0.5f}, i % buckets);
    }
}

static uint32_t add_wall(void)
{
    return world_add(PANEL, (float[]){0, 0, -10, 4, 4, 1}, 0);
}

TEST(conditions_skip_the_hidden_draws)
{
    NEEDS(traits.expected.conditions);
    for (size_t d = 0; d < COUNT_OF(drawings); d++) {
        world_start(settings_for(CULLIS_METHOD_QUERIES), drawings[d]);
        add_row(2);
        uint32_t wall = add_wall();
        world_settle();
        assert_int_equal(studio.counters.conditional, ROW);
        assert_true(studio_pieces_in(CULLIS_EARLY) == 1 && studio_pieces_in(CULLIS_LATE) == 0);

        /* The same draws are submitted, and this time the GPU lets them through. */
        studio_remove(wall);
        world_check_frame();
        assert_int_equal(studio.counters.conditional, ROW);
        assert_true(studio_pieces_in(CULLIS_EARLY) == 0 && studio_pieces_in(CULLIS_LATE) == ROW);
    }
}

TEST(exactly_the_batch_is_drawn)
{
    world_start(frustum, CULLIS_DRAWING_INDIRECT);
    add_row(1);
    world_add(BOX, (float[]){0, 0, 5, 1, 1, 1}, 0); /* behind the camera */
    static const uint32_t capacities[] = {0, 10, 6, ROW, 17, 0};
    for (size_t c = 0; c < COUNT_OF(capacities); c++) {
        uint32_t kept = capacities[c] ? capacities[c] : ROW;
        cullis_view_settings settings = {.method = CULLIS_METHOD_FRUSTUM, .batch_capacity = capacities[c]};
        assert_ok(cullis_view_configure(studio.view, &settings));
        studio_draw(studio_cull());
        for (uint32_t i = 0; i < ROW; i++)
            assert_int_equal(world_pixels_of(i) > 0, rank_of(i) < kept);
        assert_int_equal(world_drawn_count(), kept);
        assert_int_equal(studio.counters.dropped, ROW - kept);
    }
}

static void check_row_half_hidden(void)
{
    add_row(3);
    world_add(PANEL, (float[]){-3, 0, -10, 3, 4, 1}, 0);
    world_settle();
    for (uint32_t i = 0; i < ROW; i++)
        assert_int_equal(world_pixels_of(i) > 0, i % 6 >= 3);
}

TEST(every_method_and_way_of_drawing_gives_the_same_picture)
{
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_HZB; method++)
        for (size_t way = 0; studio_can_use(method) && way < 2 * COUNT_OF(drawings); way++) {
            cullis_drawing drawing = drawings[way / 2];
            if (method == CULLIS_METHOD_HZB && drawing != CULLIS_DRAWING_INDIRECT)
                continue;
            studio.index_size = way % 2 ? 2 : 4;
            world_start(settings_for(method), drawing);
            check_row_half_hidden();
            assert_false(studio.counters.direct);
            if (method > CULLIS_METHOD_FRUSTUM)
                assert_true(world_drawn_count() < ROW);
        }
}

/* With no occluders, `auto` has to look to the GPU. */
TEST(what_the_backend_lacks_is_refused_and_auto_does_without)
{
    const cullis_view_settings hzb = {.method = CULLIS_METHOD_HZB}, queries = {.method = CULLIS_METHOD_QUERIES};
    if (!has_compute())
        assert_fails_with(&studio.heap, cullis_view_configure(studio.view, &hzb), UNSUPPORTED, "compute");
    if (!traits.expected.conditions)
        assert_fails_with(&studio.heap, cullis_view_configure(studio.view, &queries), UNSUPPORTED,
                          has_queries() ? "lagged" : "queries");
    world_start((cullis_view_settings){.method = CULLIS_METHOD_AUTO}, CULLIS_DRAWING_INDIRECT);
    cullis_mesh_desc mesh = {.bounds = &(cullis_box){{-1, -1, -1}, {1, 1, 1}}, .range = studio.meshes[BOX].range};
    assert_ok(cullis_scene_add_mesh(studio.scene, &mesh, &studio.meshes[BOX].id));
    world_add(BOX, (float[]){0, 0, -10, 1, 1, 1}, 0);
    world_settle();
    cullis_method conditional = traits.expected.conditions ? CULLIS_METHOD_QUERIES : CULLIS_METHOD_FRUSTUM;
    assert_int_equal(studio.counters.method, has_compute() ? CULLIS_METHOD_HZB : conditional);
}

TEST(without_uploads_the_frame_is_drawn_directly)
{
    NEEDS(traits.expected.direct);
    for (int queries = 0; queries <= has_queries(); queries++) {
        world_start(queries ? settings_for(CULLIS_METHOD_QUERIES) : frustum, CULLIS_DRAWING_INDIRECT);
        spy.fails_uploads = true;
        check_row_half_hidden();
        assert_true(studio.counters.direct);
    }
}

static void submit_frame(void)
{
    cullis_frame *frame = studio_cull();
    studio_submit(frame);
    cullis_frame_release(frame);
}

TEST(frames_that_nobody_waits_for_stay_right)
{
    for (cullis_method method = CULLIS_METHOD_SOFTWARE; method <= CULLIS_METHOD_HZB; method++) {
        if (!studio_can_use(method))
            continue;
        cullis_view_settings settings = settings_for(method);
        settings.queries.max_move = 0.5f; /* less than a step */
        world_start(settings, CULLIS_DRAWING_INDIRECT);
        add_row(2);
        add_wall();
        for (int frame = 1; frame <= 60; frame++) {
            world_look((float)(frame % 17) - 8, 0, 0, 0);
            (frame % 20 ? submit_frame : world_check_frame)();
        }
    }
}

TEST(warm_frames_allocate_nothing)
{
    NEEDS(has_queries());
    world_start(settings_for(CULLIS_METHOD_QUERIES), CULLIS_DRAWING_INDIRECT);
    add_row(2);
    add_wall();
    world_settle();
    size_t allocations = studio.heap.allocations;
    for (int x = 0; x < 12; x++) {
        world_look(1.5f * (float)x, 0, 0, 0);
        world_check_frame();
    }
    assert_int_equal(studio.heap.allocations, allocations);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(conditions_skip_the_hidden_draws),
    WORLD_CASE(exactly_the_batch_is_drawn),
    WORLD_CASE(every_method_and_way_of_drawing_gives_the_same_picture),
    WORLD_CASE(what_the_backend_lacks_is_refused_and_auto_does_without),
    WORLD_CASE(without_uploads_the_frame_is_drawn_directly),
    WORLD_CASE(frames_that_nobody_waits_for_stay_right),
    WORLD_CASE(warm_frames_allocate_nothing),
};
const suite drawing_suite = {"drawing", cases, COUNT_OF(cases), NULL};
