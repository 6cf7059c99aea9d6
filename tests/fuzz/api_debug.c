/* The API fuzzer's calls to explain.h and debug.h. */
#include "fuzz/api_view.h"

enum { MOST_PIXELS = 4096 };

static void check_explanation(void *count, const cullis_explanation *why)
{
    char text[CULLIS_EXPLANATION_SIZE];
    assert_true(why->object < fuzzed.committed.index_count && fuzzed.committed.objects[why->object].exists);
    assert_true(cullis_explanation_text(why, text, sizeof text) < sizeof text && cullis_debug_colour(why));
    ++*(uint32_t *)count;
}

static void check_line(void *user UNUSED, const float from[3], const float to[3], cullis_colour colour)
{
    assert_true(from && to && colour);
}

static bool draw_image(const cullis_frame *frame, size_t pixel_count)
{
    if (pixel_count > MOST_PIXELS)
        return false;
    float *distances = malloc(pixel_count * sizeof *distances);
    uint8_t *pixels = malloc(pixel_count * 4);
    assert_true(distances && pixels);
    bool drawn;
    if (cullis_frame_get_counters(frame).method == CULLIS_METHOD_HZB) /* the backend logs its own failures */
        drawn = cullis_debug_pyramid_depth(frame, NULL, take_below(CULLIS_PYRAMID_LEVELS + 1), distances) == CULLIS_OK;
    else
        drawn = succeeded((take_chance(2) ? cullis_debug_block_depth : cullis_debug_software_depth)(frame, distances));
    if (drawn)
        cullis_debug_shade(distances, pixel_count, pixels);
    free(distances);
    free(pixels);
    return drawn;
}

bool inspect_frame(const cullis_frame *frame, size_t pixel_count)
{
    const known_world *world = &fuzzed.committed;
    uint32_t count = 0, way = take_below(8);
    cullis_explanation why;
    if (way < 2)
        return draw_image(frame, pixel_count);
    if (way == 2)
        return succeeded(cullis_debug_lines(frame, take_below(256), &(cullis_line_drawer){.line = check_line}));
    if (way == 3) {
        bool explained = succeeded(cullis_frame_explain_all(frame, check_explanation, &count));
        assert_int_equal(count, explained ? world->object_count : 0);
        return explained;
    }
    if (succeeded(cullis_frame_explain(frame, take_word() % (world->index_count + 1), &why)))
        check_explanation(&count, &why);
    return count;
}
