/* A batch keeps its nearest objects by radix selection: digit by digit, from the top, this counts the keys that begin
 * as the last one to be kept does, and nearest_pick.comp finds that one's next digit. Counts do not depend on order. */
#include "hzb.glsl"
#include "layout.glsl"
#include "objects.glsl"
#include "rules.glsl"

const uint NO_SPAN = 0xffffffffu;

void main()
{
    uint digit = ARGUMENTS.x, index = thread_index(), key = frame.keys_at + 2u * index;
    if (index >= queue_length(HZB_OBJECT_QUEUE))
        return;
    uint id = work[frame.objects_at + index] & ~MARK;
    if (digit == 0u) {
        work[key] = distance_rank(id);
        bool competes = is_candidate(id) && (rule_on(id) & HZB_RULED_OUT) == 0u;
        work[key + 1u] = competes ? load_lod(objects[id].first_lod).span : NO_SPAN;
    }
    uint rank = work[key], span = work[key + 1u], limit = frame.limits_at + 4u * span;
    if (span == NO_SPAN)
        return;
    uint part = digit < 4u ? rank : id, shift = 24u - 8u * (digit & 3u);
    bool begins_alike = (digit < 4u || rank == work[limit]) && (part ^ work[limit + digit / 4u]) >> shift >> 8 == 0u;
    if (begins_alike)
        atomicAdd(work[frame.histograms_at + span * HZB_DIGIT_VALUES + (part >> shift & 255u)], 1u);
}
