/* What a frame sends down the pipeline, as GL's statistics and the vertex shader saw it. */
#include "world.h"

enum { ROW = 24, BOX_TRIANGLES = 12, PANEL_TRIANGLES = 2 };

static const cullis_view_settings queries = {.method = CULLIS_METHOD_QUERIES};
static const cullis_view_settings frustum = {.method = CULLIS_METHOD_FRUSTUM};
static const cullis_drawing drawings[] = {CULLIS_DRAWING_PER_OBJECT, CULLIS_DRAWING_INSTANCED, CULLIS_DRAWING_INDIRECT};

static uint32_t rank_of(uint32_t index)
{
    return index * 7 % ROW;
}

/* Objects 0 to ROW - 1, all in sight, and as far away as their rank. */
static void add_row(world *w, uint32_t buckets)
{
    for (uint32_t i = 0; i < ROW; i++) {
        uint32_t column = i % 6, row = i / 6;
        float distance = 20 + 4 * (float)rank_of(i), size = distance / 50;
        float x = ((float)column - 2.5f) * 3 * size, y = ((float)row - 1.5f) * 3 * size;
        world_add(w, i % 3 ? BOX : PANEL, (float[]){x, y, -distance, size, size, 0.5f}, i % buckets);
    }
}

static uint32_t add_wall(world *w)
{
    return world_add(w, PANEL, (float[]){0, 0, -10, 4, 4, 1}, 0);
}

static void conditions_skip_the_hidden_draws(void **state)
{
    for (size_t d = 0; d < COUNT_OF(drawings); d++) {
        world *w = world_create(*state, queries, drawings[d]);
        add_row(w, 2);
        uint32_t wall = add_wall(w);
        world_settle(w);
        assert_int_equal(w->counters.conditional, ROW);
        assert_int_equal(w->drawn[CULLIS_EARLY].triangles, PANEL_TRIANGLES);
        assert_int_equal(w->drawn[CULLIS_LATE].triangles, 0);

        /* The same draws are submitted, and this time the GPU lets them through. */
        world_remove(w, wall);
        world_check_frame(w);
        assert_int_equal(w->counters.conditional, ROW);
        assert_int_equal(w->drawn[CULLIS_EARLY].triangles, 0);
        assert_int_equal(w->drawn[CULLIS_LATE].triangles, ROW / 3 * (2 * BOX_TRIANGLES + PANEL_TRIANGLES));
        world_destroy(w);
    }
}

static uint32_t indirect_calls;

static void GLAD_API_PTR count_indirect(GLenum mode, GLenum type, const void *offset, GLsizei count, GLsizei stride)
{
    indirect_calls++;
    glMultiDrawElementsIndirect(mode, type, offset, count, stride);
}

static void the_indirect_path_draws_exactly_the_batch(void **state)
{
    stage *on = *state;
    stage_swap_call(on, "glMultiDrawElementsIndirect", (cullis_gl_function)count_indirect);
    world *w = world_create(on, frustum, CULLIS_DRAWING_INDIRECT);
    add_row(w, 1);
    world_add(w, BOX, (float[]){0, 0, 5, 1, 1, 1}, 0); /* behind the camera */
    static const uint32_t capacities[] = {0, 10, 6, ROW, 17, 0};
    for (size_t c = 0; c < COUNT_OF(capacities); c++) {
        uint32_t kept = capacities[c] ? capacities[c] : ROW, triangles = 0;
        cullis_view_settings settings = {.method = CULLIS_METHOD_FRUSTUM, .batch_capacity = capacities[c]};
        assert_ok(cullis_view_configure(w->view, &settings));
        indirect_calls = 0;
        world_draw_watched(w);
        for (uint32_t i = 0; i < ROW; i++) {
            assert_int_equal(world_times_drawn(w, i), rank_of(i) < kept);
            triangles += rank_of(i) < kept ? stage_triangles(on->shapes[i]).triangle_count : 0;
        }
        assert_int_equal(world_drawn_count(w), kept);
        assert_int_equal(w->drawn[CULLIS_EARLY].triangles, triangles);
        assert_int_equal(w->counters.dropped, ROW - kept);
        assert_int_equal(indirect_calls, on->backend->capabilities.indirect);
    }
    world_destroy(w);
}

static void check_row_half_hidden(world *w)
{
    add_row(w, 3);
    world_add(w, PANEL, (float[]){-3, 0, -10, 3, 4, 1}, 0);
    world_settle(w);
    for (uint32_t i = 0; i < ROW; i++)
        assert_int_equal(picture_count(&w->image, i) > 0, i % 6 >= 3);
}

static void every_way_of_drawing_gives_the_same_picture(void **state)
{
    for (uint32_t index_size = 2; index_size <= 4; index_size += 2) {
        stage_use_index_size(*state, index_size);
        for (size_t d = 0; d < COUNT_OF(drawings); d++) {
            world *w = world_create(*state, index_size == 2 ? queries : frustum, drawings[d]);
            check_row_half_hidden(w);
            assert_false(w->counters.direct);
            world_destroy(w);
        }
    }
}

static void without_uploads_the_frame_is_drawn_directly(void **state)
{
    stage_swap_call(*state, "glUnmapBuffer", (cullis_gl_function)stage_unmap_and_fail);
    for (int method = 0; method < 2; method++) {
        world *w = world_create(*state, method ? queries : frustum, CULLIS_DRAWING_INDIRECT);
        check_row_half_hidden(w);
        assert_true(w->counters.direct);
        world_destroy(w);
    }
}

static void frames_that_nobody_waits_for_stay_right(void **state)
{
    world *w = world_create(*state, queries, CULLIS_DRAWING_INDIRECT);
    add_row(w, 2);
    add_wall(w);
    for (int frame = 1; frame <= 120; frame++) {
        stage_look(*state, (float)(frame % 17) - 8, 0, 0, 0);
        if (frame % 20)
            world_draw(w);
        else
            world_check_frame(w);
    }
    world_destroy(w);
}

static void warm_frames_allocate_nothing(void **state)
{
    stage *on = *state;
    world *w = world_create(on, queries, CULLIS_DRAWING_INDIRECT);
    add_row(w, 2);
    add_wall(w);
    world_settle(w);
    size_t allocations = on->heap.allocations;
    for (int x = 0; x < 12; x++) {
        stage_look(on, (float)x, 0, 0, 0);
        world_check_frame(w);
    }
    assert_int_equal(on->heap.allocations, allocations);
    world_destroy(w);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(conditions_skip_the_hidden_draws),
        STAGE_TEST(the_indirect_path_draws_exactly_the_batch),
        STAGE_TEST(every_way_of_drawing_gives_the_same_picture),
        STAGE_TEST(without_uploads_the_frame_is_drawn_directly),
        STAGE_TEST(frames_that_nobody_waits_for_stay_right),
        STAGE_TEST(warm_frames_allocate_nothing),
    };
    return stage_main(argc, argv, tests, COUNT_OF(tests));
}
