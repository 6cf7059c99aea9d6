/* The command-line options with which both programs choose a level, and how a view treats it. */
#ifndef EXAMPLES_LEVEL_OPTIONS_H
#define EXAMPLES_LEVEL_OPTIONS_H

#include "level/built_in.h"

/* Above any code of the programs' own. */
enum {
    OPTION_BLOCKS = 1024,
    OPTION_SEED,
    OPTION_FLY,
    OPTION_STREAM,
    OPTION_REGIONS,
    OPTION_PROFILE,
    OPTION_NO_PORTALS
};

/* Entries for getopt_long's table. */
/* clang-format off */
#define LEVEL_OPTIONS \
    {"blocks", required_argument, NULL, OPTION_BLOCKS}, \
    {"seed", required_argument, NULL, OPTION_SEED}, \
    {"fly", no_argument, NULL, OPTION_FLY}, \
    {"stream", no_argument, NULL, OPTION_STREAM}, \
    {"regions", no_argument, NULL, OPTION_REGIONS}, \
    {"profile", required_argument, NULL, OPTION_PROFILE}, \
    {"no-portals", no_argument, NULL, OPTION_NO_PORTALS}
/* clang-format on */

#define LEVEL_USAGE                                                                                                    \
    "  --blocks N        the city or the forest is N by N blocks; blocks is 2N by 2N chunks (12)\n"                    \
    "  --seed N          which city, mall or forest (1)\n"                                                             \
    "  --fly             in the city, play a flight over the roofs in place of the tour\n"                             \
    "  --stream          load and unload regions round the camera, as the forest does anyway\n"                        \
    "  --regions         put what stands still in regions, and keep them all loaded\n"                                 \
    "  --profile NAME    street, aerial, forest or indoor (the scene's own)\n"                                         \
    "  --no-portals      ignore the mall's cells and portals\n"

level_options level_options_default(void);

/* Takes what getopt_long returned, and refuses it if it is none of the above. */
bool level_options_take(int code, char **arguments, level_options *options, cullis_view_settings *settings,
                        problem *why);

/* Once all options are taken. */
bool level_options_finish(const char *name, level_options *options, cullis_view_settings *settings, problem *why);

#endif
