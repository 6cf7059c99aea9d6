#include "judge.h"

#include "support/reference.h"

/* A bit for each triangle of a mesh. */
typedef struct triangle_set {
    uint64_t words[2];
} triangle_set;

static triangle_set drawn[MAX_OBJECTS][METHOD_COUNT];
static bool ran[METHOD_COUNT];
static reference picture;

void judge_begin(void)
{
    memset(drawn, 0, town.index_count * sizeof *drawn);
    memset(ran, 0, sizeof ran);
}

static bool holds(const triangle_set *set, uint32_t triangle)
{
    return set->words[triangle / 64] >> triangle % 64 & 1;
}

static bool is_empty(const triangle_set *set)
{
    return !(set->words[0] | set->words[1]);
}

/* Returns whether they are the first of that object. */
static bool note(cullis_method method, uint32_t object, uint32_t first, uint32_t count)
{
    assert_true(object < town.index_count && town_draws(object) && first + count <= 8 * sizeof(triangle_set));
    triangle_set *set = &drawn[object][method];
    const bool fresh = is_empty(set);
    for (uint32_t triangle = first; triangle < first + count; triangle++) {
        assert_false(holds(set, triangle));
        set->words[triangle / 64] |= (uint64_t)1 << triangle % 64;
    }
    return fresh;
}

static const test_mesh *mesh_of(uint32_t object)
{
    return &town.meshes[studio.objects[object].mesh];
}

uint32_t judge_take_list(cullis_method method, cullis_objects objects)
{
    ran[method] = true;
    for (const uint32_t *id = objects.ids; id < objects.ids + objects.count; id++)
        note(method, *id, 0, mesh_of(*id)->triangle_count);
    return objects.count;
}

uint32_t judge_take_pieces(cullis_method method)
{
    uint32_t objects = 0;
    ran[method] = true;
    for (const piece *one = studio.pieces; one < studio.pieces + studio.piece_count; one++)
        objects += note(method, one->object, (one->first_index - studio_range_of(one->object).first_index) / 3,
                        one->index_count / 3);
    return objects;
}

/* METHOD_COUNT if all drew it. */
static int method_without(uint32_t object, uint32_t triangle)
{
    int method = 0;
    while (method < METHOD_COUNT && (!ran[method] || holds(&drawn[object][method], triangle)))
        method++;
    return method;
}

static surface triangle_of(uint32_t object, uint32_t triangle)
{
    const test_mesh *mesh = mesh_of(object);
    surface one = {mesh_triangles(mesh), town.objects[object].transform.m, mesh->two_sided, object + 1};
    one.triangles.indices = mesh->indices[triangle];
    one.triangles.triangle_count = 1;
    return one;
}

/* The studio writes depth for all but blended objects. */
static void draw_occluders(bool those_all_drew)
{
    for (uint32_t object = 0; object < town.index_count; object++) {
        if (!town_draws(object) || studio.objects[object].flags & CULLIS_OBJECT_BLENDED)
            continue;
        for (uint32_t triangle = 0; triangle < mesh_of(object)->triangle_count; triangle++) {
            const surface occluder = triangle_of(object, triangle);
            if ((method_without(object, triangle) == METHOD_COUNT) == those_all_drew)
                reference_draw(&picture, &occluder);
        }
    }
}

/* The first triangle that a method left out and that shows; UINT32_MAX if there is none. */
static uint32_t find_lost_triangle(uint32_t object)
{
    bool screened = false;
    for (uint32_t triangle = 0; triangle < mesh_of(object)->triangle_count; triangle++) {
        const int method = method_without(object, triangle);
        if (method == METHOD_COUNT)
            continue;
        surface left_out = triangle_of(object, triangle);
        if (!is_empty(&drawn[object][method]))
            left_out.owner = 0; /* one cluster may hide another */
        if (!screened && reference_rules_out(&picture, &town.bounds[studio.objects[object].mesh], left_out.transform))
            break;
        screened = true;
        if (reference_shows(&picture, &left_out))
            return triangle;
    }
    return UINT32_MAX;
}

/* What is hidden by some of the occluders is hidden by all of them, so the rest are drawn only if there is doubt. */
void judge_frame(uint32_t number)
{
    cullis_camera camera = studio.camera;
    memset(camera.origin, 0, sizeof camera.origin);
    reference_clear(&picture, &camera);
    draw_occluders(true);
    bool complete = false;
    for (uint32_t object = 0; object < town.index_count; object++) {
        if (!town_draws(object) || find_lost_triangle(object) == UINT32_MAX)
            continue;
        if (!complete)
            draw_occluders(false);
        complete = true;
        const uint32_t lost = find_lost_triangle(object);
        if (lost != UINT32_MAX)
            fail_msg("frame %u: triangle %u of object %u shows, and %s left it out", number, lost, object,
                     cullis_method_name((cullis_method)method_without(object, lost)));
    }
}

void judge_release(void)
{
    reference_release(&picture);
}
