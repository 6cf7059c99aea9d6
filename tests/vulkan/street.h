/* The scene of the Vulkan cases: a wall, crates behind it and beside it, and two panes of glass. */
#ifndef CULLIS_TESTS_VULKAN_STREET_H
#define CULLIS_TESTS_VULKAN_STREET_H

#include "conformance/vulkan_host.h"
#include "conformance/world.h"

enum { STREET_WALL, HIDDEN_CRATES = 8, OPEN_CRATES = 4, PANES = 2 }; /* the objects come in that order */
enum { STREET_IN_SIGHT = 1 + OPEN_CRATES + PANES };

/* Replaces the backend with one whose descriptor has been through `adjust`. */
void street_renew_backend(void (*adjust)(cullis_vulkan_desc *desc));

void street_start(cullis_view_settings settings);

/* Plays until results are in, and fails unless each picture is right and just what is in sight is drawn. */
void street_check(cullis_view_settings settings);

#endif
