#include "common/arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static const char *const METHOD_NAMES[] = {
    [CULLIS_METHOD_AUTO] = "auto",       [CULLIS_METHOD_FRUSTUM] = "frustum", [CULLIS_METHOD_SOFTWARE] = "software",
    [CULLIS_METHOD_QUERIES] = "queries", [CULLIS_METHOD_HZB] = "hzb",
};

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
    for (size_t i = 0; i < COUNT_OF(METHOD_NAMES); i++) {
        if (strcmp(text, METHOD_NAMES[i]) == 0) {
            *method = (cullis_method)i;
            return true;
        }
    }
    return FAIL(why, "--method: '%s' is not available; choose auto, frustum, software, queries or hzb", text);
}

bool refuse_option(int code, char **arguments, problem *why)
{
    if (code == ':')
        return FAIL(why, "%s needs a value", arguments[optind - 1]);
    if (optopt > ' ' && optopt <= '~')
        return FAIL(why, "-%c is not an option; try --help", optopt);
    return FAIL(why, "%s is not an option; try --help", arguments[optind - 1]);
}

const char *method_name(cullis_method method)
{
    return METHOD_NAMES[method];
}
