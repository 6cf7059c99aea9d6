/* Stereo, shadow maps and outlines, drawn with every method. */
#include "play.h"

enum { SETTLE = 4, ROW = 12 };

static const cullis_box crate = {{-0.4f, -0.4f, -0.4f}, {0.4f, 0.4f, 0.4f}};

/* False if the backend cannot. */
static bool start(cullis_method method)
{
    if (!studio_can_use(method))
        return false;
    studio_reset();
    /* Queries are as cheap as can be, so that even these few objects get them. */
    const cullis_view_settings settings = {method, .queries = {.cost = 1, .lagged = !traits.expected.conditions}};
    assert_ok(cullis_view_configure(studio.view, &settings));
    return true;
}

static void check_other_eye(const cullis_frame *frame)
{
    cullis_camera *camera = &studio.camera;
    const cullis_camera first = *camera;
    *camera = *first.other_eye;
    studio_redraw(frame);
    assert_int_equal(studio_missing_samples(), 0);
    *camera = first;
    studio_redraw(frame);
}

TEST(one_frame_gives_both_eyes_their_whole_picture)
{
    studio.inspect = check_other_eye;
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_HZB; method++) {
        if (!start(method))
            continue;
        studio_add_wall(-1.5f, 1.5f, -5, 5, -3);
        uint32_t mesh = studio_add_box_mesh(crate, 0);
        uint32_t hidden = studio_add(mesh, translation(0, 3, -20));
        for (int i = -ROW; i <= ROW; i++)
            studio_add(mesh, translation(1.7f * (float)i, 0, -20));
        for (int frame = 0; frame < SETTLE; frame++) {
            camera_plan plan = plain_camera(WIDTH, HEIGHT);
            plan.eye[0] = 0.5 + 0.1 * frame;
            const cullis_camera right = studio_make_camera(&plan);
            plan.eye[0] -= 1;
            studio_aim(&plan);
            studio.camera.other_eye = &right;
            studio_play(1);
            if (method != CULLIS_METHOD_AUTO) /* which finds the scene too small to bother with */
                assert_int_equal(studio_triangles_of(hidden) > 0, method == CULLIS_METHOD_FRUSTUM);
        }
    }
}

/* Of the last frame, by object. */
static bool dropped[MAX_OBJECTS];

static void note_dropped(const cullis_frame *frame)
{
    for (uint32_t i = 0; studio.objects[i].id.generation; i++) {
        cullis_explanation why;
        assert_ok(cullis_frame_explain(frame, i, &why));
        dropped[i] = why.drawn == CULLIS_NOT_DRAWN || why.state == CULLIS_STATE_OCCLUDED;
    }
}

static uint32_t add_leaf_mesh(void)
{
    static test_mesh leaf;
    clear_mesh(&leaf);
    append_wall(&leaf, -1, 1, -1, 1, 0, 1);
    leaf.two_sided = true;
    return studio_add_mesh(&leaf, 0);
}

/* The light shines along -z, from 0 to 100. A slab fills the left half of its map, and its back is at 62. */
TEST(a_shadow_map_is_whole_with_clamped_depth_back_faces_and_a_bias)
{
    NEEDS(traits.depth_clamp);
    camera_plan light = plain_camera(WIDTH, HEIGHT), eye = plain_camera(WIDTH, HEIGHT);
    light.orthographic = true;
    light.half_size[0] = light.half_size[1] = 20;
    light.near_plane = 0;
    light.far_plane = 100;
    light.faces = CULLIS_FACES_BACK;
    eye.eye[2] = -60;
    eye.far_plane = 30;
    const cullis_camera viewer = studio_make_camera(&eye);
    studio.depth_clamp = true;
    studio.pull = 0.02f;
    studio.inspect = note_dropped;
    for (cullis_method method = CULLIS_METHOD_AUTO; method <= CULLIS_METHOD_HZB; method++) {
        if (!start(method))
            continue;
        studio_aim(&light);
        cullis_camera *camera = &studio.camera;
        camera->open_near = true;
        camera->depth_bias = 2 * studio.pull; /* the unit of GL's offset depends on the driver */
        camera->shadow_for = &viewer;
        studio_add(studio_add_box_mesh((cullis_box){{-30, -30, -62}, {0, 30, -52}}, 0), translation(0, 0, 0));
        uint32_t mesh = studio_add_box_mesh(crate, 2);
        uint32_t before_near = studio_add(mesh, translation(-5, 5, 200)),
                 inside = studio_add(mesh, translation(-5, 0, -57));
        uint32_t pulled = studio_add(add_leaf_mesh(), translation(-10, 0, -63.5f));
        uint32_t hidden = studio_add(mesh, translation(-5, -5, -80)),
                 useless = studio_add(mesh, translation(5, 0, -95));
        studio_draw(studio_cull());
        assert_true(dropped[useless]);
        studio_remove(useless);
        studio_play(SETTLE);
        assert_true(!dropped[before_near] && !dropped[inside] && !dropped[pulled]);
        if (method != CULLIS_METHOD_AUTO)
            assert_true(studio.counters.method == method && dropped[hidden] == (method != CULLIS_METHOD_FRUSTUM));
    }
}

/* Depth is about 1 - 1 / distance, so a bias of 0.01 brings 11 before 10, but not 40. */
TEST(a_bias_and_a_margin_count_in_perspective)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.near_plane = 1;
    studio.inspect = note_dropped;
    for (int way = 0; way < 8; way++) {
        bool allowed = way & 1;
        plan.conventions = way & 2 ? MINUS_ONE_TO_ONE : 0;
        if (!start(way & 4 ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES))
            continue;
        studio_aim(&plan);
        studio.pull = allowed ? 0.01f : 0;
        studio.camera.depth_bias = 2 * studio.pull;
        studio.camera.margin = allowed ? 4 : 0;
        studio_add_wall(-20, 0, -20, 20, -10);
        uint32_t mesh = studio_add_box_mesh(crate, 0), pulled = studio_add(add_leaf_mesh(), translation(-6, 0, -11));
        /* A pixel is 0.83 there. */
        uint32_t outlined = studio_add(mesh, translation(-3.2f, 0, -40)),
                 hidden = studio_add(mesh, translation(-12, 0, -40));
        studio_play(SETTLE);
        assert_true(dropped[pulled] == !allowed && dropped[outlined] == !allowed && dropped[hidden]);
    }
}

static const struct CMUnitTest cases[] = {
    CASE(one_frame_gives_both_eyes_their_whole_picture),
    CASE(a_shadow_map_is_whole_with_clamped_depth_back_faces_and_a_bias),
    CASE(a_bias_and_a_margin_count_in_perspective),
};
const suite view_suite = {"view", cases, COUNT_OF(cases), NULL};
