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

/* Adds the chunks among the frame's ids to the culled ones, or takes them off. The depth is a sum meanwhile. */
static void count_chunks(cullis_frame *frame, uint32_t count, int change)
{
    const scene_world *world = frame->view->world;
    cullis_stage_counters *stages = &frame->counters.stages;
    double sum = 0;
    for (uint32_t i = 0; world->blocks.loaded_count && i < count; i++) {
        uint32_t id = frame->ids.items[i], ring = 0;
        if ((object_at(world, id)->flags & (OBJECT_CHUNK | OBJECT_LOOSE)) != OBJECT_CHUNK)
            continue;
        const cullis_box box = object_region_box(world, object_at(world, id));
        const lens *camera = frame->rig.eyes;
        /* By one test, since the walks differ a little at the frustum's edges. */
        if (!box_touches_frustum(&box, camera->eye, camera))
            continue;
        double distance = cullis_box_distance(&box, camera->eye, camera);
        while (ring + 1 < CULLIS_CHUNK_RINGS && distance >= SECTION_SIDE << ring)
            ring++;
        if (change > 0 || stages->culled_chunks[ring]) {
            stages->culled_chunks[ring] += (uint32_t)change;
            sum += change * distance;
        }
    }
    stages->culled_chunk_depth += (float)sum;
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
    count_chunks(frame, stages->in_frustum, 1);
    stages->in_cells = count_to(frame, &request, STAGE_VOLUMES);
    stages->in_range = cullis_apply_rules(&rules, frame->ids.items, stages->in_cells, NULL);
    stages->triangles_in_range = count_triangles(frame, stages->in_range, &rules);
}

void cullis_count_kept(cullis_frame *frame)
{
    cullis_stage_counters *stages = &frame->counters.stages;
    stages->triangles_kept = count_triangles(frame, frame->counters.kept, NULL);
    count_chunks(frame, frame->counters.kept, -1);
    uint32_t culled = 0;
    for (int ring = 0; ring < CULLIS_CHUNK_RINGS; ring++)
        culled += stages->culled_chunks[ring];
    stages->culled_chunk_depth = culled ? stages->culled_chunk_depth / (float)culled : 0;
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
