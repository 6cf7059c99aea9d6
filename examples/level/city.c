#include "level/city.h"

#include "level/builder.h"
#include "level/city_meshes.h"

#define KERB ((CITY_PITCH - CITY_ROAD_WIDTH) / 2) /* from the middle of a block */
#define WINDOW_PITCH (CITY_LOT / 5)
#define LANE 2.0f                              /* from the middle of a street */
#define SPEED (10.0f / PATH_FRAMES_PER_SECOND) /* metres a frame */

static const uint32_t WALLS[] = {0xb5694c, 0xe3cfa8, 0x9a5542, 0xd9b382, 0xe8e2d4, 0xc48a5e, 0xa9b4b0, 0xd8a08a};
static const uint32_t TOWERS[] = {0x5f87a6, 0x6b9aa0, 0x8797a8, 0x4d6580};
static const uint32_t ACCENTS[] = {0xb8352c, 0x1f6b52, 0x24508a, 0xdc9a26, 0x6b2f4f, 0x2a8c96, 0xd9632b};
static const uint32_t PAINTS[] = {0xe8e8e6, 0x24272c, 0xa8adb3, 0xa82420, 0x26497f, 0xe6b422, 0x59636b, 0x3f6f5c};
static const uint32_t FOLIAGE[] = {0x6a9440, 0x7ca244, 0x5c8a42, 0x93a640};

static void add_facade(builder *city, spot lot, uint32_t storeys)
{
    spot wall = moved(lot, 0, 0, CITY_LOT / 2);
    uint32_t accent = PICK(city, ACCENTS);
    place(city, MESH_SHOP, wall, accent);
    for (int side = -1; side <= 1; side += 2)
        if (!one_in(city, 3))
            place(city, MESH_AWNING, moved(wall, 3.0f * (float)side, 0, 0), accent);
    if (one_in(city, 2))
        place(city, MESH_SIGN, moved(wall, 1.5f * WINDOW_PITCH, CITY_SHOP_HEIGHT + 0.6f, 0), PICK(city, ACCENTS));

    bool has_balconies = one_in(city, 2);
    for (uint32_t storey = 1; storey < storeys && storey < 5; storey++) {
        spot floor = moved(wall, 0, CITY_SHOP_HEIGHT + CITY_STOREY * (float)storey, 0);
        for (int side = -1; side <= 1 && has_balconies; side += 2) {
            place(city, MESH_BALCONY, moved(floor, WINDOW_PITCH * (float)side, 0.4f, 0), UNTINTED);
            place(city, MESH_RAILING, moved(floor, WINDOW_PITCH * (float)side, 0.4f, 0), UNTINTED);
        }
        if (!has_balconies)
            place(city, MESH_COOLER, moved(floor, WINDOW_PITCH * ((float)roll(&city->random, 5) - 2), 0.1f, 0),
                  UNTINTED);
    }
}

static void add_building(builder *city, spot lot, uint32_t storeys, bool on_corner)
{
    uint32_t tint = PICK(city, WALLS);
    float height = CITY_STOREY * (float)storeys;
    place(city, MESH_GROUND_FLOOR, lot, tint);
    place_scaled(city, MESH_STOREYS, moved(lot, 0, CITY_SHOP_HEIGHT, 0), tint, 0, 1, height);
    place(city, MESH_CORNICE, moved(lot, 0, CITY_SHOP_HEIGHT + height, 0), UNTINTED);
    add_facade(city, lot, storeys);
    if (on_corner)
        add_facade(city, turned(lot, 1), storeys);

    spot roof = moved(lot, 0, CITY_SHOP_HEIGHT + height + 0.6f, 0);
    place(city, MESH_STAIR_HEAD, moved(roof, -3, 0, -3), tint);
    if (storeys < 6 && one_in(city, 2))
        place(city, MESH_BILLBOARD, moved(turned(roof, on_corner), 0, 0, 6), PICK(city, ACCENTS));
    else
        scatter(city, MESH_WATER_TANK, moved(roof, 3.5f, 0, 3.5f), UNTINTED, 0.2f);
}

static void add_bus_stop(builder *city, spot at)
{
    place(city, MESH_SHELTER, at, PICK(city, ACCENTS));
    place(city, MESH_GLASS, moved(at, 0, 0, -0.6f), UNTINTED);
}

/* `kerb` is the middle of one edge of the pavement, and faces the road. */
static void add_street_side(builder *city, spot kerb)
{
    for (int i = 0; i < 4; i++) {
        spot tree = moved(kerb, 14 * ((float)i - 1.5f), 0, -1.1f);
        place(city, MESH_TRUNK, tree, UNTINTED);
        scatter(city, MESH_CROWN, tree, PICK(city, FOLIAGE), 0.12f);
    }
    for (int side = -1; side <= 1; side += 2) {
        place(city, MESH_LAMP, moved(kerb, 14 * (float)side, 0, -0.6f), UNTINTED);
        place(city, MESH_BENCH, moved(kerb, 17.5f * (float)side, 0, -1.4f), UNTINTED);
        place(city, MESH_BIN, moved(kerb, 25 * (float)side, 0, -0.8f), UNTINTED);
        place(city, MESH_BOLLARD, moved(kerb, 27.5f * (float)side, 0, -0.4f), UNTINTED);
    }
    place(city, MESH_SIGNAL, moved(kerb, -31.5f, 0, -0.5f), UNTINTED);
    for (int i = 0; i < 5; i++) {
        float along = 12 * (float)(i - 2) + roll_between(&city->random, -5, 5);
        spot person = moved(kerb, along, 0, roll_between(&city->random, -4.4f, -3.4f));
        scatter(city, MESH_PERSON, person, PICK(city, ACCENTS), 0.07f);
    }

    bool has_stop = one_in(city, 2);
    if (has_stop)
        add_bus_stop(city, moved(kerb, 0, 0, -1.4f));
    for (int bay = -4; bay <= 4; bay++) {
        if (one_in(city, 3) || (has_stop && bay >= -1 && bay <= 1))
            continue;
        city_mesh mesh = one_in(city, 7) ? MESH_VAN : MESH_CAR;
        place(city, mesh, turned(moved(kerb, 5.8f * (float)bay, -CITY_KERB_HEIGHT, 1.2f), 2), PICK(city, PAINTS));
    }
}

/* A ring of twelve buildings round a yard or a tower. */
static void add_block(builder *city, spot centre)
{
    place(city, MESH_PAVEMENT, centre, UNTINTED);
    centre.y = CITY_KERB_HEIGHT;
    uint32_t variety = 2 + roll(&city->random, 3);
    for (int side = 0; side < 4; side++) {
        for (int lot = 0; lot < 3; lot++) {
            /* Odd and even take turns, so that no two cornices meet. */
            uint32_t storeys = 3 + 2 * roll(&city->random, variety) + (uint32_t)(side + lot) % 2;
            add_building(city, moved(turned(centre, side), CITY_LOT * ((float)lot - 0.5f), 0, 1.5f * CITY_LOT), storeys,
                         lot == 2);
        }
        add_street_side(city, moved(turned(centre, side), 0, 0, KERB));
    }
    if (one_in(city, 2)) {
        float height = CITY_STOREY * (float)(14 + roll(&city->random, 26));
        uint32_t tint = PICK(city, TOWERS);
        place_scaled(city, MESH_TOWER, centre, tint, 0, 1, height);
        place_scaled(city, MESH_TOWER, moved(centre, 0, height, 0), tint, 0, 2 / 3.0f, 3 * CITY_STOREY);
    }
}

static void add_vehicle(builder *city, city_mesh mesh, spot start, float length, float head_start)
{
    uint32_t tint = mesh == MESH_BUS || mesh == MESH_TRAM ? PICK(city, ACCENTS) : PICK(city, PAINTS);
    place_mover(city, mesh, start, tint, (level_mover){.length = length, .head_start = head_start, .step = SPEED});
}

/* All traffic has one speed and comes in pairs a block apart. Cross traffic is half a block out of step, so that
 * nothing collides. */
static void add_lane(builder *city, spot start, uint32_t blocks, bool is_main_street)
{
    static const city_mesh LEADERS[] = {MESH_CAR, MESH_CAR, MESH_VAN, MESH_BUS};
    float length = CITY_PITCH * (float)blocks;
    for (uint32_t i = 0; i < blocks; i++) {
        float head_start = CITY_PITCH * ((float)i + (start.turns % 2 ? 0.5f : 0));
        city_mesh leader = !is_main_street ? PICK(city, LEADERS) : start.turns % 2 ? MESH_BUS : MESH_TRAM;
        add_vehicle(city, MESH_CAR, start, length, head_start);
        add_vehicle(city, leader, start, length, head_start + 14);
    }
}

/* Whether a square of `count` blocks or crossings, laid out for a city of `blocks`, has that one. */
static bool square_has(int blocks, int count, int row, int column)
{
    int first = -(blocks / 2);
    return blocks > 0 && row >= first && column >= first && row < first + count && column < first + count;
}

/* Adds what a city of `blocks` has and one of `built` has not. */
static void grow(builder *city, int built, int blocks)
{
    for (int row = -(blocks / 2); row <= blocks - blocks / 2; row++) {
        for (int column = -(blocks / 2); column <= blocks - blocks / 2; column++) {
            spot crossing = {CITY_PITCH * (float)column, 0, CITY_PITCH * (float)row, 0};
            if (!square_has(built, built + 1, row, column))
                place(city, MESH_CROSSING, crossing, UNTINTED);
            if (square_has(blocks, blocks, row, column) && !square_has(built, built, row, column))
                add_block(city, moved(crossing, CITY_PITCH / 2, 0, CITY_PITCH / 2));
        }
    }
}

void city_build(uint32_t blocks, uint32_t seed, level *world)
{
    builder city = {world, {seed}};
    uint32_t busy = blocks < CITY_BUSY_BLOCKS ? blocks : CITY_BUSY_BLOCKS, middle = busy / 2;
    float low = -CITY_PITCH * (float)middle, high = low + CITY_PITCH * (float)busy;
    city_add_meshes(world);
    grow(&city, 0, blocks < CITY_DEFAULT_BLOCKS ? (int)blocks : CITY_DEFAULT_BLOCKS);
    for (int built = CITY_DEFAULT_BLOCKS; built < (int)blocks; built++)
        grow(&city, built, built + 1);
    /* Traffic comes last, so that a renderer can upload all that moves in one piece. */
    for (uint32_t row = 0; row <= busy; row++) {
        float street = low + CITY_PITCH * (float)row;
        const spot ends[4] = {{low, 0, street, 0}, {street, 0, high, 1}, {high, 0, street, 2}, {street, 0, low, 3}};
        for (int i = 0; i < 4; i++)
            add_lane(&city, moved(ends[i], 0, 0, LANE), busy, row == middle);
    }
    level_animate(world, 0);
}
