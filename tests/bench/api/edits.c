/* Making and changing a scene. Each time includes its commit. */
#include "field.h"

enum { SINGLE_EDITS = 100 };

static void move_all(const char *what, field *world)
{
    for (uint32_t i = 0; i < world->count; i++)
        world->places[i].m[12] += 0.1f;
    const double start = clock_ms();
    for (uint32_t i = 0; i < world->count; i++)
        must(cullis_scene_move_object(world->scene, world->ids[i], world->places[i].m));
    must(cullis_scene_commit(world->scene));
    report_each(what, start, world->count);
}

static void edit_one_at_a_time(field *world)
{
    dice random = {1};
    double start = clock_ms();
    for (int i = 0; i < SINGLE_EDITS; i++) {
        const uint32_t object = roll(&random, world->count);
        const cullis_object_desc desc = field_object(world, object);
        must(cullis_scene_remove_object(world->scene, world->ids[object]));
        must(cullis_scene_add_object(world->scene, &desc, &world->ids[object]));
        must(cullis_scene_commit(world->scene));
    }
    report_each("replace one object", start, SINGLE_EDITS);
    start = clock_ms();
    for (int i = 0; i < SINGLE_EDITS; i++) {
        const uint32_t object = roll(&random, world->count);
        world->places[object].m[14] += 1;
        must(cullis_scene_move_object(world->scene, world->ids[object], world->places[object].m));
        must(cullis_scene_commit(world->scene));
    }
    report_each("move one object", start, SINGLE_EDITS);
    start = clock_ms();
    for (int i = 0; i < SINGLE_EDITS; i++)
        must(cullis_scene_commit(world->scene));
    report_each("commit nothing", start, SINGLE_EDITS);
}

static void time_baking(uint32_t count)
{
    cullis_scene *scene;
    cullis_mesh_id mesh;
    const cullis_triangles shape = boulder(count);
    must(cullis_scene_create(NULL, &scene));
    const double start = clock_ms();
    must(cullis_scene_add_mesh(scene, &(cullis_mesh_desc){shape, .opaque = true}, &mesh));
    report_each("bake a mesh of so many triangles, each", start, shape.triangle_count);
    cullis_scene_destroy(scene);
    boulder_free(shape);
}

void time_edits(uint32_t count)
{
    field world = field_plan(count);
    double start = clock_ms();
    field_fill(&world);
    report_each("add all objects, each", start, count);

    cullis_view *view;
    start = clock_ms();
    must(cullis_view_create(world.scene, NULL, &view));
    cullis_view_destroy(view);
    report_each("create and destroy a view", start, 1);

    edit_one_at_a_time(&world);
    move_all("move all for the first time, each", &world);
    move_all("move all again, each", &world);
    start = clock_ms();
    for (uint32_t i = 0; i < count; i++) {
        cullis_object_desc desc = field_object(&world, i);
        desc.flags = CULLIS_OBJECT_SEE_THROUGH;
        must(cullis_scene_change_object(world.scene, world.ids[i], &desc));
    }
    must(cullis_scene_commit(world.scene));
    report_each("change all, each", start, count);
    start = clock_ms();
    for (uint32_t i = 0; i < count; i++)
        must(cullis_scene_remove_object(world.scene, world.ids[i]));
    must(cullis_scene_commit(world.scene));
    report_each("remove all, each", start, count);
    field_free(&world);
    time_baking(count);
}
