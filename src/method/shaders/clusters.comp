/* Decides which clusters of the objects that passed a phase draws: frustum, cone, then history or the pyramid. */
#include "hzb.glsl"
#include "layout.glsl"
#include "objects.glsl"
#include "occlusion.glsl"
#include "rules.glsl"

/* The rasteriser snaps vertices, which can turn round a triangle that is seen almost edge on. */
const float CONE_MARGIN = 0.02;

/* Which side of a plane the eye is on is the same in every space. So the eye goes to the mesh's, where the cone is
 * right however the object is mirrored, scaled or sheared. */
bool faces_away(mat4x3 transform, hzb_row row)
{
    vec3 u = transform[0], v = transform[1], w = transform[2];
    float volume = dot(u, cross(v, w));
    if (frame.cones == 0u || !(abs(volume) > 1e-3 * length(u) * length(v) * length(w)))
        return false;
    mat3 inverse_rows = mat3(cross(v, w), cross(w, u), cross(u, v)) / volume;
    vec3 sight = frame.orthographic != 0u ? frame.rays * inverse_rows : row.cone_apex + transform[3] * inverse_rows;
    return dot(sight, row.cone_axis) > (row.cone_cutoff + CONE_MARGIN) * length(sight);
}

void main()
{
    uint index = thread_index(), task = frame.tasks_at + 2u * (index / HZB_TASK_CLUSTERS);
    if (index / HZB_TASK_CLUSTERS >= queue_length(HZB_TASK_QUEUE))
        return;
    uint id = work[task] & ~MARK, cluster = work[task + 1u] + index % HZB_TASK_CLUSTERS;
    hzb_lod lod = load_lod(objects[id].first_lod + last_ruling(id));
    if (cluster >= lod.cluster_count)
        return;
    hzb_row row = load_row(lod.first_row + cluster);
    uint item = row.first_item + objects[id].place;
    bool has_history = frame.last_seen_at != 0u && (work[task] & MARK) == 0u;
    if (!LATE && has_history && !has_bit(frame.last_seen_at, item))
        return;

    mat4x3 transform = transform_from_eye(id);
    if (faces_away(transform, row) || !box_in_frustum(transform, row.low, row.high) ||
        is_hidden(transform, row.low, row.high, true))
        return;
    if (LATE)
        set_bit(frame.seen_at, item);
    draw_item(lod.first_row + cluster, item, id);
}
