/* The demo's command line. */
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include "level/built_in.h"

enum { MAX_CLICKS = 16 };

typedef struct demo_options {
    level_options scene;
    cullis_view_settings settings;
    const char *cameras, *keys, *picture;
    uint32_t width, height, start, frames;
    uint32_t clicks[MAX_CLICKS][2], click_count;
    bool clusters, off_screen, help;
} demo_options;

extern const char DEMO_USAGE[];

bool options_parse(int count, char **arguments, demo_options *options, problem *why);

#endif
