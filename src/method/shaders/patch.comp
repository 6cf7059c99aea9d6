/* Copies records from the frame's buffer to where they are kept. */
#include "hzb.glsl"

layout(std430, binding = 1) restrict readonly buffer Source { uvec4 source[]; };
layout(std430, binding = 2) restrict writeonly buffer Target { uvec4 target[]; };

void main()
{
    /* All in vectors. Without a record size, they are copied in order. */
    uint first = ARGUMENTS.x, count = ARGUMENTS.y, record_size = ARGUMENTS.z, stride = ARGUMENTS.w, i = thread_index();
    if (i >= count)
        return;
    uint part = i % max(record_size, 1u);
    target[record_size == 0u ? i : source[first + i - part].w * stride + part] = source[first + i];
}
