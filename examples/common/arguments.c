#include "common/arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static const char *const PROFILE_NAMES[] = {
    [CULLIS_PROFILE_STREET] = "street",
    [CULLIS_PROFILE_AERIAL] = "aerial",
    [CULLIS_PROFILE_FOREST] = "forest",
    [CULLIS_PROFILE_INDOOR] = "indoor",
};

/* Returns `count` if it is none of them. */
static size_t find_name(const char *text, const char *const *names, size_t count)
{
    size_t i = 0;
    while (i < count && strcmp(text, names[i]) != 0)
        i++;
    return i;
}

/* Returns what follows the number, or null if there is no number in range. */
static const char *read_count(const char *text, uint32_t least, uint32_t most, uint32_t *count)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || value < least || value > most)
        return NULL;
    *count = (uint32_t)value;
    return end;
}

bool parse_count(const char *option, const char *text, uint32_t least, uint32_t most, uint32_t *count, problem *why)
{
    const char *end = read_count(text, least, most, count);
    return (end && !*end) || FAIL(why, "%s: '%s' is not a whole number from %u to %u", option, text, least, most);
}

bool parse_size(const char *text, uint32_t *width, uint32_t *height, problem *why)
{
    const char *end = read_count(text, 1, CULLIS_MAX_VIEWPORT, width);
    end = end && tolower((unsigned char)*end) == 'x' ? read_count(end + 1, 1, CULLIS_MAX_VIEWPORT, height) : NULL;
    return (end && !*end) || FAIL(why, "--size: '%s' is not WxH with sides from 1 to %d", text, CULLIS_MAX_VIEWPORT);
}

bool parse_method(const char *text, cullis_method *method, problem *why)
{
    for (*method = CULLIS_METHOD_AUTO; cullis_method_name(*method); (*method)++)
        if (strcmp(text, cullis_method_name(*method)) == 0)
            return true;
    return FAIL(why, "--method: '%s' is none of auto, frustum, software, queries and hzb", text);
}

bool parse_profile(const char *text, cullis_profile *profile, problem *why)
{
    size_t found = find_name(text, PROFILE_NAMES, COUNT_OF(PROFILE_NAMES));
    if (found == COUNT_OF(PROFILE_NAMES))
        return FAIL(why, "--profile: '%s' is none of street, aerial, forest and indoor", text);
    *profile = (cullis_profile)found;
    return true;
}

bool refuse_option(int code, char **arguments, problem *why)
{
    if (code == ':')
        return FAIL(why, "%s needs a value", arguments[optind - 1]);
    if (optopt > ' ' && optopt <= '~')
        return FAIL(why, "-%c is not an option; try --help", optopt);
    return FAIL(why, "%s is not an option; try --help", arguments[optind - 1]);
}
