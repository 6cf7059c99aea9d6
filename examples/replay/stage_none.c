/* Takes the place of stage_gl.c in a build without GL, where there is never a stage. */
#include "replay/stage.h"

replay_stage *stage_create(const replay_options *options, const level *world, const level_scene *placed, meter *counts,
                           problem *why)
{
    (void)options, (void)world, (void)placed, (void)counts;
    problem_describe(why, "queries, --api and --verify need GL, and this program was built without EGL or glad");
    return NULL;
}

void stage_destroy(replay_stage *stage)
{
    (void)stage;
}

const cullis_backend *stage_backend(const replay_stage *stage)
{
    (void)stage;
    return NULL;
}

cullis_result stage_draw(replay_stage *stage, cullis_frame *frame, const cullis_camera *camera, double *cull_ms,
                         uint64_t *cpu_waits)
{
    (void)stage, (void)frame, (void)camera, (void)cull_ms, (void)cpu_waits;
    return CULLIS_ERROR_UNSUPPORTED;
}

cullis_result stage_inspect(replay_stage *stage, const cullis_frame *frame, const cullis_camera *camera,
                            cullis_objects *drawn, frame_figures *figures)
{
    (void)stage, (void)frame, (void)camera, (void)drawn, (void)figures;
    return CULLIS_ERROR_UNSUPPORTED;
}
