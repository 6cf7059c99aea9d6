/* Empties the counters, the queues and one more stretch of the work buffer, and brings in the regions' eyes. */
#include "hzb.glsl"

layout(std430, binding = 1) restrict readonly buffer Upload { uint upload[]; };

void main()
{
    uint first = ARGUMENTS.x, count = ARGUMENTS.y, eyes_from = ARGUMENTS.z, eye_words = ARGUMENTS.w, i = thread_index();
    if (i < HZB_FINDINGS)
        work[i] = i >= HZB_OBJECT_QUEUE && (i & 3u) == 2u ? 1u : 0u;
    if (i < count)
        work[first + i] = 0u;
    if (i < eye_words)
        work[frame.eyes_at + i] = upload[eyes_from + i];
}
