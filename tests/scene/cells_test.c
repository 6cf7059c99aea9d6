/* Edits to cells and portals. Two rooms lie ahead of a camera that is outdoors, each with a cube in it. */
#include <math.h>

#include "support/yard.h"

enum { FRONT_CUBE = 1, BACK_CUBE = 2 };

static cullis_region_id back_region;
static cullis_cell_id front, back;
static cullis_portal_id entrance, inner_door;

static const cullis_box ROOM = {{-3, -3, -3}, {3, 3, 3}};
static const float OPENING[] = {-1, -1, -7, 1, -1, -7, 1, 1, -7, -1, 1, -7};

static void build(void)
{
    const matrix ahead = translation(0, 0, -10);
    back_region = yard_add_region(0, 0, -6);
    assert_ok(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){.bounds = ROOM, .transform = ahead.m}, &front));
    assert_ok(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){ROOM, ahead.m, back_region}, &back));
    cullis_portal_desc portal = {.cells = {front}, .opening = {OPENING, 4}};
    assert_ok(cullis_scene_add_portal(yard.scene, &portal, &entrance));
    portal = (cullis_portal_desc){{back, front}, {OPENING, 4}, back_region, true};
    assert_ok(cullis_scene_add_portal(yard.scene, &portal, &inner_door));
    yard_add_cube(0, 0, -10, 0.2f);
    yard_add_cube(0, 0, -16, 0.2f);
}

static uint32_t cubes_seen(void)
{
    const camera_plan plan = plain_camera(64, 64);
    const cullis_camera camera = make_camera(&plan);
    cullis_frame *frame;
    assert_ok(cullis_view_cull(yard.views[BY_FRUSTUM], &camera, &frame));
    uint32_t seen = 0;
    for (uint32_t i = 0; i < cullis_frame_objects(frame).count; i++)
        seen |= 1u << cullis_frame_objects(frame).ids[i];
    cullis_frame_release(frame);
    return seen;
}

static void assert_commit_shows(uint32_t before, uint32_t after)
{
    assert_int_equal(cubes_seen(), before);
    assert_ok(cullis_scene_commit(yard.scene));
    assert_int_equal(cubes_seen(), after);
}

TEST(doors_change_at_the_commit_and_the_last_word_counts)
{
    build();
    assert_commit_shows(0, FRONT_CUBE);
    for (int i = 0; i <= 100; i++)
        assert_ok(cullis_scene_set_portal_open(yard.scene, inner_door, i % 2 == 0));
    assert_commit_shows(FRONT_CUBE, FRONT_CUBE | BACK_CUBE);
    assert_ok(cullis_scene_set_portal_open(yard.scene, entrance, false));
    assert_commit_shows(FRONT_CUBE | BACK_CUBE, 0);
}

TEST(a_portal_that_is_removed_leaves_a_wall)
{
    build();
    assert_ok(cullis_scene_set_portal_open(yard.scene, inner_door, true));
    assert_commit_shows(0, FRONT_CUBE | BACK_CUBE);
    assert_ok(cullis_scene_set_portal_open(yard.scene, inner_door, false));
    assert_ok(cullis_scene_remove_portal(yard.scene, inner_door));
    assert_commit_shows(FRONT_CUBE | BACK_CUBE, FRONT_CUBE);

    cullis_portal_id reused;
    const cullis_portal_desc desc = {{front, back}, {OPENING, 4}, back_region, false};
    assert_ok(cullis_scene_add_portal(yard.scene, &desc, &reused));
    assert_int_equal(reused.index, inner_door.index);
    assert_refused(cullis_scene_set_portal_open(yard.scene, inner_door, false), ARGUMENT, "portal");
    assert_refused(cullis_scene_remove_portal(yard.scene, inner_door), ARGUMENT, "portal");
    assert_commit_shows(FRONT_CUBE, FRONT_CUBE | BACK_CUBE);
}

TEST(the_portals_of_a_removed_cell_lead_outdoors)
{
    build();
    assert_ok(cullis_scene_set_portal_open(yard.scene, entrance, false));
    assert_ok(cullis_scene_commit(yard.scene));
    assert_ok(cullis_scene_remove_cell(yard.scene, front));
    assert_commit_shows(0, FRONT_CUBE);
    assert_refused(cullis_scene_remove_cell(yard.scene, front), ARGUMENT, "cell");
    assert_refused(cullis_scene_remove_portal(yard.scene, entrance), ARGUMENT, "portal");
    assert_ok(cullis_scene_set_portal_open(yard.scene, inner_door, true));
    assert_commit_shows(FRONT_CUBE, FRONT_CUBE | BACK_CUBE);
}

TEST(unloading_a_region_removes_its_cells_and_no_others)
{
    build();
    assert_ok(cullis_scene_set_portal_open(yard.scene, entrance, false));
    assert_ok(cullis_scene_commit(yard.scene));
    assert_ok(cullis_scene_unload_region(yard.scene, back_region));
    assert_commit_shows(0, BACK_CUBE);
    assert_refused(cullis_scene_remove_cell(yard.scene, back), ARGUMENT, "cell");
    assert_ok(cullis_scene_remove_cell(yard.scene, front));
    assert_commit_shows(BACK_CUBE, FRONT_CUBE | BACK_CUBE);
}

#define assert_cell_refused(words, ...)                                                                                \
    assert_refused(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){__VA_ARGS__}, &cell), ARGUMENT, words)
#define assert_portal_refused(result, words, ...)                                                                      \
    assert_refused(cullis_scene_add_portal(yard.scene, &(cullis_portal_desc){__VA_ARGS__}, NULL), result, words)

TEST(bad_cells_and_portals_are_refused_and_change_nothing)
{
    build();
    cullis_cell_id cell;
    const float squashed[16] = {1, [5] = 1, [15] = 1}, projective[16] = {1, [5] = 1, [10] = 1, 1};
    assert_refused(cullis_scene_add_cell(yard.scene, NULL, &cell), ARGUMENT, "null");
    assert_cell_refused("volume", .bounds = {{0, 0, 0}, {1, 0, 1}});
    assert_cell_refused("volume", .bounds = {{1, 1, 0}, {0, 0, 1}});
    assert_cell_refused("finite", .bounds = {{0, 0, 0}, {1, NAN, 1}});
    assert_cell_refused("finite", .bounds = {{0, 0, 0}, {1, INFINITY, 1}});
    assert_cell_refused("volume", .bounds = ROOM, .transform = squashed);
    assert_cell_refused("affine", .bounds = ROOM, .transform = projective);

    const float line[] = {0, 0, 0, 1, 1, 1, 2, 2, 2}, lost[] = {0, 0, 0, 1, 0, 0, 0, NAN, 0};
    const float crossed[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, many[3 * (CULLIS_MAX_CORNERS + 1)] = {0};
    assert_refused(cullis_scene_add_portal(yard.scene, NULL, NULL), ARGUMENT, "null");
    assert_portal_refused(ARGUMENT, "corners", .cells = {back});
    assert_portal_refused(ARGUMENT, "three", .cells = {back}, .opening = {OPENING, 2});
    assert_portal_refused(ARGUMENT, "area", .cells = {back}, .opening = {line, 3});
    assert_portal_refused(ARGUMENT, "order", .cells = {back}, .opening = {crossed, 4});
    assert_portal_refused(ARGUMENT, "finite", .cells = {back}, .opening = {lost, 3});
    assert_portal_refused(LIMIT, "CULLIS_MAX_CORNERS", .cells = {back}, .opening = {many, CULLIS_MAX_CORNERS + 1});
    assert_portal_refused(ARGUMENT, "differ", .opening = {OPENING, 4});
    assert_portal_refused(ARGUMENT, "differ", .cells = {back, back}, .opening = {OPENING, 4});
    assert_portal_refused(ARGUMENT, "cells", .cells = {back, {7, 1}}, .opening = {OPENING, 4});
    assert_portal_refused(ARGUMENT, "region", .cells = {back}, .opening = {OPENING, 4}, .region = {7, 1});
    assert_commit_shows(0, FRONT_CUBE);
}

enum { STREET = 400, EDIT_ROUNDS = 12 };

/* Rooms in a row along -z, each with a cube and perhaps a door to the next. */
typedef struct street {
    cullis_scene *scene;
    cullis_cell_id rooms[STREET];
    cullis_portal_id doors[STREET];
} street;

static void add_street_room(street *self, uint32_t i)
{
    const cullis_cell_desc desc = {.bounds = {{-1, -1, -2.0f * (float)i - 2}, {1, 1, -2.0f * (float)i}}};
    assert_ok(cullis_scene_add_cell(self->scene, &desc, &self->rooms[i]));
}

/* `sides` say whether it leads into that room and the next, or else outdoors. */
static void add_street_door(street *self, uint32_t i, const bool sides[2])
{
    const float z = -2.0f * (float)i - 2, corners[] = {-0.5f, -1, z, 0.5f, -1, z, 0.5f, 0.5f, z, -0.5f, 0.5f, z};
    cullis_portal_desc desc = {.opening = {corners, 4}};
    for (uint32_t end = 0; end < 2; end++)
        desc.cells[end] = sides[end] ? self->rooms[i + end] : (cullis_cell_id){0};
    assert_ok(cullis_scene_add_portal(self->scene, &desc, &self->doors[i]));
}

static void open_street(street *self)
{
    *self = (street){0};
    assert_ok(cullis_scene_create(NULL, &self->scene));
    for (uint32_t i = 0; i < STREET; i++) {
        const cullis_box cube = {{0, 0, -2.0f * (float)i - 1}, {0.1f, 0.1f, -2.0f * (float)i - 0.9f}};
        assert_ok(cullis_scene_add_object(self->scene, &(cullis_object_desc){.bounds = &cube}, NULL));
    }
}

static uint32_t look_along(const street *self, const camera_plan *plan, bool seen[STREET])
{
    const cullis_camera camera = make_camera(plan);
    cullis_view *view;
    cullis_frame *frame;
    assert_ok(cullis_scene_commit(self->scene));
    assert_ok(cullis_view_create(self->scene, NULL, &view));
    assert_ok(cullis_view_cull(view, &camera, &frame));
    const cullis_objects kept = cullis_frame_objects(frame);
    memset(seen, 0, STREET * sizeof *seen);
    for (uint32_t i = 0; i < kept.count; i++)
        seen[kept.ids[i]] = true;
    cullis_view_destroy(view);
    return kept.count;
}

/* `joins` follows what each door leads into. */
static void edit_street(uint32_t *dice, street *self, bool joins[STREET][2])
{
    const uint32_t i = random_below(dice, STREET - 1);
    if (one_in(dice, 2) && !self->rooms[i].generation) {
        add_street_room(self, i);
    } else if (one_in(dice, 6) && self->rooms[i].generation) {
        assert_ok(cullis_scene_remove_cell(self->scene, self->rooms[i]));
        self->rooms[i] = (cullis_cell_id){0};
        joins[i][0] = joins[i ? i - 1 : 0][i > 0] = false;
    } else {
        if (joins[i][0] || joins[i][1])
            assert_ok(cullis_scene_remove_portal(self->scene, self->doors[i]));
        const bool rebuilt = !one_in(dice, 8);
        for (uint32_t end = 0; end < 2; end++)
            joins[i][end] = rebuilt && self->rooms[i + end].generation;
        if (joins[i][0] || joins[i][1])
            add_street_door(self, i, joins[i]);
    }
}

TEST(edits_over_many_commits_leave_what_building_afresh_does)
{
    static street edited, fresh;
    uint32_t kept = 0, cubes = 0;
    FOR_EACH_TRIAL (dice, 20) {
        bool joins[STREET][2] = {{false}}, seen[2][STREET];
        open_street(&edited);
        for (int round = 0; round < EDIT_ROUNDS; round++, cubes += STREET) {
            for (uint32_t edits = 1u << random_below(dice, 12); edits--;)
                edit_street(dice, &edited, joins);
            open_street(&fresh);
            for (uint32_t i = STREET; i--;) {
                if (edited.rooms[i].generation)
                    add_street_room(&fresh, i);
                if (joins[i][0] || joins[i][1])
                    add_street_door(&fresh, i, joins[i]);
            }
            camera_plan plan = plain_camera(64, 64);
            plan.eye[0] = one_in(dice, 2) ? 0.2 : 5;
            plan.eye[2] = -random_real(dice, 0, STREET);
            kept += look_along(&edited, &plan, seen[0]);
            look_along(&fresh, &plan, seen[1]);
            assert_memory_equal(seen[0], seen[1], sizeof *seen);
            cullis_scene_destroy(fresh.scene);
        }
        cullis_scene_destroy(edited.scene);
    }
    assert_true(kept > cubes / 20 && kept < cubes * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(doors_change_at_the_commit_and_the_last_word_counts),
        WITH_FIXTURE(a_portal_that_is_removed_leaves_a_wall),
        WITH_FIXTURE(the_portals_of_a_removed_cell_lead_outdoors),
        WITH_FIXTURE(unloading_a_region_removes_its_cells_and_no_others),
        WITH_FIXTURE(edits_over_many_commits_leave_what_building_afresh_does),
        WITH_FIXTURE(bad_cells_and_portals_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
