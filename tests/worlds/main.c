/* Random worlds and histories, with every method, checked against the reference renderer in every frame. Linked with a
 * host of the conformance suite. Each view keeps to one method for a while, and then they trade. */
#include <inttypes.h>

#include "conformance/play.h"
#include "gl/late_results.h"
#include "judge.h"
#include "support/jobs.h"
#include "visitor.h"

enum { TRIALS = 6, FRAMES = 50 };

typedef struct tally {
    uint64_t frames, candidates, drawn;
} tally;

static cullis_view *views[METHOD_COUNT]; /* by the method that each has now; null for those that the backend lacks */
static tally tallies[METHOD_COUNT];
static uint32_t object_range[2] = {UINT32_MAX, 0}, width_range[2] = {UINT32_MAX, 0};

static bool is_available(cullis_method method)
{
    return studio_can_use(method) && (method != CULLIS_METHOD_QUERIES || traits.expected.conditions);
}

/* None of these may cost a pixel. */
static void configure(uint32_t *dice, cullis_method method)
{
    cullis_view_settings settings = {.method = method, .layers = SEEN_LAYER};
    settings.statistics = method == CULLIS_METHOD_FRUSTUM || one_in(dice, 8);
    if (one_in(dice, 2)) {
        settings.profile = (cullis_profile)random_below(dice, CULLIS_PROFILE_INDOOR + 1);
        settings.effort = one_in(dice, 2) ? (float)random_scale(dice, -6, 6) : 0;
        settings.software_first = one_in(dice, 4);
        settings.read_back = one_in(dice, 2);
        settings.ignore_cells = one_in(dice, 4);
        settings.queries.cost = one_in(dice, 2) ? (float)random_scale(dice, 6, 12) : 0;
        settings.queries.pool_size = one_in(dice, 4) ? 1 + random_below(dice, 64) : 0;
    }
    assert_ok(cullis_view_configure(views[method], &settings));
}

static void trade_methods(uint32_t *dice)
{
    const cullis_method one = (cullis_method)random_below(dice, METHOD_COUNT);
    const cullis_method other = (cullis_method)random_below(dice, METHOD_COUNT);
    cullis_view *view = views[one];
    if (!view || !views[other])
        return;
    views[one] = views[other];
    views[other] = view;
    configure(dice, one);
    configure(dice, other);
}

static void close_views(void)
{
    for (int method = 0; method < METHOD_COUNT; method++)
        cullis_view_destroy(views[method]);
    memset((void *)views, 0, sizeof views);
}

static void open_views(uint32_t *dice)
{
    delay_results(studio.backend, one_in(dice, 2) ? 1 : 1 + random_below(dice, 14));
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_HZB; method++) {
        const uint32_t threads = 1 + random_below(dice, 3);
        const cullis_view_desc desc = {
            .drawing = studio.drawing, .backend = studio.backend, .jobs = {run_backward, NULL, threads}};
        if (!is_available(method))
            continue;
        assert_ok(cullis_view_create(studio.scene, &desc, &views[method]));
        configure(dice, method);
    }
}

/* Returns how many objects it drew. The CPU's methods need no GPU to tell, so they are seldom drawn. */
static uint32_t play_method(uint32_t *dice, cullis_method method, cullis_frame_counters *counters)
{
    cullis_frame *frame;
    if (one_in(dice, 32)) { /* a frame that the host leaves out */
        assert_ok(cullis_view_cull(views[method], &studio.camera, &frame));
        cullis_frame_release(frame);
    }
    assert_ok(cullis_view_cull(views[method], &studio.camera, &frame));
    *counters = cullis_frame_get_counters(frame);
    if (counters->method > CULLIS_METHOD_SOFTWARE || one_in(dice, 16)) {
        studio_draw(frame);
        assert_false(studio.counters.degraded || studio.counters.untested);
        return judge_take_pieces(method);
    }
    const uint32_t count = judge_take_list(method, cullis_frame_objects(frame));
    cullis_frame_release(frame);
    return count;
}

static void widen(uint32_t range[2], uint32_t value)
{
    range[0] = value < range[0] ? value : range[0];
    range[1] = value > range[1] ? value : range[1];
}

/* The candidates of `frustum` are all objects, and those of the rest are the objects in the frustum. */
static void play_frame(uint32_t *dice, uint32_t number)
{
    cullis_frame_counters counters[METHOD_COUNT];
    uint32_t drawn[METHOD_COUNT];
    assert_ok(cullis_scene_commit(studio.scene));
    judge_begin();
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_HZB; method++)
        drawn[method] = views[method] ? play_method(dice, method, &counters[method]) : 0;
    judge_frame(number);

    const cullis_frame_counters *plain = &counters[CULLIS_METHOD_FRUSTUM];
    for (int method = 0; method < METHOD_COUNT; method++) {
        if (!views[method])
            continue;
        tallies[method].frames++;
        tallies[method].candidates += method == CULLIS_METHOD_FRUSTUM ? plain->objects : plain->stages.in_frustum;
        tallies[method].drawn += drawn[method];
    }
    widen(object_range, plain->objects);
    widen(width_range, studio.camera.width);
}

TEST(no_method_hides_what_shows_in_any_history)
{
    FOR_EACH_TRIAL (dice, TRIALS) {
        visitor guest = {0};
        close_views();
        town_found(dice);
        open_views(dice);
        for (uint32_t number = 0; number < FRAMES; number++) {
            town_live(dice);
            visitor_step(dice, &guest);
            if (one_in(dice, 8))
                trade_methods(dice);
            play_frame(dice, number);
        }
    }
    print_message("%u to %u objects, %u to %u pixels wide\n", object_range[0], object_range[1], width_range[0],
                  width_range[1]);
    for (int method = 0; method < METHOD_COUNT; method++) {
        const tally *total = &tallies[method];
        if (!total->frames)
            continue;
        print_message("%s: %" PRIu64 " frames\n", cullis_method_name((cullis_method)method), total->frames);
        assert_share("  candidates culled", (uint32_t)(total->candidates - total->drawn), (uint32_t)total->candidates,
                     1.0 / 3);
    }
}

static int close_world(void **state)
{
    close_views();
    judge_release();
    return studio_end(state);
}

int main(int argc, char **argv)
{
    static const struct CMUnitTest cases[] = {
        cmocka_unit_test_setup_teardown(no_method_hides_what_shows_in_any_history, studio_begin, close_world)};
    static const suite worlds = {"worlds", cases, COUNT_OF(cases), NULL};
    return run_suites(argc, argv, (const suite *const[]){&worlds}, 1);
}
