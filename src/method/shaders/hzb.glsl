/* What all shaders of the `hzb` method share. Each keeps the work buffer at binding 0. */
#include "platform.glsl"
#define uint32_t uint
#define float3 vec3
#define float4 vec4
#include "records.h"

layout(local_size_x = HZB_THREADS) in;

layout(std140, binding = UNIFORMS_BINDING) uniform Frame { hzb_frame frames[1]; };
#define frame frames[UNIFORMS_INDEX]
layout(std430, binding = 0) restrict buffer Work { uint work[]; };

#define PHASE constants[0].x
#define LATE (PHASE != 0u)
#define HAS_PYRAMID (constants[0].y != 0u)
/* constants[0].z is 0, for ROUNDED. */
#define ARGUMENTS constants[1] /* the shader's own */
#define STAMP frame.stamp

const uint MARK = 0x80000000u; /* on an entry of a queue */

uint thread_index()
{
    return (gl_WorkGroupID.y * HZB_GRID_WIDTH + gl_WorkGroupID.x) * HZB_THREADS + gl_LocalInvocationID.x;
}

uint queue_length(uint queues)
{
    return work[queues + 4u * PHASE + 3u];
}

/* Makes room for `count` entries, and grows the dispatch that will read them. Returns the first. */
uint enqueue(uint queues, uint count, uint threads_each)
{
    uint queue = queues + 4u * PHASE, first = atomicAdd(work[queue + 3u], count);
    uint groups = ((first + count) * threads_each + HZB_THREADS - 1u) / HZB_THREADS;
    if (groups > (first * threads_each + HZB_THREADS - 1u) / HZB_THREADS) {
        atomicMax(work[queue], min(groups, HZB_GRID_WIDTH));
        atomicMax(work[queue + 1u], (groups + HZB_GRID_WIDTH - 1u) / HZB_GRID_WIDTH);
    }
    return first;
}

bool has_bit(uint at, uint bit)
{
    return (work[at + (bit >> 5)] & 1u << (bit & 31u)) != 0u;
}

void set_bit(uint at, uint bit)
{
    atomicOr(work[at + (bit >> 5)], 1u << (bit & 31u));
}

uint bitmap_at(uint phase)
{
    return frame.bitmaps_at + phase * frame.bitmap_words;
}

/* Draws an item in this phase, unless it has been drawn already. */
void draw_item(uint row, uint item, uint object)
{
    if (LATE && has_bit(bitmap_at(0u), item))
        return;
    work[frame.owners_at + item] = object;
    set_bit(bitmap_at(PHASE), item);
    if (!has_bit(bitmap_at(PHASE) + frame.item_words, row))
        set_bit(bitmap_at(PHASE) + frame.item_words, row);
    uint bit = 1u << (object & 31u);
    if (frame.counting != 0u && (atomicOr(work[frame.counted_at + (object >> 5)], bit) & bit) == 0u)
        atomicAdd(work[HZB_DRAWN_OBJECTS], 1u);
}

struct Eye {
    vec3 nearest, rest; /* a float, and what that left over */
};

vec3 load_vector(uint at)
{
    return uintBitsToFloat(uvec3(work[at], work[at + 1u], work[at + 2u]));
}

/* The CPU has taken each region's origin off the eye in doubles, so a far region is as exact as a near one. */
Eye eye_for(uint flags)
{
    uint region = flags >> HZB_REGION_SHIFT, at = frame.eyes_at + HZB_EYE_WORDS * (region - 1u);
    if (region == 0u)
        return Eye(frame.eye, frame.eye_rest);
    return Eye(load_vector(at), load_vector(at + 3u));
}

/* The same sums as the CPU's `frustum` method, so that both have the same candidates for a batch. */
bool in_frustum(vec3 region_low, vec3 region_high, Eye eye)
{
    EXACT vec3 low = ROUNDED(region_low - eye.nearest), high = ROUNDED(region_high - eye.nearest);
    EXACT vec3 centre = (low + high) * 0.5 - eye.rest, half_size = (high - low) * 0.5;
    EXACT vec3 extent = abs(centre) + half_size;
    half_size = max(max(extent.x, extent.y), extent.z) * (1.0 / 1048576.0) + half_size;
    bool inside = true;
    for (int i = 0; i < 6; i++) {
        EXACT vec3 along = frame.planes[i].xyz * centre, reach = abs(frame.planes[i].xyz) * half_size;
        EXACT float most = (along.x + along.y + along.z + frame.planes[i].w) + (reach.x + reach.y + reach.z);
        inside = inside && most >= 0.0;
    }
    return inside;
}
