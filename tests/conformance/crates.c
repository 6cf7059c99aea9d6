#include "crates.h"

const cullis_box crate = {{-0.2f, -0.2f, -0.2f}, {0.2f, 0.2f, 0.2f}};

void add_crates(uint32_t count, uint32_t cluster_size)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    studio_add_box_mesh(crate, cluster_size);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % CRATES, row = i / CRATES;
        float x = 0.8f * (float)column - (column < CRATES / 2 ? 17.0f : 14.0f);
        studio_add(CRATE_MESH, translation(x, (float)row - 6, -20));
    }
}

void assert_phases(uint32_t early, uint32_t late)
{
    assert_int_equal(studio_pieces_in(CULLIS_EARLY), early);
    assert_int_equal(studio_pieces_in(CULLIS_LATE), late);
}

void play_both_phases(void)
{
    add_crates(CRATES, 0);
    studio_play(1);
    assert_phases(1, CRATES / 2); /* only the wall is large enough to be drawn on a guess */
    studio_play(1);
    assert_phases(1 + CRATES / 2, 0);
    studio_change(CRATES_WALL, WALL_MESH, translation(20, 0, -10), (cullis_object_desc){0});
    studio_play(1);
    assert_phases(1 + CRATES / 2, CRATES / 2);
    studio_play(1);
    assert_phases(1 + CRATES / 2, 0);
}
