#include "method/finder.h"

#include "base/clock.h"
#include "method/shadow.h"

static cullis_result init_eyes(lens eyes[2], uint32_t *count, const cullis_camera *camera, const double *origin,
                               const cullis_hooks *hooks)
{
    cullis_result result = cullis_lens_init(&eyes[0], camera, origin, hooks);
    if (result != CULLIS_OK)
        return result;
    const cullis_camera *other = camera->other_eye;
    *count = other ? 2 : 1;
    if (other && (other->other_eye || other->shadow_for))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "camera.other_eye must not point to more cameras");
    return other ? cullis_lens_init(&eyes[1], other, origin, hooks) : CULLIS_OK;
}

cullis_result cullis_rig_init(camera_rig *rig, const cullis_camera *camera, const double *origin,
                              const cullis_hooks *hooks)
{
    cullis_result result = init_eyes(rig->eyes, &rig->eye_count, camera, origin, hooks);
    rig->viewer_count = 0;
    if (result != CULLIS_OK || !camera->shadow_for)
        return result;
    if (camera->shadow_for->shadow_for || rig->eyes[0].has_window)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "camera.shadow_for: a light has no window and gets no shadow");
    return init_eyes(rig->viewers, &rig->viewer_count, camera->shadow_for, origin, hooks);
}

static bool uses_cells(const find_request *request)
{
    return !request->settings->ignore_cells && request->world->cells.cell_count;
}

bool cullis_narrows(const find_request *request)
{
    return uses_cells(request) || request->world->blocks.loaded_count || request->rig->viewer_count ||
           request->rig->eyes[0].has_window;
}

bool cullis_finder_reserve(cpu_finder *finder, const scene_world *world, const cullis_hooks *hooks)
{
    return cullis_portals_reserve(&finder->portals, world, hooks) && leaf_list_reserve(&finder->walked, world, hooks) &&
           leaf_set_reserve(&finder->found, world, hooks) && cullis_sight_reserve(&finder->blocks, world, hooks) &&
           cullis_chunks_reserve(&finder->chunks, world, hooks);
}

sieve cullis_make_sieve(cpu_finder *finder, const find_request *request, uint32_t eye, const view_rules *rules)
{
    const camera_rig *rig = request->rig;
    portal_walk *portals = &finder->portals;
    sieve filter = {.world = request->world,
                    .camera = &rig->eyes[eye],
                    .rules = rules_apply(request->world, request->settings) ? rules : NULL};
    bool narrowed = cullis_walk_portals(portals, request->world, !rig->viewer_count && uses_cells(request),
                                        filter.camera, request->recent);
    for (uint32_t i = 0; !narrowed && i < rig->viewer_count; i++)
        cullis_shadow_volume(&portals->volumes.items[portals->volume_count++], filter.camera, &rig->viewers[i]);
    filter.volumes = narrowed || rig->viewer_count ? portals->volumes.items : NULL;
    filter.volume_count = portals->volume_count;
    filter.in_open_air = portals->in_open_air;
    return filter;
}

/* Small occluders pay only where there is much left to hide. So the effort falls with the share of the frustum's
 * objects that portals let through; by its square, because the estimate of that share comes out high. */
static float effort_through_portals(const sieve *filter, const method_kernels *kernels, float effort)
{
    enum { FEW_OBJECTS = 16, MANY_OBJECTS = 8192, MOST_NARROWING = 8 };
    const sieve unnarrowed = {.world = filter->world, .camera = filter->camera, .rules = filter->rules};
    uint32_t left = FEW_OBJECTS + kernels->estimate_frustum(filter, MANY_OBJECTS), most = MOST_NARROWING * left;
    if (left >= MANY_OBJECTS)
        return effort;
    uint32_t all = FEW_OBJECTS + kernels->estimate_frustum(&unnarrowed, most);
    float share = (float)left / (float)MIN(all, most);
    return effort * share * share;
}

static uint32_t walk_chunks(const find_request *request, sieve filter, uint32_t enough, leaf_list *found)
{
    filter.zone = CHUNK_ZONE;
    return method_kernels_for(request->isa)->walk_frustum(&filter, enough, found);
}

/* Fills in the finder's `blocks`. If the grid cannot tell, it adds the chunks that the sieve lets through instead, and
 * returns false. */
static bool sight_blocks(cpu_finder *finder, const find_request *request, const sieve *filter, last_stage last)
{
    if (!request->world->blocks.loaded_count)
        return false;
    if (last > STAGE_FRUSTUM && !request->settings->ignore_cells &&
        cullis_propagate(&finder->blocks, filter, last == STAGE_OCCLUSION))
        return true;
    walk_chunks(request, *filter, UINT32_MAX, &finder->walked);
    cullis_chunks_add_leaves(&finder->chunks, request->world, &finder->walked, filter->camera);
    return false;
}

bool cullis_find(cpu_finder *finder, const find_request *request, last_stage last, uint32_t *ids, find_result *result)
{
    const scene_world *world = request->world;
    const method_kernels *kernels = method_kernels_for(request->isa);
    const view_rules rules = request_rules(request);
    bool occluding = last == STAGE_OCCLUSION, uniting = occluding || request->rig->eye_count > 1, whole = true;
    *result = (find_result){0};
    finder->walked.count = 0;
    for (uint32_t eye = 0; whole && world->nodes.count && eye < request->rig->eye_count; eye++) {
        stopwatch watch = start_stopwatch(request->settings->statistics);
        sieve filter = {.world = world, .camera = &request->rig->eyes[eye]};
        if (last > STAGE_FRUSTUM) {
            filter = cullis_make_sieve(finder, request, eye, last >= STAGE_RULES ? &rules : NULL);
            result->cells = MAX(result->cells, finder->portals.reached_count);
            result->door_changed |= finder->portals.reached_count
                                        ? finder->portals.door_changed
                                        : cullis_door_changed_in_view(&world->cells, filter.camera, request->recent);
        }
        block_sight *blocks = sight_blocks(finder, request, &filter, last) ? &finder->blocks : NULL;
        result->portals_ms += lap(&watch);
        if (occluding) {
            float effort = request->settings->effort;
            if (finder->portals.reached_count && !finder->portals.in_open_air && has_tree(world, TOP_ZONE))
                effort = effort_through_portals(&filter, kernels, effort);
            result->portals_ms += lap(&watch);
            const software_request asked = {&filter,        effort,        request->isa, request->jobs,
                                            request->hooks, watch.running, blocks};
            whole = cullis_software_cull(&finder->software, &asked, &finder->found, &result->software);
        } else {
            kernels->walk_frustum(&filter, UINT32_MAX, &finder->walked);
            if (uniting)
                leaf_set_add(&finder->found, &finder->walked);
            result->software.objects_ms += lap(&watch);
        }
        if (blocks)
            cullis_chunks_add_sighted(&finder->chunks, world, blocks);
    }
    const leaf_list leaves = uniting ? leaf_set_take(&finder->found) : finder->walked;
    result->count = cullis_chunks_take(&finder->chunks, finder->blocks.scratch.items, ids);
    result->count += kernels->list_objects(world, &leaves, ids + result->count);
    for (uint32_t i = 0; i < world->loose_count; i++)
        ids[result->count++] = world->loose.items[i];
    return whole;
}

bool cullis_has_candidates(cpu_finder *finder, const find_request *request, uint32_t count)
{
    const view_rules rules = request_rules(request);
    const sieve filter = cullis_make_sieve(finder, request, 0, &rules);
    count -= MIN(count, request->world->loose_count);
    count -= MIN(count, walk_chunks(request, filter, count, NULL));
    return method_kernels_for(request->isa)->walk_frustum(&filter, count, NULL) >= count;
}

bool cullis_may_see_chunk(cpu_finder *finder, const find_request *request, uint32_t eye, uint32_t object)
{
    const view_rules rules = request_rules(request);
    const sieve filter = cullis_make_sieve(finder, request, eye, &rules);
    if (sight_blocks(finder, request, &filter, STAGE_RULES))
        cullis_chunks_add_sighted(&finder->chunks, request->world, &finder->blocks);
    bool seen = bitset_get(finder->chunks.members.items, object);
    cullis_chunks_take(&finder->chunks, finder->blocks.scratch.items, finder->blocks.shown.numbers.items);
    return seen;
}

void cullis_finder_release(cpu_finder *finder, const cullis_hooks *hooks)
{
    cullis_software_release(&finder->software, hooks);
    cullis_portals_release(&finder->portals, hooks);
    cullis_sight_release(&finder->blocks, hooks);
    cullis_chunks_release(&finder->chunks, hooks);
    RELEASE(hooks, finder->walked.nodes);
    leaf_set_release(&finder->found, hooks);
}
