#include "support/building.h"

#include "support/vectors.h"

/* Takes the block's mesh to a box in the building's coordinates. */
static matrix place_box(const building *house, const double low[3], const double high[3])
{
    const double middle[3] = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2};
    matrix placed = house->transform;
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            placed.m[4 * axis + row] *= (float)((high[axis] - low[axis]) / 2);
        placed.m[12 + row] = (float)transformed(house->transform.m, row, middle);
    }
    return placed;
}

uint32_t add_block(const building *house, double x, double y, double z, double half_size)
{
    const double low[3] = {x - half_size, y - half_size, z - half_size};
    return house->crew->add(house,
                            place_box(house, low, (const double[]){x + half_size, y + half_size, z + half_size}));
}

void add_room(building *house, int x, int z)
{
    double half = (PLOT_SIZE + house->thickness) / 2, reach = house->depth * house->thickness;
    for (int level = 0; level < 2; level++) {
        double y = level ? STOREY : -house->thickness;
        const double low[3] = {x * PLOT_SIZE - half, y, z * PLOT_SIZE - half};
        const double high[3] = {x * PLOT_SIZE + half, y + house->thickness, z * PLOT_SIZE + half};
        house->crew->add(house, place_box(house, low, high));
    }
    half += reach - house->thickness;
    const cullis_cell_desc desc = {
        {{(float)(x * PLOT_SIZE - half), (float)-reach, (float)(z * PLOT_SIZE - half)},
         {(float)(x * PLOT_SIZE + half), (float)(STOREY + reach), (float)(z * PLOT_SIZE + half)}},
        house->transform.m,
        house->region};
    assert_ok(cullis_scene_add_cell(house->scene, &desc, &house->cells[x][z]));
}

static cullis_cell_id cell_at(const building *house, int x, int z)
{
    return x >= 0 && z >= 0 && x < house->plots[0] && z < house->plots[1] ? house->cells[x][z] : (cullis_cell_id){0};
}

typedef struct partition {
    double foot[3];
    int axis;
} partition;

static void wall_point(const partition *wall, double along, double up, double through, double point[3])
{
    point[2 - wall->axis] = wall->foot[2 - wall->axis] + along;
    point[1] = up;
    point[wall->axis] = wall->foot[wall->axis] + through;
}

/* `sides` is as an opening's. */
static matrix place_panel(const building *house, const partition *wall, const double sides[4], double from, double to)
{
    double low[3], high[3];
    wall_point(wall, sides[0], sides[2], from, low);
    wall_point(wall, sides[1], sides[3], to, high);
    return place_box(house, low, high);
}

static void add_doorway(building *house, const partition *wall, cullis_portal_desc desc, const double *opening,
                        double through)
{
    doorway *door = &house->doorways[house->doorway_count++];
    float corners[4][3];
    for (int corner = 0; corner < 4; corner++) {
        double point[3];
        wall_point(wall, opening[corner == 1 || corner == 2], opening[2 + corner / 2], through, point);
        for (int row = 0; row < 3; row++)
            corners[corner][row] = (float)transformed(house->transform.m, row, point);
    }
    desc.opening = (cullis_polygon){(const float *)(const void *)corners, 4};
    assert_ok(cullis_scene_add_portal(house->scene, &desc, &door->portal));
    wall_point(wall, (opening[0] + opening[1]) / 2, (opening[2] + opening[3]) / 2, 0, door->middle);
    const double leaf[4] = {opening[0] - 0.01, opening[1] + 0.01, opening[2] - 0.01, opening[3] + 0.01};
    door->leaf_transform = place_panel(house, wall, leaf, through - 0.02, through + 0.02);
    door->leaf = house->crew->add(house, door->leaf_transform);
    set_doorway_open(house, door, true);
}

void add_partition(building *house, int x, int z, int axis, const double *opening, double place)
{
    partition wall = {{x * PLOT_SIZE, 0, z * PLOT_SIZE}, axis};
    wall.foot[axis] -= PLOT_SIZE / 2.0;
    double half = house->thickness / 2, end = PLOT_SIZE / 2.0 + half;
    const double *hole = opening ? opening : (const double[]){end, end, 0, 0};
    const double panels[4][4] = {{-end, hole[0], 0, STOREY},
                                 {hole[1], end, 0, STOREY},
                                 {hole[0], hole[1], 0, hole[2]},
                                 {hole[0], hole[1], hole[3], STOREY}};
    for (int i = 0; i < 4; i++)
        if (panels[i][0] < panels[i][1] && panels[i][2] < panels[i][3])
            house->crew->add(house, place_panel(house, &wall, panels[i], -half, half));
    cullis_portal_desc desc = {.region = house->region};
    desc.cells[(x + z) % 2] = cell_at(house, x, z);
    desc.cells[1 - (x + z) % 2] = cell_at(house, x - !axis, z - !!axis);
    if (opening)
        add_doorway(house, &wall, desc, opening, (2 * place - 1) * half);
}

void set_doorway_open(const building *house, doorway *door, bool open)
{
    door->open = open;
    assert_ok(cullis_scene_set_portal_open(house->scene, door->portal, open));
    house->crew->show(house, door->leaf, door->leaf_transform, !open);
}

static void random_spot(uint32_t *dice, const building *house, double beyond, double spot[3])
{
    for (int i = 0; i < 2; i++)
        spot[2 * i] = random_real(dice, -beyond, house->plots[i] * PLOT_SIZE + beyond) - PLOT_SIZE / 2.0;
    spot[1] = random_real(dice, 0.3 - beyond / 4, STOREY - 0.3 + beyond / 4);
}

static void near_doorway(uint32_t *dice, const building *house, double spot[3])
{
    const doorway *door = &house->doorways[random_below(dice, house->doorway_count)];
    random_vector(dice, random_scale(dice, -4, 0), spot);
    for (int axis = 0; axis < 3; axis++)
        spot[axis] += door->middle[axis];
}

/* Some stand in a doorway or pierce a wall. */
static matrix random_prop(uint32_t *dice, const building *house)
{
    double low[3], high[3];
    if (house->doorway_count && one_in(dice, 6))
        near_doorway(dice, house, low);
    else
        random_spot(dice, house, one_in(dice, 4) ? 4 : 0, low);
    if (house->thickness > 0 && one_in(dice, 3))
        low[1] = 1e-4; /* not 0: a camera inside the floor would see a tie */
    for (int axis = 0; axis < 3; axis++)
        high[axis] = low[axis] + random_scale(dice, -4, 0);
    /* A face that lay in a wall with no thickness would tie with it. */
    for (int i = 0; house->thickness == 0 && i < 6; i++) {
        double *face = i < 3 ? &low[i] : &high[i - 3];
        *face = (floor(*face * 512) + 0.5) / 512;
    }
    return place_box(house, low, high);
}

static void random_partition(uint32_t *dice, building *house, int x, int z, int axis, bool windows)
{
    int rooms = !!cell_at(house, x, z).generation + !!cell_at(house, x - !axis, z - !!axis).generation;
    double opening[4];
    opening[0] = random_real(dice, -2.5, 0.5);
    opening[1] = opening[0] + random_real(dice, 0.4, 2);
    opening[2] = one_in(dice, 2) ? 0 : 1;
    opening[3] = one_in(dice, 4) ? STOREY : 2.2;
    double place = one_in(dice, 2) ? random_below(dice, 2) : random_real(dice, 0, 1);
    bool open = rooms == 2 ? !one_in(dice, 4) : windows && one_in(dice, 2);
    if (rooms)
        add_partition(house, x, z, axis, open ? opening : NULL, place);
}

matrix random_site(uint32_t *dice)
{
    double forward[3], up[3] = {0, 1, 0}, axes[3][3], at[3];
    random_vector(dice, 1, forward);
    if (one_in(dice, 2))
        random_vector(dice, 1, up);
    else
        forward[1] = 0;
    make_axes(forward, up, axes);
    random_vector(dice, 50, at);
    matrix site = translation((float)at[0], (float)at[1], (float)at[2]);
    for (int i = 0; i < 9; i++)
        site.m[4 * (i / 3) + i % 3] = (float)axes[i / 3][i % 3];
    return site;
}

void build_at_random(uint32_t *dice, building *house)
{
    for (int axis = 0; axis < 2; axis++)
        house->plots[axis] = 1 + axis + (int)random_below(dice, 3);
    house->thickness = one_in(dice, 4) ? 0 : random_scale(dice, -4, 0);
    house->depth = one_in(dice, 2) ? 0 : random_real(dice, 0, 0.9);
    for (int plot = 0; plot < house->plots[0] * house->plots[1]; plot++)
        if (!plot || !one_in(dice, 8))
            add_room(house, plot % house->plots[0], plot / house->plots[0]);
    bool windows = !one_in(dice, 4);
    for (int x = 0; x <= house->plots[0]; x++)
        for (int z = 0; z <= house->plots[1]; z++)
            for (int axis = 0; axis < 3; axis += 2)
                random_partition(dice, house, x, z, axis, windows);
    for (int i = 0; i < MOST_PROPS; i++)
        house->props[i] = house->crew->add(house, random_prop(dice, house));
}

void stir_building(uint32_t *dice, building *house)
{
    for (doorway *door = house->doorways; door < house->doorways + house->doorway_count; door++)
        if (one_in(dice, door->open ? 8 : 2))
            set_doorway_open(house, door, !door->open);
    for (int i = 0; i < MOST_PROPS; i++)
        if (one_in(dice, 4))
            house->crew->move(house, house->props[i], random_prop(dice, house));
}

camera_plan random_visitor(uint32_t *dice, const building *house)
{
    camera_plan plan = plain_camera(72, 40);
    memcpy(plan.origin, house->origin, sizeof plan.origin);
    plan.conventions = random_below(dice, CONVENTION_COUNT);
    plan.near_plane = random_scale(dice, -6, -1);
    plan.orthographic = one_in(dice, 6);
    double zoom = plan.orthographic ? random_scale(dice, -2, 4) : random_scale(dice, -2, 1), eye[3], target[3];
    if (house->doorway_count && one_in(dice, 3))
        near_doorway(dice, house, eye);
    else
        random_spot(dice, house, one_in(dice, 3) ? 12 : 0, eye);
    if (house->doorway_count && one_in(dice, 2))
        near_doorway(dice, house, target);
    else
        random_spot(dice, house, 0, target);
    for (int row = 0; row < 3; row++) {
        plan.eye[row] = transformed(house->transform.m, row, eye);
        plan.forward[row] = transformed(house->transform.m, row, target) - plan.eye[row];
        plan.half_size[row % 2] *= row < 2 ? zoom : 1;
    }
    return plan;
}
