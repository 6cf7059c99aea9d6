/* For each word of a phase's bitmap, counts the bits before it in its block. A second run, of one work group, does
 * the same for the blocks. */
#include "hzb.glsl"

const uint EACH = HZB_SCAN_BLOCK / HZB_THREADS;

shared uint totals[HZB_THREADS];

void main()
{
    bool of_blocks = ARGUMENTS.x != 0u;
    uint count = of_blocks ? (frame.bitmap_words + HZB_SCAN_BLOCK - 1u) / HZB_SCAN_BLOCK : frame.bitmap_words;
    uint from = of_blocks ? frame.block_sums_at : bitmap_at(PHASE), to = of_blocks ? from : frame.sums_at;
    uint lane = gl_LocalInvocationID.x, first = thread_index() * EACH, end = min(first + EACH, count), sum = 0u;
    for (uint i = first; i < end; i++)
        sum += of_blocks ? work[from + i] : uint(bitCount(work[from + i]));
    totals[lane] = sum;
    memoryBarrierShared();
    barrier();

    uint before = 0u;
    for (uint i = 0u; i < lane; i++)
        before += totals[i];
    if (!of_blocks && lane == HZB_THREADS - 1u)
        work[frame.block_sums_at + first / HZB_SCAN_BLOCK] = before + sum;
    for (uint i = first; i < end; i++) {
        uint value = work[from + i];
        work[to + i] = before;
        before += of_blocks ? value : uint(bitCount(value));
    }
}
