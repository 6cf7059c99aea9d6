/* The stages that run on the CPU, in order: cells and portals, frustum, distance, occlusion and LOD. */
#ifndef CULLIS_METHOD_FINDER_H
#define CULLIS_METHOD_FINDER_H

#include "method/chunks.h"
#include "method/portals.h"
#include "method/software.h"

/* A camera, with those that it points to. */
typedef struct camera_rig {
    lens eyes[2], viewers[2];
    uint32_t eye_count;
    uint32_t viewer_count; /* of a shadow */
} camera_rig;

cullis_result cullis_rig_init(camera_rig *rig, const cullis_camera *camera, const double *origin,
                              const cullis_hooks *hooks);

/* Whose distances and sizes count. */
static inline const lens *rig_viewer(const camera_rig *rig)
{
    return rig->viewer_count ? rig->viewers : rig->eyes;
}

/* Empty when zeroed. */
typedef struct cpu_finder {
    software_method software;
    portal_walk portals;
    block_sight blocks;
    chunk_set chunks;
    leaf_list walked;
    leaf_set found;
} cpu_finder;

/* How far down the stages to go. */
typedef enum last_stage { STAGE_FRUSTUM, STAGE_VOLUMES, STAGE_RULES, STAGE_OCCLUSION } last_stage;

typedef struct find_request {
    const scene_world *world;
    const camera_rig *rig;
    const cullis_view_settings *settings;
    const uint8_t *last_rulings;
    commit_range recent; /* the commits whose doors have not been reported yet */
    cullis_isa isa;
    const job_runner *jobs;
    const cullis_hooks *hooks;
} find_request;

typedef struct find_result {
    uint32_t count; /* of ids */
    uint32_t cells;
    bool door_changed;
    software_result software;
    float portals_ms;
} find_result;

static inline view_rules request_rules(const find_request *request)
{
    return (view_rules){request->world, rig_viewer(request->rig), request->settings, request->last_rulings};
}

/* Whether cells, a window or the reach of a shadow can drop an object. */
bool cullis_narrows(const find_request *request);

bool cullis_finder_reserve(cpu_finder *finder, const scene_world *world, const cullis_hooks *hooks);

/* The sieve lasts until the finder is next used. A null `rules` leaves them out. */
sieve cullis_make_sieve(cpu_finder *finder, const find_request *request, uint32_t eye, const view_rules *rules);

/* Lists what any eye may see, loose objects too. The rules have only been applied to whole nodes, so
 * cullis_apply_rules must follow. False if memory ran out, which only the last stage can cause. */
bool cullis_find(cpu_finder *finder, const find_request *request, last_stage last, uint32_t *ids, find_result *result);

/* Whether cullis_find would list so many short of occlusion. It takes time only for those. */
bool cullis_has_candidates(cpu_finder *finder, const find_request *request, uint32_t count);

/* Whether the stages before occlusion let a chunk through, for one eye. */
bool cullis_may_see_chunk(cpu_finder *finder, const find_request *request, uint32_t eye, uint32_t object);

void cullis_finder_release(cpu_finder *finder, const cullis_hooks *hooks);

#endif
