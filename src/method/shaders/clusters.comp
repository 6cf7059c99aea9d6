/* Decides which clusters of the objects that passed a phase draws: frustum, cone, then history or the pyramid. */
#include "hzb.glsl"
#include "layout.glsl"
#include "objects.glsl"
#include "occlusion.glsl"
#include "rules.glsl"

/* The rasteriser snaps vertices, which can turn round a triangle that is seen almost edge on. */
const float CONE_MARGIN = 0.02;

/* Rounding in the host's vertex shader can turn round any triangle that is as narrow as the error, whatever its angle.
 * That is left to pass only while it is finer than the rasteriser's grid, in pixels. */
const float FINEST_GRID = 1.0 / 256.0;

bool rounding_may_show(mat4x3 transform, hzb_row row)
{
    mat3 axes = mat3(transform[0], transform[1], transform[2]);
    vec3 middle = 0.5 * (row.low + row.high), half_size = row.high - middle;
    vec3 extent = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (abs(middle) + half_size);
    float error = max(max(extent.x, extent.y), extent.z) / 8388608.0 + frame.rounding;
    float nearest = dot(frame.forward, transform * vec4(middle, 1.0)) - dot(abs(frame.forward * axes), half_size);
    return error * frame.focal > FINEST_GRID * (frame.orthographic != 0u ? 1.0 : nearest);
}

/* Which side of a plane the eye is on is the same in every space. So the eye goes to the mesh's, where the cone is
 * right however the object is mirrored, scaled or sheared. */
bool faces_away(mat4x3 transform, hzb_row row)
{
    vec3 u = transform[0], v = transform[1], w = transform[2];
    float volume = dot(u, cross(v, w));
    if (frame.cones == 0u || !(abs(volume) > 1e-3 * length(u) * length(v) * length(w)) ||
        rounding_may_show(transform, row))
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
