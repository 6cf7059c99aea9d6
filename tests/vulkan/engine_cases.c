/* Every picture of the deferred engine is the one that it draws with no occlusion culling. */
#include "engine.h"

#include <math.h>

enum { FRAMES = 24, REBORN_AT = 16 };

typedef uint32_t film[FRAMES][PIXELS];

static cullis_view *open_view(cullis_method method)
{
    const cullis_view_desc desc = {.settings = {.method = method, .statistics = true},
                                   .drawing = CULLIS_DRAWING_INDIRECT,
                                   .backend = studio.backend};
    cullis_view *view = NULL;
    assert_ok(cullis_view_create(studio.scene, &desc, &view));
    return view;
}

/* It stands until results are in, and then leaps about, so that stale lists would show. */
static cullis_camera camera_of(uint32_t view, uint32_t frame)
{
    float sway = frame < 8 ? 0 : sinf((float)(frame * (2 + view)));
    world_look(8 * sway, view ? 3 * sway : 0, 2, -20 * sway);
    cullis_camera camera = studio.camera;
    camera.width = ENGINE_WIDTH;
    cullis_camera_perspective(&camera, 1.4f, 0.1f, 200);
    return camera;
}

/* Returns the draws that each view saved in the last frame in which it stood still. */
static uint32_t play(const cullis_method methods[ENGINE_VIEWS], film pictures)
{
    uint32_t in_flight = vulkan_host.gpu.wishes.frames_in_flight, saved = 0;
    cullis_view *views[ENGINE_VIEWS] = {open_view(methods[0]), open_view(methods[1])};
    for (uint32_t number = 0; number < FRAMES + in_flight; number++) {
        if (number >= in_flight) {
            engine_run(number - in_flight);
            host_read_pixels(pictures[number - in_flight]);
        }
        if (number >= FRAMES)
            continue;
        cullis_frame *frames[ENGINE_VIEWS];
        cullis_camera cameras[ENGINE_VIEWS];
        for (uint32_t i = 0; i < ENGINE_VIEWS; i++) {
            if (number == REBORN_AT) {
                cullis_view_destroy(views[i]);
                views[i] = open_view(methods[i]);
            }
            cameras[i] = camera_of(i, number);
            assert_ok(cullis_view_cull(views[i], &cameras[i], &frames[i]));
        }
        engine_record(number, frames, cameras);
        for (uint32_t i = 0; i < ENGINE_VIEWS; i++) {
            const cullis_frame_counters counters = cullis_frame_get_counters(frames[i]);
            assert_false(counters.direct || counters.degraded || counters.untested);
            assert_true(number != 7 || counters.stages.gpu_age);
            saved += number == 7 ? counters.stages.draws_saved : 0;
            cullis_frame_release(frames[i]);
        }
    }
    for (uint32_t i = 0; i < ENGINE_VIEWS; i++)
        cullis_view_destroy(views[i]);
    return saved;
}

static void assert_plays_right(void)
{
    static film expected, drawn;
    street_start((cullis_view_settings){.method = CULLIS_METHOD_FRUSTUM});
    assert_ok(cullis_scene_commit(studio.scene));
    engine_create();
    assert_int_equal(play((cullis_method[]){CULLIS_METHOD_FRUSTUM, CULLIS_METHOD_FRUSTUM}, expected), 0);
    assert_int_equal(expected[0][PIXELS / 2 + ENGINE_WIDTH / 2], host_colour(STREET_WALL));
    for (int swapped = 0; swapped < 2; swapped++) {
        cullis_method methods[ENGINE_VIEWS];
        methods[swapped] = CULLIS_METHOD_QUERIES;
        methods[!swapped] = CULLIS_METHOD_HZB;
        assert_int_equal(play(methods, drawn), ENGINE_VIEWS * HIDDEN_CRATES);
        assert_int_equal(memcmp(drawn, expected, sizeof drawn), 0);
    }
    engine_destroy();
}

TEST(a_deferred_engine_draws_two_views_right_with_its_frames_in_flight)
{
    assert_true(world_use_convention(2));
    assert_plays_right();
}

TEST(so_it_does_with_multisampling_reversed_z_and_a_negative_viewport)
{
    studio.image.flipped = true;
    world_multisample();
    assert_true(world_use_convention(3));
    assert_plays_right();
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(a_deferred_engine_draws_two_views_right_with_its_frames_in_flight),
    WORLD_CASE(so_it_does_with_multisampling_reversed_z_and_a_negative_viewport),
};
const suite engine_suite = {"engine", cases, COUNT_OF(cases), NULL};
