/* Empties the counters, the queues and one more stretch of the work buffer. */
#include "hzb.glsl"

void main()
{
    uint first = ARGUMENTS.x, count = ARGUMENTS.y, i = thread_index();
    if (i < HZB_HISTORY)
        work[i] = i >= HZB_OBJECT_QUEUE && (i & 3u) == 2u ? 1u : 0u;
    if (i < count)
        work[first + i] = 0u;
}
