#include "demo/culling.h"

#include "level/streaming.h"

/* The log hook has been told why. */
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        cullis_result result = (call);                                                                                 \
        if (result != CULLIS_OK)                                                                                       \
            return result;                                                                                             \
    } while (0)

cullis_result culling_create(culling *self, const level *world, const cullis_backend *backend, cullis_hooks hooks)
{
    *self = (culling){0};
    TRY(level_scene_create(world, hooks, &self->placed));
    const cullis_view_desc view = {.drawing = CULLIS_DRAWING_INDIRECT, .backend = backend};
    return cullis_view_create(self->placed.scene, &view, &self->view);
}

void culling_destroy(culling *self)
{
    cullis_view_destroy(self->view);
    level_scene_destroy(&self->placed);
}

cullis_result culling_cull(culling *self, const level *world, const cullis_view_settings *settings,
                           const cullis_camera *camera, cullis_frame **frame)
{
    TRY(stream_step(&self->placed, world, camera->origin)); /* loads and unloads regions */
    TRY(level_scene_update(&self->placed, world));          /* moves traffic and doors, and commits */
    TRY(cullis_view_configure(self->view, settings));       /* any of them may change in any frame */
    return cullis_view_cull(self->view, camera, frame);
}

/* The same loop serves every method. Cullis calls the drawer to bind each bucket, and issues the draws. */
cullis_result culling_draw(cullis_frame *frame, const cullis_drawer *drawer, const cullis_depth_image *depth)
{
    TRY(cullis_frame_prepare(frame, NULL));
    TRY(cullis_frame_draw(frame, CULLIS_EARLY, drawer)); /* what is believed visible */
    TRY(cullis_frame_test(frame, depth, NULL));          /* the rest, against that depth */
    TRY(cullis_frame_resolve(frame, NULL));
    TRY(cullis_frame_draw(frame, CULLIS_LATE, drawer)); /* what the test uncovered */
    return cullis_frame_draw(frame, CULLIS_BLENDED, drawer);
}

/* Drawing a phase has no side effects. That is all that freezing a view takes. */
cullis_result culling_draw_again(const cullis_frame *frame, const cullis_drawer *drawer)
{
    TRY(cullis_frame_draw(frame, CULLIS_EARLY, drawer));
    return cullis_frame_draw(frame, CULLIS_LATE, drawer);
}
