/* The command line of cullis-replay. */
#ifndef REPLAY_OPTIONS_H
#define REPLAY_OPTIONS_H

#include <cullis/view.h>

#include "common/problem.h"
#include "level/built_in.h"

typedef struct replay_options {
    level_options scene;
    const char *cameras, *out;
    uint32_t width, height;
    cullis_view_settings settings;
    cullis_isa isa;
    uint32_t threads, passes, frames;
    uint32_t latency; /* of queries, in frames */
    float far_plane;  /* 0 for the path's own */
    bool clusters, draw, verify, help;
} replay_options;

extern const char REPLAY_USAGE[];

bool options_parse(int count, char **arguments, replay_options *options, problem *why);

#endif
