#include "level/level_options.h"

#include <getopt.h>
#include <string.h>

#include "common/arguments.h"
#include "level/city.h"

level_options level_options_default(void)
{
    return (level_options){.blocks = CITY_DEFAULT_BLOCKS, .seed = CITY_DEFAULT_SEED};
}

bool level_options_take(int code, char **arguments, level_options *options, cullis_view_settings *settings,
                        problem *why)
{
    switch (code) {
    case OPTION_BLOCKS:
        return parse_count("--blocks", optarg, CITY_MIN_BLOCKS, CITY_MAX_BLOCKS, &options->blocks, why);
    case OPTION_SEED:
        return parse_count("--seed", optarg, 0, UINT32_MAX, &options->seed, why);
    case OPTION_FLY:
        options->fly = true;
        return true;
    case OPTION_STREAM:
        options->stream = true;
        return true;
    case OPTION_REGIONS:
        options->regions = true;
        return true;
    case OPTION_PROFILE:
        options->has_profile = true;
        return parse_profile(optarg, &settings->profile, why);
    case OPTION_NO_PORTALS:
        settings->ignore_cells = true;
        return true;
    default:
        return refuse_option(code, arguments, why);
    }
}

bool level_options_finish(const char *name, level_options *options, cullis_view_settings *settings, problem *why)
{
    options->name = name;
    if (!options->has_profile)
        settings->profile = built_in_profile(name);
    return !options->fly || strcmp(name, "city") == 0 || FAIL(why, "--fly is for the city");
}
