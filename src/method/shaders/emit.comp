/* Reads a phase's ids, draw commands and counts off its bitmap. A thread takes one word of items and one row. */
#include "hzb.glsl"
#include "layout.glsl"

layout(std430, binding = 2) restrict writeonly buffer Lists { uint lists[]; };

uint bits_before(uint bit)
{
    uint index = bit >> 5, lower = work[bitmap_at(PHASE) + index] & ((1u << (bit & 31u)) - 1u);
    return work[frame.block_sums_at + index / HZB_SCAN_BLOCK] + work[frame.sums_at + index] + uint(bitCount(lower));
}

uint rows_before(uint row)
{
    return bits_before(32u * frame.item_words + row);
}

void write_draw(uint slot, uvec4 first_four, uint first_instance)
{
    uint at = PHASE * frame.phase_words + frame.draws_at + 5u * slot;
    for (int i = 0; i < 4; i++)
        lists[at + uint(i)] = first_four[i];
    lists[at + 4u] = first_instance;
}

/* A bucket's draws are packed at the start of its rows, and the rest are emptied. */
void write_row(uint index)
{
    hzb_row row = load_row(index);
    uint earlier = rows_before(row.span_first_row), count = rows_before(row.span_end_row) - earlier;
    if (index == row.span_first_row)
        lists[PHASE * frame.phase_words + frame.counts_at + index] = count;
    if (index >= row.span_first_row + count)
        write_draw(index, uvec4(0u), 0u);
    if (has_bit(bitmap_at(PHASE) + frame.item_words, index)) {
        uint first = bits_before(row.first_item), instances = bits_before(row.first_item + row.place_count) - first;
        write_draw(row.span_first_row + rows_before(index) - earlier,
                   uvec4(row.index_count, instances, row.first_index, row.base_vertex), first);
        if (frame.counting != 0u)
            atomicAdd(work[HZB_DRAWN_TRIANGLES], row.index_count / 3u * instances);
    }
}

void main()
{
    uint index = thread_index(), start = PHASE * frame.phase_words;
    if (index == 0u)
        lists[start] = work[HZB_DRAWN + PHASE] = rows_before(0u);
    if (index < frame.row_count)
        write_row(index);
    uint bits = index < frame.item_words ? work[bitmap_at(PHASE) + index] : 0u;
    if (bits == 0u)
        return;
    for (uint at = start + frame.ids_at + bits_before(32u * index); bits != 0u; bits &= bits - 1u)
        lists[at++] = work[frame.owners_at + 32u * index + uint(findLSB(bits))];
}
