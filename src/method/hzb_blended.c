/* Blended objects are sorted on the CPU even with `hzb`: their order decides when the host must bind each bucket. */
#include "core/nearest.h"
#include "method/distance.h"
#include "method/hzb_plan.h"

static uint32_t find_candidates(hzb_planner *planner, const hzb_request *request, const uint32_t *mask)
{
    const vec3 forward = lens_forward(request->camera);
    uint32_t count = 0;
    for (uint32_t i = 0; i < planner->layout.blended_count; i++) {
        uint32_t id = planner->layout.blended.items[i];
        const scene_object *object = object_at(request->world, id);
        if (!object_is_shown(object) || (mask && !bitset_get(mask, id)))
            continue;
        float distance = NAN;
        if (!(object->flags & OBJECT_LOOSE)) {
            const cullis_box box = object_region_box(request->world, object);
            if (!box_touches_frustum(&box, request->camera->eye, request->camera))
                continue;
            distance = centre_distance(&box, request->camera, &forward);
        }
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
    uint32_t sources = find_candidates(planner, request, frame->mask_at ? plan->words.items + frame->mask_at : NULL);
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
        const cullis_index_range range = object->mesh ? object->mesh->range : (cullis_index_range){0};
        in_span = i && object->bucket == plan->blended_buckets.items[i - 1] ? in_span + 1 : 0;
        const cullis_draw_command draw = {range.index_count, 1, range.first_index, range.base_vertex, in_span};
        memcpy(draws + (size_t)DRAW_WORDS * i, &draw, sizeof draw);
        plan->blended_buckets.items[i] = object->bucket;
    }
    return true;
}
