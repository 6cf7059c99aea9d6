/* The CPU has sorted the blended objects, and written a draw command for each. This cancels those that are hidden. */
#include "hzb.glsl"
#include "objects.glsl"
#include "occlusion.glsl"

layout(std430, binding = 1) restrict buffer Upload { uint upload[]; };

void main()
{
    uint index = thread_index();
    if (index >= frame.blended_count)
        return;
    uint id = upload[frame.blended_ids_at + index];
    mat4x3 transform = transform_from_eye(id);
    bool hidden = !has_flag(id, HZB_LOOSE) &&
                  is_hidden(transform, objects[id].low, objects[id].high, has_flag(id, HZB_ONLY_TRIANGLES));
    uint draw = frame.blended_draws_at + 5u * index;
    if (hidden) {
        upload[draw + 1u] = 0u;
    } else if (frame.counting != 0u) {
        atomicAdd(work[HZB_DRAWN_OBJECTS], 1u);
        atomicAdd(work[HZB_DRAWN_TRIANGLES], upload[draw] / 3u);
    }
    /* A box that is off the screen also tests as hidden. */
    if (box_in_frustum(transform, objects[id].low, objects[id].high))
        work[HZB_HISTORY + id] = STAMP << 1 | (hidden ? HZB_HIDDEN : HZB_VISIBLE);
}
