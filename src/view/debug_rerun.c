#include "view/debug_rerun.h"

bool cullis_rerun_software(const cullis_frame *frame, const occluder_watcher *watcher, cpu_finder *finder)
{
    const software_method *own = &frame->view->finder.software;
    find_request request = cullis_frame_request(frame);
    const cullis_hooks *hooks = request.hooks;
    request.jobs = &(const job_runner){0}; /* so that the watcher hears of each cluster once, on this thread */
    ARRAY(uint32_t) ids = {0};
    if (!cullis_finder_reserve(finder, request.world, hooks) ||
        !RESERVE_RAW(hooks, ids, request.world->object_count + ID_SLACK, 0))
        return false;

    find_result found;
    finder->software.watcher = watcher;
    finder->software.passing.items = own->passing.items;
    finder->software.passing_count = own->passed_count;
    bool whole = cullis_find(finder, &request, STAGE_OCCLUSION, ids.items, &found);
    finder->software.passing.items = NULL;
    RELEASE(hooks, ids);
    return whole;
}
