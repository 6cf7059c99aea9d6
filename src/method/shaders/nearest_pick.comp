/* The other half of nearest_count.comp, for each bucket. Its limit is a distance's rank, an id, and how many of the
 * keys that begin like those there is still room for. If all fit, every digit comes out as the greatest. */
#include "hzb.glsl"

void main()
{
    uint digit = ARGUMENTS.x, span = thread_index(), limit = frame.limits_at + 4u * span;
    if (span >= frame.span_count)
        return;
    uint room = digit == 0u ? frame.capacity : work[limit + 2u], total = 0u, chosen = 0u, below = 0u;
    for (uint value = 0u; value < HZB_DIGIT_VALUES; value++) {
        uint count = frame.histograms_at + span * HZB_DIGIT_VALUES + value;
        if (total < room) {
            chosen = value;
            below = total;
        }
        total += work[count];
        work[count] = 0u;
    }
    uint part = limit + digit / 4u, shift = 24u - 8u * (digit & 3u);
    work[part] = (shift == 24u ? 0u : work[part]) | chosen << shift;
    work[limit + 2u] = room - below;
    if (digit == 0u) {
        atomicAdd(work[HZB_SOURCES], total);
        atomicAdd(work[HZB_DROPPED], total - min(total, room));
    }
}
