#include "street.h"

/* The target goes with the backend. */
void street_renew_backend(void (*adjust)(cullis_vulkan_desc *desc))
{
    vulkan_host.adjust = adjust;
    studio_renew_backend();
    studio.target.depth = host_use_target(WIDTH, HEIGHT, studio.target.samples, studio.target.sample_positions);
}

void street_start(cullis_view_settings settings)
{
    world_start(settings, studio.drawing);
    world_add(PANEL, (float[]){0, 0, -10, 4, 2, 1}, 0);
    for (int i = 0; i < HIDDEN_CRATES; i++)
        world_add(BOX, (float[]){1.5f * (float)i - 5.25f, 0, -20, 0.5f, 0.5f, 0.5f}, (uint32_t)i % 2);
    for (int i = 0; i < OPEN_CRATES; i++)
        world_add(BOX, (float[]){3 * (float)i - 4.5f, 7, -20, 1, 1, 1}, (uint32_t)i % 2);
    for (int i = 0; i < PANES; i++)
        studio_add_as(PANEL, placed_at((float[]){4 * (float)i - 2, -3, -9, 1, 0.5f, 1}),
                      (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
}

void street_check(cullis_view_settings settings)
{
    street_start(settings);
    world_settle();
    assert_int_equal(world_drawn_count(), STREET_IN_SIGHT);
}
