/* Decides which objects a phase draws: frustum, rules, batch capacity, then history (early) or the pyramid (late). */
#include "hzb.glsl"
#include "layout.glsl"
#include "objects.glsl"
#include "occlusion.glsl"
#include "rules.glsl"

const uint UNKNOWN = 2u;

/* By the area that the box turns to the eye, over the square of its distance. */
bool looks_large(mat4x3 transform, vec3 low, vec3 high)
{
    vec3 size = high - low, centre = transform * vec4(0.5 * (low + high), 1.0);
    vec3 u = transform[0] * size.x, v = transform[1] * size.y, w = transform[2] * size.z;
    vec3 sight = frame.orthographic != 0u ? frame.rays : centre;
    float area = abs(dot(cross(u, v), sight)) + abs(dot(cross(v, w), sight)) + abs(dot(cross(w, u), sight));
    return area >= frame.large_area * dot(sight, sight) * length(sight);
}

uint state_in(uint history, uint stamp)
{
    return (history & ~1u) == stamp << 1 ? history & 1u : UNKNOWN;
}

void main()
{
    uint index = thread_index();
    if (index >= queue_length(HZB_OBJECT_QUEUE))
        return;
    uint id = work[frame.objects_at + index];
    if ((id & MARK) != 0u || !is_candidate(id))
        return;
    uint earlier = last_ruling(id), ruling = rule_on(id);
    if (ruling != earlier)
        work[frame.rulings_at + id] = ruling;
    if ((ruling & HZB_RULED_OUT) != 0u)
        return;
    hzb_lod lod = load_lod(objects[id].first_lod + ruling);
    mat4x3 transform = transform_from_eye(id);
    vec3 low = objects[id].low, high = objects[id].high;
    bool loose = has_flag(id, HZB_LOOSE);
    if (!(loose || box_in_frustum(transform, low, high)) || !fits_in_batch(id, lod.span))
        return;

    uint last = state_in(work[HZB_HISTORY + id], STAMP - 1u);
    if (LATE) {
        bool hidden = !loose && is_hidden(transform, low, high, has_flag(id, HZB_ONLY_TRIANGLES));
        work[HZB_HISTORY + id] = STAMP << 1 | (hidden ? HZB_HIDDEN : HZB_VISIBLE);
        if (hidden)
            return;
    } else if (!loose && last != HZB_VISIBLE && !(last == UNKNOWN && looks_large(transform, low, high))) {
        /* Of what the last frame did not test, only likely occluders are drawn early. Drawing none would leave a cut
         * with nothing to test against, and drawing all would be no better. */
        return;
    }

    if (lod.cluster_count == 0u) {
        draw_item(lod.first_row, load_row(lod.first_row).first_item + objects[id].place, id);
        return;
    }
    uint count = (lod.cluster_count + HZB_TASK_CLUSTERS - 1u) / HZB_TASK_CLUSTERS;
    uint at = frame.tasks_at + 2u * enqueue(HZB_TASK_QUEUE, count, HZB_TASK_CLUSTERS);
    for (uint i = 0u; i < count; i++) {
        work[at++] = id | (last == UNKNOWN || ruling != earlier ? MARK : 0u);
        work[at++] = i * HZB_TASK_CLUSTERS;
    }
}
