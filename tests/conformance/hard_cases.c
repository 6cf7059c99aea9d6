/* The hard cases that are the same for each method. Every frame that the studio plays is checked sample by sample. The
 * CPU's methods take part only in those that tests/view does not have for them. */
#include <math.h>

#include "cubes.h"

static test_mesh mesh;
static cullis_method method;

/* Queries are as cheap as can be, so that even these few objects get them. */
static void start_with(void **state)
{
    method = *(const cullis_method *)*state;
    NEEDS(studio_can_use(method) && (method != CULLIS_METHOD_QUERIES || traits.expected.conditions));
    studio.settings = (cullis_view_settings){.method = method, .queries.cost = 1};
    studio_reset();
}

#define HARD_CASE(name)                                                                                                \
    static void name##_body(void);                                                                                     \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        start_with(state);                                                                                             \
        name##_body();                                                                                                 \
    }                                                                                                                  \
    static void name##_body(void)

HARD_CASE(case_1_a_box_around_the_camera_or_across_its_near_plane_is_drawn)
{
    static const double eye_z[] = {0, 7, 8.05};
    uint32_t box = add_cube(0, 0, 0, 8);
    studio_add_wall(-99, 99, -99, 99, -1);
    for (size_t i = 0; i < COUNT_OF(eye_z); i++) {
        look_from(0, 0, eye_z[i], 0);
        studio_play(SETTLE);
        assert_true(drawn(box));
    }
}

HARD_CASE(case_2_what_is_behind_a_slit_is_drawn_wherever_the_slit_is)
{
    const float pixel = 20.0f / WIDTH;
    uint32_t left = studio_add_wall(-40, 0, -20, 20, -10), right = studio_add_wall(0, 40, -20, 20, -10);
    uint32_t behind = studio_add_wall(-40, 40, -1, 1, -20);
    for (int step = 0; step < 60; step++) {
        float x = 0.32f * (float)step - 9.9f;
        studio_change(left, 0, translation(x, 0, -10), (cullis_object_desc){0});
        studio_change(right, 1, translation(x + 2 * pixel, 0, -10), (cullis_object_desc){0});
        studio_play(1);
        assert_true(drawn(behind));
    }
}

HARD_CASE(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen)
{
    studio_add_wall(-99, 9, -99, 99, -10);
    studio_add_wall(9.5f, 99, -99, 99, -10);
    const matrix slanted = {{12, 0, 7, 0, 0, 6, 0, 0, -2, 0, 3, 0, 38, 0, -30, 1}};
    uint32_t block = studio_add(studio_add_box_mesh(cube, 2), slanted), frames_drawn = 0;
    for (int degrees = -20; degrees < 20; degrees++) {
        look_from(0, 0, 0, degrees);
        studio_play(1);
        frames_drawn += drawn(block);
    }
    assert_in_range(frames_drawn, 20, 26);
}

HARD_CASE(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves)
{
    clear_mesh(&mesh);
    append_wall(&mesh, -1, 1, -1, 1, 0, 2);
    uint32_t tile = studio_add_mesh(&mesh, 2), box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < 9; i++) {
        int x = 2 * (i % 3) - 2, y = 2 * (i / 3) - 2;
        studio_add(tile, translation((float)x, (float)y, 0));
    }
    uint32_t decal = studio_add(tile, placed(0.1f, 0.2f, 0, 0.5f, 0.5f, 1));
    uint32_t flat = studio_add(box, placed(-0.1f, 0, 0, 0.4f, 0.4f, 1e-6f));
    for (int zoom = 0; zoom < 8; zoom++) {
        double distance = 0.5 * pow(2.5, zoom);
        look_from(0.7 * distance, 0, distance, 35);
        studio_play(SETTLE);
        assert_true(drawn(decal) && drawn(flat));
        assert_int_equal(studio_pieces_in(CULLIS_LATE), 0);
    }
}

HARD_CASE(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.orthographic = true;
    plan.half_size[0] = plan.half_size[1] = 10;
    studio_aim(&plan);
    uint32_t wall = studio_add_wall(-20, 20, -20, 20, -10), before = add_cube(0, 0, -5, 1);
    uint32_t left = add_cube(-5, 0, -20, 1), right = add_cube(5, 0, -20, 1);
    studio_play(SETTLE);
    assert_true(drawn(before) && !drawn(left) && !drawn(right));
    studio_change(wall, 0, (matrix){{1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}, (cullis_object_desc){0});
    studio_play(SETTLE);
    assert_true(!drawn(left) && drawn(right));
}

HARD_CASE(case_6_a_closed_two_sided_room_hides_all_that_is_outside)
{
    clear_mesh(&mesh);
    append_box(&mesh, cube);
    mesh.two_sided = true;
    uint32_t room = studio_add(studio_add_mesh(&mesh, 2), placed(0, 0, 0, 2, 2, 2));
    uint32_t box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < 24; i++)
        studio_add(box, translation(9 * sinf((float)i), 0, 9 * cosf((float)i)));
    for (int degrees = 0; degrees < 360; degrees += 25) {
        look_from(0, 0, 0, degrees);
        studio_play(SETTLE);
        assert_true(drawn(room));
        assert_int_equal(studio.piece_count, method == CULLIS_METHOD_HZB ? studio_triangles_of(room) / 2 : 1);
    }
}

HARD_CASE(case_7_what_is_behind_glass_is_drawn_and_glass_behind_a_wall_is_not)
{
    const cullis_object_desc glass = {.flags = CULLIS_OBJECT_BLENDED};
    studio_add_wall(-20, 0, -20, 20, -10);
    uint32_t pane = studio_add_as(0, translation(20, 0, -10), glass), behind = add_cube(6, 0, -20, 1);
    uint32_t hidden = studio_add_as(1, translation(-6, 0, -20), glass);
    uint32_t farthest = studio_add_as(1, translation(12, 0, -30), glass);
    studio_play(SETTLE);
    assert_true(drawn(behind) && !drawn(hidden));
    assert_int_equal(studio_pieces_in(CULLIS_BLENDED), 2);
    assert_int_equal(studio.pieces[studio.piece_count - 2].object, farthest);
    assert_int_equal(studio.pieces[studio.piece_count - 1].object, pane);
}

HARD_CASE(case_9_the_same_is_drawn_2000_and_20000_km_from_the_origin)
{
    static const float shifts[] = {0, 2e6f, 2e7f};
    enum { WELL_ON_SCREEN = (1 << 25) - (1 << 6) };
    uint64_t sets[COUNT_OF(shifts)] = {0};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        studio_reset();
        studio.shift[0] = studio.shift[2] = shifts[i];
        look_from(0.3, 0.1, 0.7, 5);
        studio_add_wall(-4, 3, -20, 20, -10);
        uint32_t box = studio_add_box_mesh(cube, 2);
        for (int x = -30; x <= 30; x += 2) /* floats hold only even numbers out there */
            studio_add(box, placed((float)x, 0, -20, 0.4f, 0.4f, 0.4f));
        studio_play(SETTLE);
        for (uint32_t at = 0; at < studio.piece_count; at++)
            sets[i] |= (uint64_t)1 << studio.pieces[at].object;
        /* The boxes that the frustum is tested with are coarser out there, so `queries` may get one more at its edge.
         */
        if (method == CULLIS_METHOD_QUERIES)
            sets[i] &= WELL_ON_SCREEN;
        assert_true(sets[i] == sets[0] && !drawn(16) && drawn(10));
    }
}

HARD_CASE(case_10_a_huge_distant_box_is_drawn_with_a_vast_or_infinite_far_plane)
{
    uint32_t distant = add_cube(0, 0, -1e15f, 1e14f), hidden = add_cube(-12, 0, -20, 1);
    studio_add_wall(-20, -2, -20, 20, -10);
    for (uint32_t i = 0; i < 8; i++) {
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        plan.conventions = (i & 1 ? REVERSED_Z : 0) | (i & 2 ? MINUS_ONE_TO_ONE : 0);
        plan.far_plane = i & 4 ? INFINITY : 1e18;
        studio_aim(&plan);
        studio_play(SETTLE);
        assert_true(drawn(distant) && !drawn(hidden));
    }
}

/* A pillar at 1 hides what is at 10 from the left eye only. */
HARD_CASE(case_11_what_one_eye_sees_past_a_pillar_is_drawn)
{
    studio_add_wall(-0.5f, 0, -9, 9, -1);
    uint32_t glimpsed = add_cube(-0.02f, 0, -10, 0.1f), hidden = add_cube(-2.5f, 0, -10, 0.1f);
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.eye[0] = 0.032;
    plan.half_size[0] = 0.3;
    turn_camera(&plan, -5);
    const cullis_camera right = studio_make_camera(&plan);
    look_from(-0.032, 0, 0, 5);
    studio.camera.other_eye = &right;
    studio_play(SETTLE);
    assert_true(drawn(glimpsed) && !drawn(hidden));
}

HARD_CASE(case_12_a_mirrored_and_stretched_wall_hides_only_from_its_front)
{
    uint32_t wall = studio_add_wall(-1, 1, -1, 1, 0), behind = add_cube(0, 0, -20, 1);
    for (int way = 0; way < 4; way++) {
        studio_change(wall, 0, placed(0, 0, -10, way & 1 ? -9 : 9, 3, way & 2 ? -1 : 1), (cullis_object_desc){0});
        studio_play(SETTLE);
        assert_int_equal(drawn(behind), way / 2);
    }
}

HARD_CASE(case_13_a_single_sided_wall_hides_nothing_from_behind)
{
    studio_add_wall(-20, 20, -20, 20, -10);
    uint32_t before = add_cube(0, 0, -5, 1);
    look_from(0, 0, -20, 180);
    studio_play(SETTLE);
    assert_true(drawn(before));
}

HARD_CASE(case_14_a_model_that_reaches_out_of_its_rest_box_is_drawn_whole)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    uint32_t box = studio_add_box_mesh(cube, 2), still = studio_add(box, translation(-2.5f, 3, -20));
    uint32_t animated = studio_add_as(box, translation(-2.5f, 0, -20), (cullis_object_desc){.margin = 2});
    studio_play(SETTLE);
    assert_false(drawn(still));
    assert_int_equal(studio_triangles_of(animated), CUBE_TRIANGLES);
}

HARD_CASE(case_21_two_views_have_separate_answers)
{
    studio_add_wall(-20, 20, -20, 20, -10);
    uint32_t box = add_cube(0, 0, -20, 1);
    cullis_view *views[2] = {studio.view, studio_new_view()};
    for (int i = 0; i < 12; i++) {
        int which = (i + 1) / 2 % 2; /* each goes first in turn */
        studio.view = views[which];
        look_from(0, 0, which ? -12 : 0, 0);
        studio_play(1);
        if (i >= 4)
            assert_true(drawn(box) == (which || method == CULLIS_METHOD_FRUSTUM) && !studio_pieces_in(CULLIS_LATE));
    }
    cullis_view_destroy(views[studio.view == views[0]]);
}

HARD_CASE(case_22_a_speck_that_drifts_between_samples_does_not_flicker)
{
    const float pixel = 100.0f / WIDTH;
    uint32_t speck = add_cube(0, 0, -50, 0.15f * pixel);
    for (int frame = 0; frame < 30; frame++) {
        look_from(frame * (double)pixel / 13, frame * (double)pixel / 29, 0, 0);
        studio_play(1);
        assert_true(drawn(speck));
    }
}

/* The slit is a fifth of a pixel wide, over a column of samples that are not the pixels' centres. */
HARD_CASE(case_26_what_one_sample_of_four_sees_is_drawn)
{
    NEEDS(traits.multisampling);
    studio.samples = 4;
    look_from(0, 0, 0, 0);
    studio.camera.sample_positions = *studio.target.sample_positions;
    studio.camera.sample_count = 4;
    const float pixel = 20.0f / WIDTH, middle = studio.target.sample_positions[0][0] * pixel;
    studio_add_wall(-20, middle - pixel / 10, -20, 20, -10);
    studio_add_wall(middle + pixel / 10, 20, -20, 20, -10);
    uint32_t behind = add_cube(0, 0, -20, 2), hidden = add_cube(9, 0, -20, 1);
    studio_play(SETTLE);
    assert_true(drawn(behind) && drawn(hidden) == (method == CULLIS_METHOD_FRUSTUM));
}

HARD_CASE(case_27_a_batch_one_entry_too_small_drops_the_farthest_and_says_so)
{
    enum { COUNT = 65 };
    uint32_t box = studio_add_box_mesh(cube, 0);
    for (int i = 0; i < COUNT; i++)
        studio_add(box, placed((float)i * 0.5f, 0, -40, 0.2f, 0.2f, 0.2f));
    for (uint32_t capacity = COUNT - 1; capacity <= COUNT; capacity++) {
        studio_configure((cullis_view_settings){.method = method, .batch_capacity = capacity});
        for (int frame = 0; frame < SETTLE; frame++) {
            studio_draw(studio_cull());
            assert_int_equal(studio.piece_count, capacity);
            assert_int_equal(drawn(COUNT - 1), capacity == COUNT);
        }
        assert_true(studio.counters.sources == COUNT && studio.counters.dropped == COUNT - capacity);
    }
}

HARD_CASE(case_29_one_lod_is_drawn_and_a_wobble_switches_at_most_once)
{
    clear_mesh(&mesh);
    append_wall(&mesh, -1.5f, -0.5f, -0.5f, 0.5f, 1, 2);
    uint32_t object =
        studio_add(studio_add_finer_mesh(&mesh, 0, studio_add_box_mesh(cube, 0), 50), translation(0, 0, 0));
    for (int metres = 45; metres <= 55; metres += 2) {
        uint32_t switches = 0, last = 0;
        for (int wobble = 0; wobble < 4; wobble++) {
            look_from(0, 0, metres + 0.3 + wobble % 2, 0);
            studio_play(1);
            assert_int_equal(studio_triangles_of(object), studio.objects[object].lod ? CUBE_TRIANGLES : 8);
            switches += wobble && studio.objects[object].lod != last;
            last = studio.objects[object].lod;
        }
        assert_true(switches <= 1 && (metres > 45 || last == 0) && (metres < 55 || last == 1));
    }
}

static cullis_cell_id add_room(float near_z, float far_z)
{
    cullis_cell_id cell;
    assert_ok(
        cullis_scene_add_cell(studio.scene, &(cullis_cell_desc){.bounds = {{-5, -2, far_z}, {5, 2, near_z}}}, &cell));
    return cell;
}

static void add_door(cullis_cell_id one, cullis_cell_id other, float x)
{
    const float corners[] = {x - 0.5f, -2, 0, x + 0.5f, -2, 0, x + 0.5f, 1, 0, x - 0.5f, 1, 0};
    assert_ok(cullis_scene_add_portal(studio.scene,
                                      &(cullis_portal_desc){.cells = {one, other}, .opening = {corners, 4}}, NULL));
}

HARD_CASE(case_30_no_room_blinks_while_a_doorway_is_crossed)
{
    add_door(add_room(9, 0.025f), add_room(-0.025f, -9), 0);
    const uint32_t ends[2] = {add_cube(0, 0, -8, 0.3f), add_cube(0, 0, 8, 0.3f)};
    for (int step = 0; step < 2 * 25; step++) {
        look_from(0, 0, (12 - step % 25) / 100.0, step < 25 ? 0 : 180);
        studio_play(1);
        assert_true(drawn(ends[step >= 25]));
    }
    look_from(0, 0, 20, 0); /* in no room */
    studio_add(0, placed(3, 0, -8, 0.3f, 0.3f, 0.3f));
    studio_play(1);
    assert_true(drawn(2));
}

HARD_CASE(case_31_what_only_the_second_door_of_a_loop_shows_is_drawn_once)
{
    const cullis_cell_id hall = add_room(9, 0), room = add_room(0, -9);
    add_door(hall, room, -2);
    add_door(room, hall, 2);
    studio_add_wall(-5, -2.5f, -2, 2, 0);
    studio_add_wall(-1.5f, 1.5f, -2, 2, 0);
    uint32_t second = add_cube(4, 0, -5, 0.2f), neither = add_cube(0, 0, -5, 0.2f);
    look_from(0, 0, 5, 0);
    studio_play(SETTLE);
    assert_true(studio_triangles_of(second) == CUBE_TRIANGLES && drawn(neither) == (method == CULLIS_METHOD_FRUSTUM));
}

/* Chunks are in a row along -z from the origin. */
static uint32_t add_chunk(int32_t z, uint32_t fill)
{
    cullis_object_id id;
    assert_ok(cullis_scene_set_chunk(studio.scene, (cullis_chunk_position){0, 0, z},
                                     &(cullis_chunk_blocks){.fill = fill}, &id));
    studio.objects[id.index].id = id;
    host_write(HOST_TRANSFORM_ARRAY, id.index * sizeof(matrix), translation(0, 0, 0).m, sizeof(matrix));
    return id.index;
}

static void mesh_chunk(uint32_t object, int32_t z, const cullis_box *boxes, size_t count)
{
    clear_mesh(&mesh);
    while (count--)
        append_box(&mesh, boxes[count]);
    studio.objects[object].mesh = studio_add_mesh(&mesh, 0);
    const cullis_object_desc drawn_as = {.mesh = studio.meshes[studio.objects[object].mesh].id};
    assert_ok(cullis_scene_set_chunk_meshed(studio.scene, (cullis_chunk_position){0, 0, z},
                                            cullis_scene_blocks_version(studio.scene), &drawn_as));
}

HARD_CASE(case_33_a_tunnel_is_drawn_through_in_the_frame_that_its_late_mesh_comes)
{
    enum { AIR, STONE, LATE_FRAMES = 5 };
    static const cullis_material materials[] = {[AIR] = {.empty = true}, [STONE] = {.occlusion = 1}};
    static const cullis_box pierced[] = {
        {{0, 0, -16}, {8, 16, 0}}, {{9, 0, -16}, {16, 16, 0}}, {{8, 0, -16}, {9, 8, 0}}, {{8, 9, -16}, {9, 16, 0}}};
    assert_ok(
        cullis_scene_use_blocks(studio.scene, &(cullis_blocks_desc){.materials = materials, .material_count = 2}));
    const uint32_t rock = add_chunk(-1, STONE), beyond = add_chunk(-3, STONE);
    mesh_chunk(rock, -1, &(cullis_box){{0, 0, -16}, {16, 16, 0}}, 1);
    mesh_chunk(beyond, -3, &(cullis_box){{0, 0, -48}, {16, 16, -32}}, 1);
    look_from(8.5, 8.5, 4, 0);
    studio_play(SETTLE);
    assert_true(drawn(rock) && !drawn(beyond));
    for (int32_t z = -16; z < 0; z++)
        assert_ok(cullis_scene_set_block(studio.scene, 8, 8, z, AIR));
    studio_play(LATE_FRAMES);
    mesh_chunk(rock, -1, pierced, COUNT_OF(pierced));
    studio_play(1);
    assert_true(drawn(beyond));
}

static cullis_method methods[] = {CULLIS_METHOD_FRUSTUM, CULLIS_METHOD_SOFTWARE, CULLIS_METHOD_QUERIES,
                                  CULLIS_METHOD_HZB};

/* clang-format off */
#define WITH(name, label, index) {#name " (" label ")", name, studio_begin, studio_end, &methods[index]}
#define ON_THE_GPU(name) WITH(name, "queries", 2), WITH(name, "hzb", 3)
#define EVERYWHERE(name) WITH(name, "frustum", 0), WITH(name, "software", 1), ON_THE_GPU(name)
/* clang-format on */

static const struct CMUnitTest cases[] = {
    ON_THE_GPU(case_1_a_box_around_the_camera_or_across_its_near_plane_is_drawn),
    ON_THE_GPU(case_2_what_is_behind_a_slit_is_drawn_wherever_the_slit_is),
    ON_THE_GPU(case_3_a_block_at_a_slant_shows_through_an_opening_at_the_edge_of_the_screen),
    ON_THE_GPU(case_4_tiles_flat_boxes_and_decals_do_not_hide_themselves),
    ON_THE_GPU(case_5_an_orthographic_wall_hides_only_what_is_behind_its_part_past_the_near_plane),
    ON_THE_GPU(case_6_a_closed_two_sided_room_hides_all_that_is_outside),
    ON_THE_GPU(case_7_what_is_behind_glass_is_drawn_and_glass_behind_a_wall_is_not),
    ON_THE_GPU(case_9_the_same_is_drawn_2000_and_20000_km_from_the_origin),
    ON_THE_GPU(case_10_a_huge_distant_box_is_drawn_with_a_vast_or_infinite_far_plane),
    ON_THE_GPU(case_11_what_one_eye_sees_past_a_pillar_is_drawn),
    ON_THE_GPU(case_12_a_mirrored_and_stretched_wall_hides_only_from_its_front),
    ON_THE_GPU(case_13_a_single_sided_wall_hides_nothing_from_behind),
    ON_THE_GPU(case_14_a_model_that_reaches_out_of_its_rest_box_is_drawn_whole),
    EVERYWHERE(case_21_two_views_have_separate_answers),
    EVERYWHERE(case_22_a_speck_that_drifts_between_samples_does_not_flicker),
    EVERYWHERE(case_26_what_one_sample_of_four_sees_is_drawn),
    EVERYWHERE(case_27_a_batch_one_entry_too_small_drops_the_farthest_and_says_so),
    ON_THE_GPU(case_29_one_lod_is_drawn_and_a_wobble_switches_at_most_once),
    ON_THE_GPU(case_30_no_room_blinks_while_a_doorway_is_crossed),
    ON_THE_GPU(case_31_what_only_the_second_door_of_a_loop_shows_is_drawn_once),
    ON_THE_GPU(case_33_a_tunnel_is_drawn_through_in_the_frame_that_its_late_mesh_comes),
};
const suite hard_suite = {"hard", cases, COUNT_OF(cases), NULL};
