/* LODs, distance, size on screen and layers. */
#include <math.h>

#include "support/vectors.h"
#include "support/yard.h"

enum { GONE = 99 };

static bool kept[YARD_OBJECTS];
static test_mesh shape;

static cullis_mesh_id add_box_mesh(cullis_mesh_desc desc, cullis_box box)
{
    clear_mesh(&shape);
    append_box(&shape, box);
    return yard_add_mesh(desc, &shape, NULL);
}

static uint32_t add_at(cullis_object_desc desc, float x, float z)
{
    const matrix place = translation(x, 0, z);
    desc.transform = place.m;
    desc.bounds = desc.mesh.generation ? NULL : &(const cullis_box){{-1, -1, -2}, {1, 1, 0}};
    return yard_add(desc);
}

/* The object's LOD, or GONE, for a camera at `z`. Both methods must agree. */
static uint32_t lod_from(camera_plan plan, double z, uint32_t object)
{
    plan.eye[2] = z;
    const cullis_camera camera = make_camera(&plan);
    uint32_t lods[2];
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++) {
        cullis_frame *frame = yard_cull(yard.views[method], &camera, kept);
        lods[method] = kept[object] ? cullis_frame_lod(frame, object) : GONE;
        cullis_frame_release(frame);
    }
    assert_int_equal(lods[BY_FRUSTUM], lods[BY_SOFTWARE]);
    return lods[BY_FRUSTUM];
}

static uint32_t lod_at(double z, uint32_t object)
{
    return lod_from(plain_camera(200, 20), z, object);
}

static void configure(cullis_view_settings settings)
{
    yard_configure(BY_FRUSTUM, settings);
    yard_configure(BY_SOFTWARE, settings);
}

/* Its nearest face is at z = 0. */
static cullis_mesh_id add_two_lods(float distance)
{
    const cullis_mesh_id coarse =
        add_box_mesh((cullis_mesh_desc){.opaque = true}, (cullis_box){{-1, -1, -3}, {1, 1, -1}});
    const cullis_mesh_desc desc = {.opaque = true, .coarser = coarse, .coarser_distance = distance};
    return add_box_mesh(desc, (cullis_box){{-1, -1, -2}, {1, 1, 0}});
}

TEST(case_29_one_lod_is_drawn_and_a_wobble_switches_at_most_once)
{
    uint32_t object = add_at((cullis_object_desc){.mesh = add_two_lods(50)}, 0, 0);
    for (int step = 0; step <= 100; step++) {
        double middle = 45 + step / 10.0;
        for (int start = 0; start < 2; start++) {
            assert_int_equal(lod_at(start ? 60 : 40, object), start);
            uint32_t last = lod_at(middle, object), switches = 0;
            for (int swing = 0; swing < 4; swing++) {
                uint32_t lod = lod_at(middle + (swing % 2 ? 0.5 : -0.5), object);
                assert_in_range(lod, middle > 53.1, middle > 49.4);
                switches += lod != last;
                last = lod;
            }
            assert_in_range(switches, 0, 1);
        }
    }
}

/* Detail is lost just past `out`, and comes back just short of `in`. */
static void assert_limits(camera_plan plan, uint32_t object, double in, double out, uint32_t past)
{
    assert_int_equal(lod_from(plan, in * 0.99, object), 0);
    assert_int_equal(lod_from(plan, out * 0.99, object), 0);
    assert_int_equal(lod_from(plan, out * 1.01, object), past);
    assert_int_equal(lod_from(plan, in * 1.01, object), past);
    assert_int_equal(lod_from(plan, in * 0.99, object), 0);
}

TEST(distances_follow_the_object_the_view_and_the_hysteresis)
{
    const cullis_mesh_id mesh = add_two_lods(50);
    uint32_t scaled =
        add_at((cullis_object_desc){.mesh = mesh, .lod_scale = 2, .flags = CULLIS_OBJECT_SEE_THROUGH}, 0, 0);
    uint32_t limited = add_at((cullis_object_desc){.max_distance = 80}, 0, 0);
    camera_plan plan = plain_camera(200, 20);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        plan.orthographic = orthographic;
        configure((cullis_view_settings){0});
        assert_limits(plan, scaled, 100, 105, 1);
        assert_limits(plan, limited, 80, 84, GONE);
        configure((cullis_view_settings){.distance_scale = 0.5f, .hysteresis = 0.5f});
        assert_limits(plan, scaled, 50, 75, 1);
        assert_limits(plan, limited, 40, 60, GONE);
    }
}

TEST(a_small_object_is_dropped_only_when_that_is_asked_for)
{
    uint32_t plain = add_at((cullis_object_desc){0}, 0, 0), own = add_at((cullis_object_desc){.min_pixels = 4}, 0, 0);
    assert_int_equal(lod_at(990, plain), 0);
    double one_pixel = 100 * sqrt(12); /* how far away the diagonal looks that long */
    configure((cullis_view_settings){.min_pixels = 10});
    assert_limits(plain_camera(200, 20), plain, one_pixel / 10, 1.05 * one_pixel / 10, GONE);
    assert_limits(plain_camera(200, 20), own, one_pixel / 4, 1.05 * one_pixel / 4, GONE);
}

TEST(a_view_draws_the_objects_that_share_a_layer_with_it)
{
    static const uint32_t layers[] = {0, 1, 2, 3, 1u << 31};
    for (size_t i = 0; i < 2 * COUNT_OF(layers); i++)
        add_at((cullis_object_desc){.layers = layers[i / 2]}, i % 2 ? NAN : 0, 0);
    for (size_t view = 0; view < COUNT_OF(layers); view++) {
        configure((cullis_view_settings){.layers = layers[view]});
        for (uint32_t i = 0; i < yard.index_count; i++)
            assert_int_equal(lod_at(10, i) != GONE, !layers[view] || layers[view] & (layers[i / 2] + !layers[i / 2]));
    }
}

static bool software_keeps(double z, uint32_t object)
{
    camera_plan plan = plain_camera(200, 100);
    plan.eye[2] = z;
    const cullis_camera camera = make_camera(&plan);
    yard_keep(yard.views[BY_SOFTWARE], &camera, kept);
    return kept[object];
}

TEST(an_object_that_is_not_drawn_hides_nothing)
{
    const cullis_mesh_id block = yard_add_block_mesh(false);
    const cullis_object_desc ruled[] = {
        {.mesh = block, .layers = 2}, {.mesh = block, .max_distance = 10}, {.mesh = block, .min_pixels = 30}};
    uint32_t wall = yard_add((cullis_object_desc){.mesh = block}), behind = yard_add_cube(0, 0, -3, 0.2f);
    configure((cullis_view_settings){.layers = 1});
    assert_false(software_keeps(15, behind));
    for (size_t i = 0; i < COUNT_OF(ruled); i++) {
        yard_change(wall, ruled[i]);
        assert_true(software_keeps(15, behind) && !kept[wall]);
        assert_int_equal(software_keeps(5, behind), i == 0);
    }
}

TEST(only_the_chosen_lod_occludes)
{
    const cullis_box left = {{-3, -3, 0}, {0, 3, 1}}, right = {{0, -3, 0}, {3, 3, 1}};
    cullis_mesh_id mesh = add_box_mesh((cullis_mesh_desc){0}, (cullis_box){{-3, -3, 0}, {3, 3, 1}});
    mesh = add_box_mesh((cullis_mesh_desc){.opaque = true, .coarser = mesh, .coarser_distance = 20}, right);
    mesh = add_box_mesh((cullis_mesh_desc){.opaque = true, .coarser = mesh, .coarser_distance = 10}, left);
    yard_add((cullis_object_desc){.mesh = mesh});
    uint32_t behind_left = yard_add_cube(-1.5f, 0, -1, 0.2f), behind_right = yard_add_cube(1.5f, 0, -1, 0.2f);
    assert_true(!software_keeps(8, behind_left) && kept[behind_right]);
    assert_true(software_keeps(15, behind_left) && !kept[behind_right]);
    assert_true(software_keeps(30, behind_left) && kept[behind_right]);
}

TEST(bad_limits_are_refused)
{
    cullis_mesh_desc desc = {.bounds = &(cullis_box){{0, 0, 0}, {1, 1, 1}}, .coarser_distance = 100};
    cullis_mesh_id mesh;
    assert_refused(cullis_scene_add_mesh(yard.scene, &desc, &mesh), ARGUMENT, "needs coarser");
    for (desc.coarser_distance = 0; !cullis_scene_add_mesh(yard.scene, &desc, &mesh); desc.coarser = mesh)
        desc.coarser_distance = 100 - (float)mesh.index;
    assert_true(desc.coarser.index == CULLIS_MAX_LODS - 1 && heap_logged(&yard.heap, "CULLIS_MAX_LODS"));
    desc.coarser.index = 1;
    desc.coarser_distance = 100;
    assert_refused(cullis_scene_add_mesh(yard.scene, &desc, &mesh), ARGUMENT, "below the next");
    assert_refused(cullis_scene_remove_mesh(yard.scene, desc.coarser), ORDER, "finer LOD");

    static const char *const fields[] = {"max_distance",   "min_pixels", "lod_scale",
                                         "distance_scale", "min_pixels", "hysteresis"};
    for (int i = 0; i < 6; i++) {
        cullis_object_desc object = {.bounds = desc.bounds};
        cullis_view_settings view = {0};
        float *const values[] = {&object.max_distance, &object.min_pixels, &object.lod_scale,
                                 &view.distance_scale, &view.min_pixels,   &view.hysteresis};
        *values[i / 2] = *values[3 + i / 2] = i % 2 ? NAN : -1;
        assert_refused(cullis_scene_add_object(yard.scene, &object, NULL), ARGUMENT, fields[i / 2]);
        assert_refused(cullis_view_configure(yard.views[0], &view), ARGUMENT, fields[3 + i / 2]);
    }
}

enum { OBJECTS = 400, LODS = 3, LOD_STEP = 10 };

static cullis_mesh_id lods[LODS];
static cullis_object_desc descs[OBJECTS];

/* The LODs share no space, and the middle one may be see-through. */
static void add_random_lods(uint32_t *dice)
{
    for (int lod = LODS; lod--;) {
        cullis_mesh_desc desc = {.opaque = lod != 1 || one_in(dice, 2)};
        if (lod + 1 < LODS) {
            desc.coarser = lods[lod + 1];
            desc.coarser_distance = (float)(LOD_STEP * (lod + 1));
        }
        lods[lod] = add_box_mesh(desc, (cullis_box){{(float)lod - 1.5f, -1, -1}, {(float)lod - 0.5f, 1, 1}});
    }
}

static void place_randomly(uint32_t *dice, uint32_t object, cullis_region_id region)
{
    double at[3];
    random_vector(dice, 30, at);
    const matrix place = translation((float)at[0], (float)at[1] / 8, (float)at[2]);
    if (object < yard.index_count && one_in(dice, 2)) {
        yard_move(object, place);
        return;
    }
    /* Most are alike, so that whole nodes are ruled out. */
    cullis_object_desc *desc = &descs[object];
    *desc =
        (cullis_object_desc){.mesh = lods[0], .transform = place.m, .layers = at[0] < 0 ? 2 : 4, .max_distance = 18};
    desc->region = at[2] < 0 ? region : desc->region;
    if (one_in(dice, 24))
        desc->layers = random_below(dice, 8);
    if (one_in(dice, 24))
        desc->max_distance = (float)random_below(dice, 4) * 12;
    if (object < yard.index_count)
        yard_change(object, *desc);
    else
        yard_add(*desc);
}

static double distance_to(uint32_t object, const camera_plan *plan)
{
    double gap[3];
    for (int axis = 0; axis < 3; axis++)
        gap[axis] = fmax(fabs(yard.objects[object].transform.m[12 + axis] - plan->eye[axis]) - (axis ? 1 : 1.5), 0);
    return sqrt(dot(gap, gap));
}

static surface surface_at(uint32_t object, uint32_t lod)
{
    return (surface){mesh_triangles(yard.meshes[lods[lod].index].shape), yard.objects[object].transform.m, false,
                     object + 1};
}

/* The picture is made of what `frustum` chose, once that has been checked. */
static void check_rules(const camera_plan *plan, uint32_t layers)
{
    static bool chosen[OBJECTS];
    const cullis_camera camera = make_camera(plan);
    cullis_frame *frame = yard_cull(yard.views[BY_FRUSTUM], &camera, chosen);
    cullis_frame *occluded = yard_cull(yard.views[BY_SOFTWARE], &camera, kept);
    reference_clear(&yard.picture, &camera);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        double distance = distance_to(i, plan), limit = descs[i].max_distance > 0 ? descs[i].max_distance : INFINITY;
        bool in_layers = layers & (descs[i].layers + !descs[i].layers);
        uint32_t lod = cullis_frame_lod(frame, i);
        const surface drawn = surface_at(i, chosen[i] ? lod : 0);
        cullis_rect rect;
        assert_true(chosen[i] || !in_layers || distance > 0.999 * limit ||
                    !reference_bounds(&yard.picture, &drawn, &rect));
        assert_true(!(chosen[i] || kept[i]) || (in_layers && distance < 1.001 * limit));
        if (!chosen[i])
            continue;
        assert_true(distance >= 0.999 * LOD_STEP * lod && (lod == LODS - 1 || distance < 1.001 * LOD_STEP * (lod + 1)));
        assert_true(!kept[i] || cullis_frame_lod(occluded, i) == lod);
        if (yard.meshes[lods[lod].index].occluding)
            reference_draw(&yard.picture, &drawn);
    }
    for (uint32_t i = 0; i < OBJECTS; i++) {
        const surface drawn = surface_at(i, chosen[i] ? cullis_frame_lod(frame, i) : 0);
        bool shows = chosen[i] && reference_shows(&yard.picture, &drawn);
        assert_true(kept[i] || !shows);
        yard.clearly_hidden += chosen[i] && !shows;
        yard.found_hidden += chosen[i] && !kept[i];
    }
    cullis_frame_release(frame);
    cullis_frame_release(occluded);
}

TEST(after_any_edits_the_rules_hold_and_what_shows_is_kept)
{
    FOR_EACH_TRIAL (dice, 100) {
        yard_reset(NULL);
        add_random_lods(dice);
        const cullis_region_id region = yard_add_region(100, -200, 300);
        for (uint32_t object = 0; object < OBJECTS; object++)
            place_randomly(dice, object, region);
        for (int round = 0; round < 8; round++) {
            camera_plan plan = plain_camera(96, 32);
            random_vector(dice, 30, plan.eye);
            random_vector(dice, 1, plan.forward);
            plan.eye[1] = plan.forward[1] = 0;
            uint32_t layers = 1 + random_below(dice, 7);
            configure((cullis_view_settings){.layers = layers, .hysteresis = 1e-6f});
            check_rules(&plan, layers);
            for (int edits = 0; edits < 60; edits++)
                place_randomly(dice, random_below(dice, OBJECTS), region);
        }
    }
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(case_29_one_lod_is_drawn_and_a_wobble_switches_at_most_once),
        WITH_FIXTURE(distances_follow_the_object_the_view_and_the_hysteresis),
        WITH_FIXTURE(a_small_object_is_dropped_only_when_that_is_asked_for),
        WITH_FIXTURE(a_view_draws_the_objects_that_share_a_layer_with_it),
        WITH_FIXTURE(an_object_that_is_not_drawn_hides_nothing),
        WITH_FIXTURE(only_the_chosen_lod_occludes),
        WITH_FIXTURE(bad_limits_are_refused),
        WITH_FIXTURE(after_any_edits_the_rules_hold_and_what_shows_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
