/* Reads a block world in the format of docs/replay.md. */
#ifndef EXAMPLES_BLOCK_FILE_H
#define EXAMPLES_BLOCK_FILE_H

#include "common/problem.h"
#include "level/level.h"

/* By its name alone. */
bool is_block_file(const char *file);

/* `world` must be empty, and stays so on failure. */
bool block_file_load(const char *file, level *world, problem *why);

#endif
