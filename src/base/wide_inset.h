/* wi_inset_bits for four-lane types that cannot shift each lane by its own count. It ends their headers. */
#ifndef CULLIS_BASE_WIDE_INSET_H
#define CULLIS_BASE_WIDE_INSET_H

/* Each byte looks up how many of its own bits are taken. */
ALWAYS_INLINE wi wi_inset_bits(wi a)
{
    static const uint8_t low_halves[16] = {0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12};
    static const uint8_t high_halves[16] = {2, 2, 2, 2, 6, 6, 6, 6, 10, 10, 10, 10, 14, 14, 14, 14};
    static const uint8_t without_low[16] = {0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80};
    static const uint8_t without_high[16] = {0xff, 0x7f, 0x3f, 0x1f, 0x0f, 0x07, 0x03, 0x01};
    wi counts = wi_min_halves(a, wi_set(0x00200020)), eight = wi_set(0x08080808);
    wi low = wi_sub_bytes(wi_look_up_bytes(counts, wi_load(low_halves)), wi_set(0x18100800));
    wi high = wi_sub_bytes(wi_look_up_bytes(counts, wi_load(high_halves)), wi_set(0x00081018));
    return wi_and(wi_look_up_bytes(wi_load(without_low), wi_min_bytes(low, eight)),
                  wi_look_up_bytes(wi_load(without_high), wi_min_bytes(high, eight)));
}

#endif
