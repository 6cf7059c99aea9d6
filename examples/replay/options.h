/* The command line of cullis-replay. */
#ifndef REPLAY_OPTIONS_H
#define REPLAY_OPTIONS_H

#include <cullis/view.h>

#include "common/problem.h"
#include "level/built_in.h"

typedef enum replay_api { REPLAY_GL, REPLAY_GLES, REPLAY_VULKAN, REPLAY_API_COUNT } replay_api;

typedef struct replay_options {
    level_options scene;
    const char *cameras, *out;
    const char *pictures; /* the start of their names */
    uint32_t width, height;
    cullis_view_settings settings;
    replay_api api;
    cullis_isa isa;
    uint32_t threads, passes, frames;
    uint32_t latency;   /* of queries, in frames */
    float far_plane;    /* 0 for the path's own */
    uint32_t explained; /* the object, with `explain` */
    bool clusters, draw, verify, compare, explain, help;
} replay_options;

extern const char REPLAY_USAGE[];

const char *api_name(replay_api api);

bool options_parse(int count, char **arguments, replay_options *options, problem *why);

#endif
