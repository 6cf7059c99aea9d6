#include "town.h"

#include "support/vectors.h"

enum { BLOCK_MESH, WALL_MESH, FIRST_RANDOM_MESH }; /* a single-sided cube, and a two-sided one */
enum { MOST_MESH_TRIANGLES = 100, FARTHEST_VERTEX = 16, MOST_UNLOADED = 2 };

struct town town;

static void add_meshes(uint32_t *dice)
{
    for (uint32_t i = 0; i < TOWN_MESHES; i++) {
        test_mesh *mesh = &town.meshes[i];
        clear_mesh(mesh);
        append_box(mesh, (cullis_box){{-1, -1, -1}, {1, 1, 1}});
        mesh->two_sided = i == WALL_MESH;
        /* A GPU's floats would put a mesh that is far from its own origin elsewhere than the reference does. */
        for (bool fit = i < FIRST_RANDOM_MESH; !fit;) {
            random_mesh(dice, mesh);
            fit = mesh->triangle_count <= MOST_MESH_TRIANGLES && mesh_bounds(mesh).max[0] < FARTHEST_VERTEX;
        }
        town.bounds[i] = mesh_bounds(mesh);
        studio.only_spheres = one_in(dice, 4);
        studio_add_mesh(mesh, one_in(dice, 2) ? 0 : 2 + mesh->triangle_count / 8);
    }
}

/* Has the studio give the scene transforms relative to the district. They are rounded so that this is exact. */
static matrix enter_district(uint32_t number, matrix transform)
{
    for (int axis = 0; axis < 3; axis++) {
        studio.shift[axis] = number < DISTRICTS ? -town.districts[number].offset[axis] : 0;
        if (number < DISTRICTS)
            transform.m[12 + axis] = roundf(transform.m[12 + axis] * 1024) / 1024;
    }
    return transform;
}

/* MAX_OBJECTS for a new one. */
static uint32_t put(uint32_t object, uint32_t number, uint32_t mesh, matrix transform, cullis_object_desc desc)
{
    transform = enter_district(number, transform);
    desc.region = number < DISTRICTS ? town.districts[number].region : town.house.region;
    if (object == MAX_OBJECTS)
        object = studio_add_as(mesh, transform, desc);
    else
        studio_change(object, mesh, transform, desc);
    memset(studio.shift, 0, sizeof studio.shift);
    town.objects[object] = (town_object){.transform = transform, .district = number, .layers = desc.layers};
    town.index_count = object < town.index_count ? town.index_count : object + 1;
    return object;
}

static void move(const building *house UNUSED, uint32_t object, matrix transform)
{
    town.objects[object].transform = enter_district(town.objects[object].district, transform);
    studio_move(object, town.objects[object].transform);
    memset(studio.shift, 0, sizeof studio.shift);
}

static uint32_t add_wall(const building *house UNUSED, matrix transform)
{
    return put(MAX_OBJECTS, DISTRICTS, WALL_MESH, transform, (cullis_object_desc){.layers = SEEN_LAYER});
}

static void show_wall(const building *house UNUSED, uint32_t object, matrix transform, bool shown)
{
    put(object, DISTRICTS, WALL_MESH, transform,
        (cullis_object_desc){.layers = SEEN_LAYER, .flags = shown ? 0 : CULLIS_OBJECT_DISABLED});
}

static matrix random_pose(uint32_t *dice, const district *place, const cullis_box *bounds, bool large)
{
    double forward[3] = {0, 0, -1}, up[3] = {0, 1, 0}, axes[3][3], at[3], middle[3];
    if (!one_in(dice, 3))
        random_vector(dice, 1, forward);
    if (one_in(dice, large ? 8 : 2))
        random_vector(dice, 1, up);
    else
        forward[1] = 0;
    make_axes(forward, up, axes);
    matrix pose = {{[15] = 1}};
    const double size = large ? random_scale(dice, 1, 3) : random_scale(dice, -5, 0);
    for (int column = 0; column < 3; column++) {
        double scale = size * random_scale(dice, -1, 1);
        scale = (column == 2) != one_in(dice, 16) ? -scale : scale;
        for (int row = 0; row < 3; row++)
            pose.m[4 * column + row] = (float)(scale * axes[column][row]);
        middle[column] = ((double)bounds->min[column] + bounds->max[column]) / 2;
    }
    random_vector(dice, DISTRICT_SIZE / 2.0, at);
    at[1] = 1 + at[1] / 8;
    for (int row = 0; row < 3; row++)
        pose.m[12 + row] = (float)(place->offset[row] + at[row] - transformed(pose.m, row, middle));
    return pose;
}

static void put_at_random(uint32_t *dice, uint32_t object, uint32_t number, bool large)
{
    const uint32_t mesh = large && !one_in(dice, 4) ? BLOCK_MESH : random_below(dice, TOWN_MESHES);
    cullis_object_desc desc = {.layers = one_in(dice, 24) ? UNSEEN_LAYER : SEEN_LAYER};
    desc.bucket = random_below(dice, 2);
    if (one_in(dice, 8))
        desc.flags = 1u << random_below(dice, 3);
    if (one_in(dice, 16))
        desc.margin = (float)random_real(dice, 0, 1);
    if (one_in(dice, 16))
        desc.group = 1 + number;
    object = put(object, number, mesh, random_pose(dice, &town.districts[number], &town.bounds[mesh], large), desc);
    for (int axis = 0, moving = one_in(dice, 24); moving && axis < 3; axis += 2)
        town.objects[object].velocity[axis] = (float)random_real(dice, -0.4, 0.4);
}

static void load(uint32_t *dice, uint32_t number)
{
    district *place = &town.districts[number];
    cullis_region_desc desc = {0};
    for (int axis = 0; axis < 3; axis++)
        desc.origin[axis] = town.house.origin[axis] + place->offset[axis];
    if (!place->region.generation)
        assert_ok(cullis_scene_add_region(studio.scene, &desc, &place->region));
    place->loaded = true;
    const uint32_t blocks = 3 + random_below(dice, 5);
    for (uint32_t i = 0; i < town.district_objects; i++)
        put_at_random(dice, MAX_OBJECTS, number, i < blocks);
}

static void unload(uint32_t *dice, uint32_t number)
{
    district *place = &town.districts[number];
    place->loaded = false;
    if (one_in(dice, 2)) {
        assert_ok(cullis_scene_unload_region(studio.scene, place->region));
    } else {
        assert_ok(cullis_scene_remove_region(studio.scene, place->region));
        place->region = (cullis_region_id){0};
    }
    for (uint32_t object = 0; object < town.index_count; object++)
        if (town.objects[object].district == number)
            studio.objects[object] = (studio_object){0};
}

/* With every district loaded. Most towns are small, since their frames take the least time. */
static uint32_t random_object_count(uint32_t *dice)
{
    const double share = random_real(dice, 0, 1), least = FEWEST_OBJECTS, squared = share * share;
    return (uint32_t)(least + least * share + (MOST_OBJECTS - 2 * least) * squared * squared * squared * squared);
}

void town_found(uint32_t *dice)
{
    static const building_crew crew = {add_wall, move, show_wall};
    studio_reset();
    town.index_count = 0;
    add_meshes(dice);
    town.house = (building){.crew = &crew, .scene = studio.scene, .transform = translation(0, 0, 0)};
    if (one_in(dice, 3))
        random_vector(dice, 2e7, town.house.origin);
    const double *origin = town.house.origin;
    assert_ok(cullis_scene_add_region(studio.scene, &(cullis_region_desc){.origin = {origin[0], origin[1], origin[2]}},
                                      &town.house.region));
    if (one_in(dice, 3))
        town.house.transform = random_site(dice);
    town.house.transform.m[13] = 0;
    if (!one_in(dice, 3))
        build_at_random(dice, &town.house);

    const uint32_t count = random_object_count(dice), least = FEWEST_OBJECTS / (DISTRICTS - MOST_UNLOADED) + 1;
    town.district_objects =
        count > town.index_count + least * DISTRICTS ? (count - town.index_count) / DISTRICTS : least;
    for (int i = 0; i < DISTRICTS; i++) {
        const int x = i % DISTRICTS_A_SIDE - 1, z = i / DISTRICTS_A_SIDE - 1;
        town.districts[i] = (district){.offset = {(float)(x * DISTRICT_SIZE), 0, (float)(z * DISTRICT_SIZE)}};
        load(dice, (uint32_t)i);
    }
}

static void edit_one(uint32_t *dice)
{
    const uint32_t object = random_below(dice, town.index_count), number = town.objects[object].district;
    if (!studio.objects[object].id.generation || number == DISTRICTS)
        return;
    const bool replaced = one_in(dice, 2), large = one_in(dice, 8);
    if (replaced)
        studio_remove(object);
    put_at_random(dice, replaced ? MAX_OBJECTS : object, number, large);
}

static void stream(uint32_t *dice)
{
    uint32_t unloaded = 0;
    for (uint32_t number = 0; number < DISTRICTS; number++) {
        if (!town.districts[number].loaded && one_in(dice, 8))
            load(dice, number);
        unloaded += !town.districts[number].loaded;
    }
    const uint32_t number = random_below(dice, DISTRICTS);
    if (unloaded < MOST_UNLOADED && town.districts[number].loaded && one_in(dice, 8))
        unload(dice, number);
}

void town_live(uint32_t *dice)
{
    for (uint32_t object = 0, resting = one_in(dice, 4); !resting && object < town.index_count; object++) {
        const town_object *mover = &town.objects[object];
        matrix moved = mover->transform;
        for (int axis = 0; axis < 3; axis++)
            moved.m[12 + axis] += mover->velocity[axis];
        if (studio.objects[object].id.generation && mover->velocity[0] != 0)
            move(NULL, object, moved);
    }
    for (uint32_t edits = one_in(dice, 3) ? 1u << random_below(dice, 6) : 0; edits--;)
        edit_one(dice);
    if (one_in(dice, 10) && town.house.plots[0])
        stir_building(dice, &town.house);
    stream(dice);
}
