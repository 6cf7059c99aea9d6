/* The counts of each stage. The cull itself drops whole nodes at whichever stage it can, so they take walks of their
 * own. */
#include "view/view.h"

/* With `rules`, each object's LOD is worked out; without, it is the frame's. */
static uint64_t count_triangles(const cullis_frame *frame, uint32_t count, const view_rules *rules)
{
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = frame->ids.items[i], lod = rules ? cullis_rule_on(rules, id) : frame_lod(frame, id);
        const scene_mesh *mesh = mesh_at_lod(object_at(frame->view->world, id)->mesh, lod);
        triangles += mesh ? mesh->triangle_count : 0;
    }
    return triangles;
}

static uint32_t count_to(cullis_frame *frame, const find_request *request, last_stage last)
{
    find_result found;
    (void)cullis_find(&frame->view->finder, request, last, frame->ids.items, &found); /* these stages cannot fail */
    return found.count;
}

void cullis_count_candidates(cullis_frame *frame)
{
    const find_request request = cullis_frame_request(frame);
    const view_rules rules = request_rules(&request);
    cullis_stage_counters *stages = &frame->counters.stages;
    stages->in_frustum = count_to(frame, &request, STAGE_FRUSTUM);
    stages->in_cells = count_to(frame, &request, STAGE_VOLUMES);
    stages->in_range = cullis_apply_rules(&rules, frame->ids.items, stages->in_cells, NULL);
    stages->triangles_in_range = count_triangles(frame, stages->in_range, &rules);
}

void cullis_count_kept(cullis_frame *frame)
{
    cullis_stage_counters *stages = &frame->counters.stages;
    stages->triangles_kept = count_triangles(frame, frame->counters.kept, NULL);
    /* Near the frustum's edges, `software` keeps a little that is not in range. */
    stages->draws_saved = stages->in_range - MIN(frame->counters.kept, stages->in_range);
    stages->triangles_saved = stages->triangles_in_range - MIN(stages->triangles_kept, stages->triangles_in_range);
}

void cullis_count_queries(cullis_frame *frame, const query_plan *plan)
{
    const query_frame *asked = &frame->snapshot.queries;
    cullis_stage_counters *stages = &frame->counters.stages;
    double pixels = 0;
    for (uint32_t i = 0; i < plan->proxy_count; i++)
        pixels += cullis_proxy_pixels(frame->rig.eyes, &plan->proxies[i]);
    stages->proxy_pixels = (uint64_t)(pixels + 0.5);
    stages->proxy_vertices = CULLIS_PROXY_VERTICES * plan->proxy_count;
    for (uint32_t i = 0; i < asked->count; i++) {
        bool skipped = asked->settings.lagged ? plan->conditions[i] == NOT_DRAWN : plan->conditions[i] != 0;
        if (skipped && !cullis_gate_is_visible(frame->view->side.queries.gate, asked->ids[i])) {
            stages->draws_saved++;
            stages->triangles_saved += asked->subjects.items[i].triangles;
        }
    }
}
