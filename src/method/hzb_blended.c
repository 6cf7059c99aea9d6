/* Blended objects are sorted on the CPU even with `hzb`: their order decides when the host must bind each bucket. */
#include "core/nearest.h"
#include "method/distance.h"
#include "method/hzb_plan.h"

static bool passes_rules(const hzb_request *request, uint32_t id)
{
    bool passes = !request->rules || cullis_apply_rules(request->rules, &id, 1, request->rulings);
    if (request->lods)
        request->lods[id] = request->rules ? request->rulings[id] & RULING_LOD : 0;
    return passes;
}

static uint32_t find_candidates(hzb_planner *planner, const hzb_request *request, const hzb_plan *plan)
{
    const scene_world *world = request->world;
    const struct hzb_frame *frame = &plan->uniforms;
    const vec3 forward = lens_forward(request->camera);
    lens local = *request->camera; /* its eye is in the object's region */
    uint32_t count = 0;
    for (uint32_t i = 0; i < planner->layout.blended_count; i++) {
        uint32_t id = planner->layout.blended.items[i];
        const scene_object *object = object_at(world, id);
        if (!object_is_shown(object) ||
            (frame->mask_at && !bitset_get(plan->words.items + frame->mask_at, id * frame->mask_bits)))
            continue;
        float distance = NAN;
        if (!(object->flags & OBJECT_LOOSE)) {
            const cullis_box box = object_region_box(world, object);
            local.eye = in_region(world, object_trait(world, id, TRAIT_REGION), request->camera->eye);
            if (!box_touches_frustum(&box, local.eye, &local))
                continue;
            distance = centre_distance(&box, &local, &forward);
        }
        if (frame->mask_at || passes_rules(request, id))
            planner->candidates.items[count++] = (cullis_candidate){id, distance};
    }
    return count;
}

bool cullis_hzb_plan_blended(hzb_planner *planner, const hzb_request *request, hzb_plan *plan)
{
    const cullis_hooks *hooks = request->hooks;
    struct hzb_frame *frame = &plan->uniforms;
    uint32_t most = plan->most_blended = planner->layout.blended_count;
    if (!RESERVE(hooks, planner->candidates, most) || !RESERVE(hooks, plan->blended_buckets, most) ||
        !RESERVE(hooks, planner->scratch, cullis_nearest_scratch(most)))
        return false;
    uint32_t sources = find_candidates(planner, request, plan);
    uint32_t count = frame->blended_count = frame->capacity ? MIN(sources, frame->capacity) : sources;
    plan->blended_sources = sources;
    frame->blended_ids_at = (uint32_t)plan->word_count;
    frame->blended_draws_at = frame->blended_ids_at + count;
    plan->word_count += (size_t)(1 + DRAW_WORDS) * count;

    /* The draws' room holds the ids from near to far meanwhile. */
    uint32_t *ids = plan->words.items + frame->blended_ids_at, *draws = ids + count;
    if (count)
        cullis_nearest((cullis_candidates){planner->candidates.items, sources, sizeof(cullis_candidate)}, count,
                       planner->scratch.items, draws);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = draws[count - 1 - i];
    for (uint32_t i = 0, in_span = 0; i < count; i++) {
        const scene_object *object = object_at(request->world, ids[i]);
        const scene_mesh *mesh = mesh_at_lod(object->mesh, request->lods ? request->lods[ids[i]] : 0);
        const cullis_index_range range = mesh ? mesh->range : (cullis_index_range){0};
        in_span = i && object->bucket == plan->blended_buckets.items[i - 1] ? in_span + 1 : 0;
        const cullis_draw_command draw = {range.index_count, 1, range.first_index, range.base_vertex,
                                          request->zero_first_instance ? 0 : in_span};
        memcpy(draws + (size_t)DRAW_WORDS * i, &draw, sizeof draw);
        plan->blended_buckets.items[i] = object->bucket;
    }
    return true;
}
