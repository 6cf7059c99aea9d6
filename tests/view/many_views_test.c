/* Cameras for stereo, mirrors, teleporters, shadow maps and outlines. */
#include "support/clutter.h"
#include "support/vectors.h"
#include "support/yard_building.h"

static clutter things;
static building house;
static bool kept[BY_SOFTWARE + 1][YARD_OBJECTS];

static void cull_both_ways(const cullis_camera *camera)
{
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++)
        yard_keep(yard.views[method], camera, kept[method]);
}

static void assert_kept(uint32_t object)
{
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++)
        if (!kept[method][object])
            fail_msg("object %u shows, and %s hid it", object, method == BY_FRUSTUM ? "frustum" : "software");
}

/* Returns how many `software` dropped that `frustum` kept. */
static uint32_t assert_all_that_shows_is_kept(void)
{
    uint32_t occluded = 0;
    for (uint32_t i = 0; i < yard.index_count; i++) {
        if (!(kept[BY_FRUSTUM][i] && kept[BY_SOFTWARE][i]) && yard_shows(i))
            assert_kept(i);
        occluded += kept[BY_FRUSTUM][i] && !kept[BY_SOFTWARE][i];
    }
    return occluded;
}

/* Blocks in and about the picture, up to `farthest`. None holds the near plane as a solid box would. */
static void scatter_blocks(uint32_t *dice, const camera_plan *plan, double nearest, double farthest, uint32_t count)
{
    const cullis_mesh_id block = yard_add_block_mesh(one_in(dice, 2));
    while (count--) {
        double distance = random_real(dice, nearest, farthest);
        double size = one_in(dice, 8) ? random_scale(dice, -3, -1) : random_scale(dice, -6, -3);
        const matrix place = random_placement(dice, plan, &yard.meshes[block.index].bounds, distance, size);
        yard_add((cullis_object_desc){.mesh = block, .transform = place.m});
    }
}

static camera_plan tame_camera(uint32_t *dice, bool orthographic)
{
    camera_plan plan = plain_camera(64, 48);
    plan.conventions = random_below(dice, CONVENTION_COUNT);
    plan.mirrored = one_in(dice, 2);
    plan.orthographic = orthographic;
    plan.far_plane = 40;
    random_vector(dice, 10, plan.eye);
    random_vector(dice, 1, plan.forward);
    for (int axis = 0; axis < 2; axis++)
        plan.half_size[axis] *= orthographic ? 20 : 0.75;
    return plan;
}

TEST(stereo_keeps_just_what_either_eye_would)
{
    FOR_EACH_TRIAL (dice, 100) {
        camera_plan eyes[2];
        if (one_in(dice, 2)) {
            random_building(dice, &house);
            eyes[0] = random_visitor(dice, &house);
        } else {
            eyes[0] = tame_camera(dice, false);
            begin_clutter(dice, &things, eyes, 80);
        }
        eyes[1] = eyes[0];
        eyes[1].eye[0] += one_in(dice, 2) ? 0.064 : 1;
        eyes[1].forward[0] += random_real(dice, -0.2, 0.2);
        eyes[1].middle[0] = random_real(dice, -0.2, 0.2);
        eyes[1].width += random_below(dice, 100);
        const cullis_camera other = make_camera(&eyes[1]);
        cullis_camera both = make_camera(&eyes[0]);
        both.other_eye = &other;
        cull_both_ways(&both);
        static uint32_t ways[YARD_OBJECTS];
        for (int eye = 0; eye < 2; eye++) {
            yard_look(&eyes[eye]);
            for (uint32_t i = 0; i < yard.index_count; i++)
                ways[i] = (eye ? ways[i] : 0) | ways_that_keep(i);
        }
        for (uint32_t i = 0; i < yard.index_count; i++)
            assert_int_equal(kept[BY_FRUSTUM][i] | kept[BY_SOFTWARE][i] << 1, ways[i] & 3);
    }
}

/* A triangle or a rectangle, in the near plane of `plan`. Returns how many corners it has. */
static uint32_t random_window(uint32_t *dice, const camera_plan *plan, double outline[4][2], float corners[4][3])
{
    uint32_t count = 3 + random_below(dice, 2);
    double sides[2][2];
    for (int i = 0; i < 4; i++)
        sides[i / 2][i % 2] = random_real(dice, -0.1, 1.1) * (i % 2 ? 1 : -1) + 0.2 * (i % 2);
    bool backward = one_in(dice, 2);
    for (uint32_t i = 0; i < count; i++) {
        double x = outline[i][0] = sides[0][i == 1 || i == 2], y = outline[i][1] = sides[1][i / 2];
        double lean = plan->tilt[0] * x + plan->tilt[1] * y;
        double distance = plan->orthographic ? plan->near_plane - lean * (plan->far_plane - plan->near_plane)
                                             : plan->near_plane / (1 + lean);
        camera_point(plan, x, y, distance, corners[backward ? count - 1 - i : i]);
    }
    return count;
}

/* Nothing shows outside the outline. */
static void stencil(const camera_plan *plan, double outline[4][2], uint32_t count)
{
    for (uint32_t pixel = 0; pixel < plan->width * plan->height; pixel++) {
        uint32_t row = pixel / plan->width;
        double x = (2 * (pixel % plan->width) + 1.0) / plan->width - 1, y = (2 * row + 1.0) / plan->height - 1;
        y = plan->conventions & FLIPPED_Y ? -y : y;
        for (uint32_t i = 0; i < count; i++) {
            const double *from = outline[i], *to = outline[(i + 1) % count];
            if ((to[0] - from[0]) * (y - from[1]) < (to[1] - from[1]) * (x - from[0]))
                yard.picture.samples[pixel].nearest = yard.picture.samples[pixel].nearest_of_others = -1;
        }
    }
}

/* The reference clips at the window by having its near plane there. The host may do that too, or clip otherwise. */
static void look_through_window(uint32_t *dice, camera_plan plan, double distance)
{
    camera_plan oblique = plan;
    oblique.near_plane = distance;
    for (int axis = 0; axis < 2; axis++)
        oblique.tilt[axis] = random_real(dice, -0.3, 0.3) / (plan.orthographic ? 256 : 1);
    double outline[4][2];
    float corners[4][3];
    uint32_t count = random_window(dice, &oblique, outline, corners);
    cullis_camera camera = make_camera(one_in(dice, 2) ? &plan : &oblique);
    camera.window = (cullis_polygon){(const float *)(const void *)corners, count};
    cull_both_ways(&camera);
    yard_draw_reference(&oblique);
    stencil(&plan, outline, count);
    assert_all_that_shows_is_kept();
}

TEST(what_shows_through_a_window_is_kept)
{
    FOR_EACH_TRIAL (dice, 150) {
        yard_reset(NULL);
        const camera_plan plan = tame_camera(dice, one_in(dice, 4));
        scatter_blocks(dice, &plan, 0, 20, 80);
        look_through_window(dice, plan, random_real(dice, 1, 10));
    }
}

TEST(what_shows_through_a_window_into_a_building_is_kept)
{
    FOR_EACH_TRIAL (dice, 80) {
        random_building(dice, &house);
        for (int look = 0; look < 3; look++) {
            const camera_plan plan = random_visitor(dice, &house);
            look_through_window(dice, plan, random_real(dice, plan.orthographic ? 4 : 1, 6));
        }
    }
}

static const float WINDOW[] = {-1, -1, -5, 1, -1, -5, 1, 1, -5, -1, 1, -5};

TEST(a_window_drops_what_is_before_it_or_beside_it_and_that_hides_nothing)
{
    uint32_t before = yard_add_wall(-9, 9, -9, 9, -3), beside = yard_add_cube(5, 0, -10, 0.5f);
    uint32_t behind = yard_add_cube(-1, 0, -10, 0.2f), hidden = yard_add_cube(1, 0, -10, 0.2f);
    yard_add_wall(0, 9, -9, 9, -7);
    const camera_plan plan = plain_camera(128, 128);
    cullis_camera camera = make_camera(&plan);
    camera.window = (cullis_polygon){WINDOW, 4};
    cull_both_ways(&camera);
    assert_kept(behind);
    assert_true(!kept[BY_FRUSTUM][before] && !kept[BY_FRUSTUM][beside] && !kept[BY_SOFTWARE][hidden]);

    cullis_camera_look(&camera, (const float[]){0, 0, 0}, (const float[]){1, 0, 0}, (const float[]){0, 1, 0});
    assert_int_equal(yard_keep(yard.views[BY_SOFTWARE], &camera, kept[0]).kept, 0);
}

TEST(cells_are_seen_from_a_window_or_from_a_near_plane_beyond_it)
{
    house = (building){.transform = translation(0, -1, -12), .plots = {1, 3}, .thickness = 0.1};
    begin_building(&house);
    for (int z = 0; z < 3; z++)
        add_room(&house, 0, z);
    uint32_t prop = add_block(&house, 0, 1, -2, 0.2);
    add_partition(&house, 0, 1, 2, (const double[]){-0.5, 0.5, 0, 2}, 0.5);
    add_partition(&house, 0, 2, 2, NULL, 0);
    camera_plan plan = plain_camera(64, 64);
    plan.half_size[0] = plan.half_size[1] = 0.05;
    for (int far_off = 0; far_off < 2; far_off++) {
        plan.near_plane = far_off ? 10 : 0.1;
        cullis_camera camera = make_camera(&plan);
        camera.window = (cullis_polygon){WINDOW, 4};
        set_doorway_open(&house, house.doorways, true);
        cull_both_ways(&camera);
        assert_kept(prop);
        set_doorway_open(&house, house.doorways, false);
        cull_both_ways(&camera);
        assert_int_equal(kept[BY_FRUSTUM][prop], far_off);
    }
}

/* How far inside each of a camera's six planes a point is. The camera has the plain conventions. */
static void measure(const cullis_camera *camera, const double point[3], double inside[6])
{
    double in_view[3], clip[4];
    for (int row = 0; row < 3; row++)
        in_view[row] = transformed(camera->view, row, point);
    for (int row = 0; row < 4; row++)
        clip[row] = transformed(camera->projection, row, in_view);
    for (int side = 0; side < 6; side++)
        inside[side] = side % 2 ? clip[3] - clip[side / 2] : clip[side / 2] + (side < 4 ? clip[3] : 0);
}

/* Follows the light's ray on from a point, to see whether it enters the viewer's frustum within the light's range. */
static bool shadow_reaches(camera_plan light, camera_plan viewer, const double point[3])
{
    light.conventions &= LEFT_HANDED;
    viewer.conventions &= LEFT_HANDED;
    const cullis_camera cameras[2] = {make_camera(&light), make_camera(&viewer)};
    double onward[3], first = 0, last = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        onward[axis] = point[axis] + (light.orthographic ? light.forward[axis] : point[axis] - light.eye[axis]);
    for (int i = 0; i < 2; i++) {
        double here[6], there[6];
        measure(&cameras[i], point, here);
        measure(&cameras[i], onward, there);
        for (int side = 0; side < 6; side++) {
            if (here[side] < 0 && (!i || there[side] <= here[side]))
                return false;
            if (there[side] > here[side])
                first = fmax(first, here[side] / (here[side] - there[side]));
            else if (i)
                last = fmin(last, here[side] / (here[side] - there[side]));
        }
    }
    return first <= last;
}

static uint32_t corners_that_reach(const camera_plan *light, const camera_plan *viewer, uint32_t object)
{
    uint32_t corners = 0;
    for (int corner = 0; corner < 8; corner++) {
        const double local[3] = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        double point[3];
        for (int row = 0; row < 3; row++)
            point[row] = transformed(yard.objects[object].transform.m, row, local);
        corners |= (uint32_t)shadow_reaches(*light, *viewer, point) << corner;
    }
    return corners;
}

TEST(a_caster_is_kept_if_its_shadow_can_be_seen_and_mostly_dropped_if_not)
{
    uint32_t needless = 0, dropped = 0, occluded = 0;
    FOR_EACH_TRIAL (dice, 100) {
        yard_reset(NULL);
        camera_plan light = tame_camera(dice, !one_in(dice, 3)), viewers[2];
        light.width = light.height = 100;
        light.faces = (cullis_faces)random_below(dice, 3);
        scatter_blocks(dice, &light, 2, 36, 100);
        cullis_camera camera = make_camera(&light), eyes[2];
        for (int eye = 0; eye < 2; eye++) {
            viewers[eye] = tame_camera(dice, one_in(dice, 6));
            viewers[eye].far_plane = !viewers[eye].orthographic && one_in(dice, 4) ? INFINITY : 20;
            eyes[eye] = make_camera(&viewers[eye]);
        }
        eyes[0].other_eye = one_in(dice, 4) ? &eyes[1] : NULL;
        camera.shadow_for = eyes;
        cull_both_ways(&camera);
        yard_draw_reference(&light);
        for (uint32_t i = 0; i < yard.index_count; i++) {
            uint32_t first = corners_that_reach(&light, viewers, i);
            uint32_t second = eyes[0].other_eye ? corners_that_reach(&light, &viewers[1], i) : 0;
            assert_true(kept[BY_FRUSTUM][i] || !(first | second));
            if ((first == 255 || second == 255) && yard_shows(i))
                assert_kept(i);
            needless += !(first | second);
            dropped += !kept[BY_FRUSTUM][i];
            occluded += first == 255 && !kept[BY_SOFTWARE][i];
        }
    }
    assert_share("needless casters dropped", dropped, needless, 0.6);
    assert_true(occluded > 0);
}

TEST(a_shadow_goes_by_the_viewers_distances_and_ignores_cells)
{
    camera_plan sun = plain_camera(64, 64), viewer = plain_camera(64, 64);
    sun.orthographic = true;
    sun.half_size[0] = sun.half_size[1] = 100;
    memcpy(sun.eye, (const double[]){0, 300, 0}, sizeof sun.eye);
    memcpy(sun.forward, (const double[]){0, -1, 0}, sizeof sun.forward);
    memcpy(sun.up, (const double[]){1, 0, 0}, sizeof sun.up);
    cullis_cell_id cell;
    assert_ok(
        cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){.bounds = {{-200, 299, -200}, {200, 301, 200}}}, &cell));
    cullis_object_desc desc = {.bounds = &(cullis_box){{0, 25, -11}, {1, 26, -10}}, .max_distance = 30};
    uint32_t overhead = yard_add(desc), behind = yard_add_cube(0, 0, 30, 1);
    desc.max_distance = 20;
    uint32_t too_far = yard_add(desc);
    const cullis_camera eye = make_camera(&viewer);
    cullis_camera camera = make_camera(&sun);
    camera.shadow_for = &eye;
    cull_both_ways(&camera);
    assert_kept(overhead);
    assert_true(!kept[BY_FRUSTUM][behind] && !kept[BY_FRUSTUM][too_far]);
}

TEST(an_open_near_plane_keeps_what_is_before_it)
{
    uint32_t occluded = 0;
    FOR_EACH_TRIAL (dice, 60) {
        yard_reset(NULL);
        camera_plan plan = tame_camera(dice, true);
        plan.faces = (cullis_faces)random_below(dice, 3);
        scatter_blocks(dice, &plan, -60, 40, 120);
        cullis_camera camera = make_camera(&plan);
        camera.open_near = true;
        cull_both_ways(&camera);
        plan.near_plane = -100;
        yard_draw_reference(&plan);
        occluded += assert_all_that_shows_is_kept();
    }
    assert_true(occluded > 0);
}

TEST(a_depth_bias_keeps_what_is_that_little_behind_an_occluder)
{
    camera_plan plan = plain_camera(64, 64);
    plan.near_plane = 1;
    plan.far_plane = 101;
    yard_add_wall(-20, 20, -20, 20, -10);
    uint32_t close = yard_add_cube(0, 0, -11.4f, 0.5f), deep = yard_add_cube(0, 0, -13, 0.5f);
    /* In either projection, a hundredth of the range is about 1 unit here. */
    for (uint32_t i = 0; i < 2 * CONVENTION_COUNT; i++) {
        plan.conventions = i / 2;
        plan.orthographic = i % 2;
        cullis_camera camera = make_camera(&plan);
        cull_both_ways(&camera);
        assert_false(kept[BY_SOFTWARE][close]);
        camera.depth_bias = 0.01f;
        cull_both_ways(&camera);
        assert_true(kept[BY_SOFTWARE][close] && !kept[BY_SOFTWARE][deep]);
    }
}

TEST(what_would_show_if_it_moved_by_the_margin_is_kept)
{
    uint32_t occluded = 0;
    FOR_EACH_TRIAL (dice, 100) {
        yard_reset(NULL);
        const camera_plan plan = tame_camera(dice, one_in(dice, 4));
        scatter_blocks(dice, &plan, 2, 30, 120);
        cullis_camera camera = make_camera(&plan);
        camera.margin = (float)random_real(dice, 0.5, 6);
        cull_both_ways(&camera);
        yard_draw_reference(&plan);
        for (int way_out = 0; way_out < 9; way_out++) {
            const int steps[2] = {way_out % 3 - 1, way_out / 3 - 1};
            for (int i = 0; i < 8; i++) {
                int at = 4 * (i / 2) + i % 2;
                float shift = 2 * camera.margin * (float)steps[i % 2] / (float)(i % 2 ? plan.height : plan.width);
                yard.picture.camera.projection[at] = camera.projection[at] + shift * camera.projection[at | 3];
            }
            occluded += assert_all_that_shows_is_kept();
        }
    }
    assert_true(occluded > 0);
}

static cullis_camera faulty;

/* Leaves `faulty` sound again. */
static void assert_fault(const char *words)
{
    const camera_plan plan = plain_camera(8, 8);
    cullis_frame *frame;
    assert_refused(cullis_view_cull(yard.views[BY_SOFTWARE], &faulty, &frame), ARGUMENT, words);
    faulty = make_camera(&plan);
}

TEST(cameras_that_make_no_sense_are_refused)
{
    assert_fault("width");
    const cullis_camera plain = faulty;
    faulty.margin = CULLIS_MAX_MARGIN + 1;
    assert_fault("margin");
    faulty.depth_bias = NAN;
    assert_fault("depth_bias");
    faulty.open_near = true;
    assert_fault("open_near");
    faulty.window.corner_count = 4;
    assert_fault("corners");
    faulty.other_eye = &faulty;
    assert_fault("other_eye");
    faulty.other_eye = &(cullis_camera){0};
    assert_fault("width");
    faulty.shadow_for = &faulty;
    assert_fault("shadow_for");
    faulty.shadow_for = &plain;
    faulty.window = (cullis_polygon){WINDOW, 4};
    assert_fault("shadow_for");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(stereo_keeps_just_what_either_eye_would),
        WITH_FIXTURE(what_shows_through_a_window_is_kept),
        WITH_FIXTURE(what_shows_through_a_window_into_a_building_is_kept),
        WITH_FIXTURE(a_window_drops_what_is_before_it_or_beside_it_and_that_hides_nothing),
        WITH_FIXTURE(cells_are_seen_from_a_window_or_from_a_near_plane_beyond_it),
        WITH_FIXTURE(a_caster_is_kept_if_its_shadow_can_be_seen_and_mostly_dropped_if_not),
        WITH_FIXTURE(a_shadow_goes_by_the_viewers_distances_and_ignores_cells),
        WITH_FIXTURE(an_open_near_plane_keeps_what_is_before_it),
        WITH_FIXTURE(a_depth_bias_keeps_what_is_that_little_behind_an_occluder),
        WITH_FIXTURE(what_would_show_if_it_moved_by_the_margin_is_kept),
        WITH_FIXTURE(cameras_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
