/* Values of the command-line options that the programs share. `option` names one in a message. */
#ifndef EXAMPLES_ARGUMENTS_H
#define EXAMPLES_ARGUMENTS_H

#include <cullis/view.h>

#include "common/problem.h"

bool parse_count(const char *option, const char *text, uint32_t least, uint32_t most, uint32_t *count, problem *why);
bool parse_size(const char *text, uint32_t *width, uint32_t *height, problem *why);
bool parse_method(const char *text, cullis_method *method, problem *why);
bool parse_profile(const char *text, cullis_profile *profile, problem *why);

/* Explains what getopt_long, given ":" as its short options, meant by returning `code`. Always false. */
bool refuse_option(int code, char **arguments, problem *why);

#endif
