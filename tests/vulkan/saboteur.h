/* Stands between the backend and the device, and plays a device that is short of memory, lost, or unlike this one. */
#ifndef CULLIS_TESTS_VULKAN_SABOTEUR_H
#define CULLIS_TESTS_VULKAN_SABOTEUR_H

#include <cullis/vulkan.h>

/* Does no harm when zeroed. */
extern struct saboteur {
    const char *missing; /* a function that the device lacks */
    uint32_t fail_in;    /* if not 0, counts down the calls that can fail, and fails the one that takes it to 0 */
    const char *failing; /* all of them fail whose names have this in them */
    bool lost;           /* no result is copied or given */
    uint32_t full_types; /* a bit for each type of memory that has none left */

    uint32_t used_types; /* they are all served from one that the real device has */
    uint32_t most_draws; /* in one indirect call */
    VkAccessFlags reach; /* what barriers have made the last copy visible to */
} saboteur;

/* Zeroes it, and makes it the descriptor's loader. */
void saboteur_step_in(cullis_vulkan_desc *desc);

#endif
