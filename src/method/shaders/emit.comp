/* Reads a phase's ids, draw commands and counts off its bitmap. A thread takes one word of items and one row. */
#include "hzb.glsl"
#include "layout.glsl"

layout(std430, binding = 2) restrict writeonly buffer Lists { uint lists[]; };

/* For a backend whose draws cannot say where their ids start: each draw stays at its row, and its ids start at that
 * row's first item. */
#define IN_PLACE (ARGUMENTS.x != 0u)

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

/* A bucket's draws are packed at the start of its rows, and the rest are emptied. Returns where this row's goes. */
uint pack_draws(uint index, hzb_row row)
{
    uint earlier = rows_before(row.span_first_row), count = rows_before(row.span_end_row) - earlier;
    if (index == row.span_first_row)
        lists[PHASE * frame.phase_words + frame.counts_at + index] = count;
    if (index >= row.span_first_row + count)
        write_draw(index, uvec4(0u), 0u);
    return row.span_first_row + rows_before(index) - earlier;
}

void write_row(uint index)
{
    hzb_row row = load_row(index);
    uint slot = IN_PLACE ? index : pack_draws(index, row);
    if (has_bit(bitmap_at(PHASE) + frame.item_words, index)) {
        uint first = bits_before(row.first_item), instances = bits_before(row.first_item + row.place_count) - first;
        write_draw(slot, uvec4(row.index_count, instances, row.first_index, row.base_vertex), IN_PLACE ? 0u : first);
        if (frame.counting != 0u)
            atomicAdd(work[HZB_DRAWN_TRIANGLES], row.index_count / 3u * instances);
    } else if (IN_PLACE) {
        write_draw(index, uvec4(0u), 0u);
    }
}

hzb_row row_of_item(uint item)
{
    uint low = 0u, high = frame.row_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (load_row(middle).first_item <= item)
            low = middle;
        else
            high = middle;
    }
    return load_row(low);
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
    uint gaps = 0u, row_end = 0u;
    for (uint at = start + frame.ids_at + bits_before(32u * index); bits != 0u; bits &= bits - 1u) {
        uint item = 32u * index + uint(findLSB(bits));
        if (IN_PLACE && item >= row_end) {
            hzb_row row = row_of_item(item);
            gaps = row.first_item - bits_before(row.first_item);
            row_end = row.first_item + row.place_count;
        }
        lists[gaps + at++] = work[frame.owners_at + item];
    }
}
