#include "method/rules.h"

enum { OBJECTS_AHEAD = 8 }; /* how far they are prefetched */

double cullis_box_distance(const cullis_box *box, vec3 eye, const lens *viewer)
{
    const vec3 centre = sub3(box_centre(box), eye), half = box_half_size(box);
    const vec3 forward = viewer->orthographic ? lens_forward(viewer) : (vec3){{0}};
    vec3 gap;
    double along = dot3(forward, centre);
    for (int axis = 0; axis < 3; axis++) {
        gap.v[axis] = MAX(fabs(centre.v[axis]) - half.v[axis], 0);
        along -= fabs(forward.v[axis]) * half.v[axis];
    }
    return viewer->orthographic ? MAX(along, 0) : length3(gap);
}

double cullis_object_distance(const scene_world *world, uint32_t object, const lens *viewer)
{
    const cullis_box box = object_region_box(world, object_at(world, object));
    return cullis_box_distance(&box, in_region(world, object_trait(world, object, TRAIT_REGION), viewer->eye), viewer);
}

/* The longest that a diagonal of its bounds can be. */
static double object_size(const scene_world *world, uint32_t object)
{
    const vec3 half = box_half_size(object_bounds(world, object));
    return 2 * length3(affine_reach(&object_at(world, object)->transform, half));
}

static float trait_or(const scene_world *world, uint32_t object, object_trait_kind trait, float otherwise)
{
    uint32_t bits = object_trait(world, object, trait);
    return bits ? bits_float(bits) : otherwise;
}

/* Detail is given up some way past a limit, and comes back at the limit. So it is never lost short of one. */
static bool is_past(double value, double limit, bool was_past, const view_rules *rules)
{
    return value > limit * (was_past ? 1 : 1 + rules->settings->hysteresis);
}

uint32_t cullis_rule_on(const view_rules *rules, uint32_t object)
{
    const scene_world *world = rules->world;
    const cullis_view_settings *settings = rules->settings;
    const scene_object *subject = object_at(world, object);
    uint32_t ruling = object_layers(world, object) & settings->layers ? 0 : RULED_MASKED;
    if (subject->flags & OBJECT_LOOSE || !(subject->flags & OBJECT_RULED || settings->min_pixels > 0))
        return ruling;

    uint32_t last = rules->last_rulings[object], lod = 0;
    double distance = cullis_object_distance(world, object, rules->viewer);
    if (is_past(distance, (double)object_reach(world, object) * settings->distance_scale, last & RULED_FAR, rules))
        ruling |= RULED_FAR;
    double pixels = trait_or(world, object, TRAIT_MIN_PIXELS, settings->min_pixels);
    double least_size = pixels * (rules->viewer->orthographic ? 1 : distance) / rules->viewer->focal;
    if (pixels > 0 && is_past(least_size, object_size(world, object), last & RULED_SMALL, rules))
        ruling |= RULED_SMALL;
    double scale = (double)trait_or(world, object, TRAIT_LOD_SCALE, 1) * settings->distance_scale;
    for (const scene_mesh *mesh = subject->mesh;
         mesh && mesh->coarser && is_past(distance, mesh->coarser_distance * scale, (last & RULING_LOD) > lod, rules);
         mesh = mesh->coarser)
        lod++;
    return ruling | lod;
}

uint32_t cullis_apply_rules(const view_rules *rules, uint32_t *ids, uint32_t count, uint8_t *rulings)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        PREFETCH(object_at(rules->world, ids[MIN(i + OBJECTS_AHEAD, count - 1)]));
        uint32_t object = ids[kept] = ids[i], ruling = cullis_rule_on(rules, object);
        if (rulings)
            rulings[object] = (uint8_t)ruling;
        kept += !(ruling & RULED_OUT);
    }
    return kept;
}
