#include "support/clutter.h"

#include <math.h>

cullis_mesh_id add_random_mesh(uint32_t *dice)
{
    static test_mesh shape, stand_in;
    random_mesh(dice, &shape);
    cullis_box bounds = mesh_bounds(&shape);
    bounds.max[1] += 0.5f;
    cullis_mesh_desc desc = {.opaque = !one_in(dice, 6)};
    if (one_in(dice, 4))
        desc.occluder_priority = (float)random_scale(dice, -4, 4);
    if (one_in(dice, 6))
        desc.bounds = &bounds;
    bool hand_made = one_in(dice, 6);
    if (hand_made) {
        stand_in = shape;
        stand_in.triangle_count = (shape.triangle_count + 1) / 2;
    }
    return yard_add_mesh(desc, desc.bounds && one_in(dice, 3) ? NULL : &shape, hand_made ? &stand_in : NULL);
}

cullis_object_desc random_object(uint32_t *dice, clutter *things)
{
    cullis_object_desc desc = {.transform = things->transform.m, .bucket = random_below(dice, 3)};
    things->bounds = random_box(dice);
    if (!one_in(dice, 4))
        desc.mesh = things->meshes[random_below(dice, CLUTTER_MESHES)];
    if (!desc.mesh.generation || one_in(dice, 16))
        desc.bounds = &things->bounds;
    if (one_in(dice, 16))
        desc.margin = (float)random_real(dice, 0, 1);
    if (one_in(dice, 8))
        desc.flags = 1u << random_below(dice, 3);

    bool large = one_in(dice, 10);
    double distance = random_distance(dice, &things->plan, large ? 0.05 : 0.2, large ? 0.7 : 1.05);
    double size = large ? random_scale(dice, -2, 1) : random_scale(dice, -9, -2);
    const cullis_box *placed = desc.bounds ? desc.bounds : &yard.meshes[desc.mesh.index].bounds;
    things->transform = random_placement(dice, &things->plan, placed, distance, size);
    if (one_in(dice, 100))
        things->transform.m[12] = one_in(dice, 2) ? NAN : INFINITY;
    if (one_in(dice, 100))
        memset(things->transform.m, 0, 3 * sizeof(float));
    return desc;
}

void begin_clutter(uint32_t *dice, clutter *things, const camera_plan *plan, uint32_t object_count)
{
    yard_reset(plan->origin);
    things->plan = *plan;
    for (int i = 0; i < CLUTTER_MESHES; i++)
        things->meshes[i] = add_random_mesh(dice);
    while (object_count--)
        yard_add(random_object(dice, things));
}
