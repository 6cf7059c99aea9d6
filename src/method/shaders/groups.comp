/* Tests groups, and queues the members of those that pass. */
#include "hzb.glsl"
#include "occlusion.glsl"

layout(std430, binding = 1) restrict readonly buffer Groups { hzb_group groups[]; };
layout(std430, binding = 2) restrict readonly buffer Upload { uint upload[]; };

/* Also takes over the CPU's ruling, so that the host and the GPU agree on each LOD. */
bool kept_by_cpu(uint id)
{
    if (frame.mask_at == 0u)
        return true;
    uint at = id * frame.mask_bits, bits = upload[frame.mask_at + (at >> 5)] >> (at & 31u);
    if ((bits & 1u) != 0u && frame.ruling != 0u)
        work[frame.rulings_at + id] = (bits & ((1u << frame.mask_bits) - 1u)) >> 1;
    return (bits & 1u) != 0u;
}

void main()
{
    uint index = thread_index();
    if (index >= frame.group_count)
        return;
    uint flags = groups[index].flags, history = frame.group_history_at + index;
    uint count = (flags & ((1u << HZB_REGION_SHIFT) - 1u)) >> HZB_COUNT_SHIFT;
    bool loose = (flags & HZB_LOOSE) != 0u;
    Eye eye = eye_for(flags);
    if (count == 0u || !(loose || in_frustum(groups[index].low, groups[index].high, eye)))
        return;

    /* A report tells hidden from off the screen for each object, so then each is tested. */
    EXACT vec3 low = ROUNDED(groups[index].low - eye.nearest), high = ROUNDED(groups[index].high - eye.nearest);
    mat4x3 to_eye = mat4x3(mat3(1.0));
    to_eye[3] = -eye.rest;
    if (!loose && frame.reporting == 0u && is_hidden(to_eye, low, high, false)) {
        work[history] = STAMP;
        return;
    }
    /* Members of a hidden group have no early draw, but they do compete for a limited batch. */
    bool was_hidden = !LATE && !loose && work[history] == STAMP - 1u;
    if (was_hidden && frame.capacity == 0u)
        return;

    uint kept = 0u;
    for (uint i = 0u; i < count; i++)
        kept |= kept_by_cpu(groups[index].members[i]) ? 1u << i : 0u;
    uint at = frame.objects_at + enqueue(HZB_OBJECT_QUEUE, uint(bitCount(kept)), 1u);
    for (; kept != 0u; kept &= kept - 1u)
        work[at++] = groups[index].members[findLSB(kept)] | (was_hidden ? MARK : 0u);
}
