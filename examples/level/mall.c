/* From -z to +z: shops, the back corridor, two rows of shops with the atrium in their middle, the front corridor, shops
 * with windows on the street, and the forecourt. Passages join the corridors, and three halls lead out. */
#include "level/mall.h"

#include "level/floor_plan.h"
#include "level/mall_meshes.h"

/* In tiles. */
enum { SHOP_DEPTH = 4, SHOP_WIDTH = 3, CORRIDOR_WIDTH = 2, BACK_CORRIDOR = 4, FRONT_CORRIDOR = 14 };
enum { WEST_PASSAGE = 9, EAST_PASSAGE = 29, MAIN_HALL = 19, ATRIUM = 17, ATRIUM_WIDTH = 6 };
enum { MIDDLE_ROWS = BACK_CORRIDOR + CORRIDOR_WIDTH, STREET_ROWS = FRONT_CORRIDOR + CORRIDOR_WIDTH };

enum { MARBLE = 0xd6ccba, CONCRETE = 0x8f8d88 };
static const uint32_t BRANDS[] = {0xc8402f, 0x23805f, 0x2c62a8, 0xe6a52c, 0x86386a, 0x2fa0aa, 0xe0702f, 0xe8e4da};
static const uint32_t FLOORS[] = {0xb08a5e, 0xc9c9c4, 0x8fa39a, 0xa87868, 0x7c8794};
static const uint32_t GOODS[] = {MESH_CARTON, MESH_CARTON, MESH_TIN, MESH_BOTTLE};

typedef struct mall_site {
    builder site;
    floor_plan plan;
    uint32_t shop_count;
} mall_site;

/* One kind of goods, in a line along x. */
static void stock(builder *site, spot middle)
{
    uint32_t mesh = PICK(site, GOODS), tint = PICK(site, BRANDS);
    for (int i = -2; i <= 2; i++)
        if (!one_in(site, 8))
            place(site, mesh, moved(middle, 0.38f * (float)i, 0, 0), tint);
}

static void add_shelves(builder *site, spot back)
{
    place(site, MESH_SHELVES, back, UNTINTED);
    for (int shelf = 0; shelf < 4; shelf++)
        stock(site, moved(back, 0, 0.15f + MALL_SHELF_PITCH * (float)shelf, 0.27f));
}

static void add_table(builder *site, spot at)
{
    place(site, MESH_TABLE, at, UNTINTED);
    for (int line = -1; line <= 1; line++)
        stock(site, moved(at, 0, 0.8f, 0.32f * (float)line));
}

/* `front` is the middle of the shop's front, and its z leads in. An aisle stays free behind the door, at `door_x`. */
static void furnish_shop(builder *site, spot front, float width, float depth, float door_x)
{
    bool has_tables = one_in(site, 3);
    for (int unit = 0; 2 * (float)unit + 4 < depth; unit++) {
        float z = 2 * (float)unit + 3;
        for (int side = -1; side <= 1; side += 2) {
            add_shelves(site, turned(moved(front, (float)side * (width - MALL_WALL) / 2, 0, z), 2 + side));
            spot island = turned(moved(front, door_x + 2.6f * (float)side, 0, z), 1);
            if (unit > 0 && has_tables)
                add_table(site, island);
            for (int face = 0; unit > 0 && !has_tables && face < 2; face++)
                add_shelves(site, turned(island, 2 * face));
        }
    }
    add_table(site, moved(front, door_x - MALL_TILE, 0, 0.9f));
    place(site, MESH_COUNTER, moved(front, door_x + 3, 0, 2.4f), PICK(site, BRANDS));
    scatter(site, MESH_PERSON, moved(front, door_x + 3, 0, 3.2f), PICK(site, BRANDS), 0.07f);
}

static void fill_store_room(builder *site, spot middle, float width)
{
    for (int stack = 0; (float)stack + 1 < width; stack++)
        for (uint32_t i = 0, height = roll(&site->random, 5); i < height; i++)
            place(site, MESH_CRATE, moved(middle, (float)stack + 1 - width / 2, 0.6f * (float)i, 1.3f), UNTINTED);
}

/* Its front is on the +z side if `faces_street`, and otherwise on the -z side. */
static void add_shop(mall_site *mall, int column, int columns, int row, bool faces_street)
{
    builder *site = &mall->site;
    const bool has_store_room = row != STREET_ROWS;
    const int rows = SHOP_DEPTH - has_store_room, inwards = faces_street ? -1 : 1;
    const int front_row = faces_street ? row + SHOP_DEPTH : row, back_row = front_row + inwards * rows;
    plan_add_room(&mall->plan, site, (plan_room){column, faces_street ? back_row : row, columns, rows, 1},
                  PICK(site, FLOORS));
    uint32_t number = mall->shop_count++;
    for (int i = 0; i < columns; i++) {
        mall->plan.openings[front_row][column + i] = number % 5 == 4 ? PLAN_WALL : PLAN_WINDOW;
        mall->plan.openings[back_row][column + i] = has_store_room ? PLAN_WALL : PLAN_WINDOW;
    }
    mall->plan.openings[front_row][column + 1] = number % 2 ? PLAN_DOORWAY : PLAN_DOOR;

    const float width = MALL_TILE * (float)columns, depth = MALL_TILE * (float)rows;
    const spot front = {MALL_TILE * (float)column + width / 2, 0, MALL_TILE * (float)front_row, faces_street ? 2 : 0};
    furnish_shop(site, front, width, depth, (float)inwards * (1.5f * MALL_TILE - width / 2));
    place(site, MESH_FASCIA, turned(front, 2), PICK(site, BRANDS));
    if (has_store_room) {
        plan_add_room(&mall->plan, site, (plan_room){column, faces_street ? row : back_row, columns, 1, 1}, CONCRETE);
        mall->plan.openings[back_row][column + 1] = PLAN_DOOR;
        fill_store_room(site, moved(front, 0, 0, depth + MALL_TILE / 2), width);
    } else {
        place(site, MESH_FASCIA, moved(front, 0, 0, depth), PICK(site, BRANDS));
    }
}

/* Fills the columns from `first` up to `end`. */
static void add_shops(mall_site *mall, int first, int end, int row, bool faces_street)
{
    for (int left = (end - first) / SHOP_WIDTH; left > 0; left--) {
        int columns = (end - first) / left;
        add_shop(mall, first, columns, row, faces_street);
        first += columns;
    }
}

static void add_passage(mall_site *mall, int column, int row, int rows, plan_opening far_end)
{
    plan_add_room(&mall->plan, &mall->site, (plan_room){column, row, CORRIDOR_WIDTH, rows, 1}, MARBLE);
    for (int i = 0; i < CORRIDOR_WIDTH; i++) {
        mall->plan.openings[row][column + i] = PLAN_GAP;
        mall->plan.openings[row + rows][column + i] = far_end;
    }
}

static void add_corridor(mall_site *mall, int row)
{
    builder *site = &mall->site;
    plan_add_room(&mall->plan, site, (plan_room){0, row, PLAN_COLUMNS, CORRIDOR_WIDTH, 1}, MARBLE);
    for (int column = 2; column < PLAN_COLUMNS; column += 5) {
        spot middle = {MALL_TILE * ((float)column + 0.5f), 0, MALL_TILE * ((float)row + 1), 0};
        place(site, MESH_BENCH, middle, UNTINTED);
        place(site, MESH_BIN, moved(middle, 1.5f, 0, 0), UNTINTED);
        scatter(site, MESH_PLANTER, moved(middle, -1.8f, 0, 0), UNTINTED, 0.15f);
    }
}

static void add_atrium(mall_site *mall)
{
    static const uint32_t PROPS[] = {MESH_PLANTER,    MESH_KIOSK,      MESH_SCULPTURE,
                                     MESH_CAFE_TABLE, MESH_CAFE_TABLE, MESH_PERSON};
    enum { ACROSS = 10 };
    builder *site = &mall->site;
    plan_add_room(&mall->plan, site, (plan_room){ATRIUM, MIDDLE_ROWS, ATRIUM_WIDTH, 2 * SHOP_DEPTH, 2}, MARBLE);
    for (int i = 0; i < CORRIDOR_WIDTH; i++)
        mall->plan.openings[FRONT_CORRIDOR][MAIN_HALL + i] = PLAN_GAP;
    const spot corner = {MALL_TILE * ATRIUM + 2.1f, 0, MALL_TILE * MIDDLE_ROWS + 1.5f, 0};
    for (int i = 0; i < MALL_ATRIUM_PROPS; i++) {
        int across = i % ACROSS, along = i / ACROSS;
        spot at = moved(corner, 2.2f * (float)across + (along % 2 ? 0.5f : -0.5f), 0, 1.4f * (float)along);
        uint32_t mesh = PICK(site, PROPS), tint = mesh == MESH_PLANTER ? UNTINTED : PICK(site, BRANDS);
        uint32_t prop = scatter(site, mesh, at, tint, 0.1f);
        site->world->objects[prop].group = MALL_ATRIUM_GROUP;
    }
}

static void add_forecourt(builder *site)
{
    const float slab = 4 * MALL_TILE, width = MALL_TILE * PLAN_COLUMNS, front = MALL_TILE * PLAN_ROWS;
    for (int row = -2; row < 12; row++) {
        for (int column = -3; column < 13; column++) {
            spot middle = {slab * ((float)column + 0.5f), 0, slab * ((float)row + 0.5f), 0};
            if (middle.x < 0 || middle.x > width || middle.z < 0 || middle.z > front)
                place(site, MESH_GROUND, middle, UNTINTED);
        }
    }
    for (int i = 0; i < 16; i++) {
        spot tree = {10 * (float)i + 5, 0, front + 9, 0};
        for (int line = 0; line < 2; line++) {
            place(site, MESH_TRUNK, moved(tree, 0, 0, 70 * (float)line), UNTINTED);
            scatter(site, MESH_CROWN, moved(tree, 0, 0, 70 * (float)line), 0x6a9440, 0.12f);
        }
        place(site, MESH_BENCH, moved(tree, 2, 0, 0), UNTINTED);
        place(site, MESH_LAMP, moved(tree, 0, 0, 12), UNTINTED);
        scatter(site, MESH_PERSON, moved(tree, 0, 0, roll_between(&site->random, -7, -2)), PICK(site, BRANDS), 0.07f);
    }
    for (int line = 0; line < 4; line++) {
        for (int bay = 0; bay < 56; bay++) {
            spot at = {2.8f * (float)bay + 3, 0, front + 30 + 12 * (float)line, 1 + 2 * (line % 2)};
            uint32_t mesh = one_in(site, 7) ? MESH_VAN : MESH_CAR;
            if (!one_in(site, 3))
                place(site, mesh, at, PICK(site, BRANDS));
        }
    }
}

static void add_shoppers(builder *site, int row)
{
    const float length = MALL_TILE * PLAN_COLUMNS - 2, middle = MALL_TILE * ((float)row + 1);
    for (int i = 0; i < 24; i++) {
        spot start = i % 2 ? (spot){1, 0, middle + 2.4f, 0} : (spot){1 + length, 0, middle - 2.4f, 2};
        float head_start = roll_between(&site->random, 0, length);
        place_mover(site, MESH_PERSON, start, PICK(site, BRANDS),
                    (level_mover){.length = length, .head_start = head_start, .step = 1.3f / PATH_FRAMES_PER_SECOND});
    }
}

/* It is no door: the portal behind it stays open, so that only occlusion can hide the atrium. */
static void add_hoarding(builder *site)
{
    const float length = MALL_TILE * CORRIDOR_WIDTH, step = length / MALL_HOARDING_SLIDES;
    place_mover(site, MESH_HOARDING, (spot){MALL_TILE * (MAIN_HALL + 1), 0, MALL_TILE * FRONT_CORRIDOR + 0.2f, 0},
                BRANDS[2], (level_mover){.length = length, .step = step, .pause = step * MALL_HOARDING_WAITS});
}

void mall_build(uint32_t seed, level *world)
{
    static const int MIDDLE_RUNS[][2] = {{0, WEST_PASSAGE},
                                         {WEST_PASSAGE + CORRIDOR_WIDTH, ATRIUM},
                                         {ATRIUM + ATRIUM_WIDTH, EAST_PASSAGE},
                                         {EAST_PASSAGE + CORRIDOR_WIDTH, PLAN_COLUMNS}};
    static const int HALLS[] = {WEST_PASSAGE, MAIN_HALL, EAST_PASSAGE};
    mall_site mall = {.site = {world, {seed}}};
    mall_add_meshes(world);
    add_corridor(&mall, BACK_CORRIDOR);
    add_corridor(&mall, FRONT_CORRIDOR);
    add_passage(&mall, WEST_PASSAGE, MIDDLE_ROWS, 2 * SHOP_DEPTH, PLAN_GAP);
    add_passage(&mall, EAST_PASSAGE, MIDDLE_ROWS, 2 * SHOP_DEPTH, PLAN_GAP);
    add_atrium(&mall);
    add_shops(&mall, 0, PLAN_COLUMNS, 0, true);
    for (size_t i = 0; i < COUNT_OF(MIDDLE_RUNS); i++) {
        add_shops(&mall, MIDDLE_RUNS[i][0], MIDDLE_RUNS[i][1], MIDDLE_ROWS, false);
        add_shops(&mall, MIDDLE_RUNS[i][0], MIDDLE_RUNS[i][1], MIDDLE_ROWS + SHOP_DEPTH, true);
    }
    int column = 0;
    for (size_t i = 0; i < COUNT_OF(HALLS); column = HALLS[i++] + CORRIDOR_WIDTH) {
        add_shops(&mall, column, HALLS[i], STREET_ROWS, false);
        add_passage(&mall, HALLS[i], STREET_ROWS, SHOP_DEPTH, HALLS[i] == MAIN_HALL ? PLAN_DOORWAY : PLAN_DOOR);
    }
    add_shops(&mall, column, PLAN_COLUMNS, STREET_ROWS, false);
    add_forecourt(&mall.site);
    plan_add_walls(&mall.plan, &mall.site);
    add_hoarding(&mall.site);
    add_shoppers(&mall.site, BACK_CORRIDOR);
    add_shoppers(&mall.site, FRONT_CORRIDOR);
    level_animate(world, 0);
}

void mall_tour(camera_path *path)
{
    static const path_leg LEGS[] = {
        {{73, 1.7f, 61.3f, -62, 2}, {80, 1.7f, 61.3f, -10, 2}, 30, true},  /* to the hoarding */
        {{80, 1.7f, 61.3f, -10, 2}, {79.5f, 1.7f, 61, 0, 2}, 65, false},   /* which slides aside */
        {{79.5f, 1.7f, 61, 0, 2}, {79.5f, 1.7f, 54.5f, 15, 8}, 25, false}, /* into the atrium */
        {{8, 1.7f, 21.3f, -90, 0}, {30, 1.7f, 21.3f, -80, 0}, 60, true},   /* along the back corridor */
        {{30, 1.7f, 21.3f, -80, 0}, {30, 1.7f, 17.5f, 0, 0}, 30, false},   /* to a shop, as its shutter opens */
        {{30, 1.7f, 17.5f, 0, 0}, {30, 1.7f, 8, 10, -5}, 60, false},       /* and in */
        {{120, 1.7f, 60, 0, 0}, {120, 1.7f, 60, 720, 0}, 60, true},        /* a fast turn at a crossing */
        {{78, 1.7f, 68, 180, 0}, {78, 1.7f, 86, 180, 0}, 60, true},        /* out of the main hall */
        {{78, 1.7f, 86, 180, 0}, {62, 1.7f, 104, 350, 3}, 60, false},      /* to look back from the forecourt */
        {{20, 1.7f, 83, -70, 0}, {38, 1.7f, 83, -10, 0}, 45, true},        /* past the windows, to a side door */
        {{142, 1.7f, 76, 170, 0}, {142, 1.7f, 68, 20, 0}, 45, true},       /* in a shop that has windows both ways */
    };
    path_add_legs(path, LEGS, COUNT_OF(LEGS), 0.1f, 400);
}
