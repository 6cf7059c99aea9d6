/* A folder of the suite's own to write files in, and a way to run the programs there. */
#ifndef CULLIS_TESTS_SCRATCH_H
#define CULLIS_TESTS_SCRATCH_H

#include <stdio.h>
#include <sys/types.h>

#include "support/check.h"

/* A group's set-up and tear-down. Between them the folder is the working directory. */
int scratch_enter(void **state);
int scratch_leave(void **state);

void write_bytes(const char *file, const void *bytes, size_t size);
void write_text(const char *file, const char *text);
/* The caller frees the text. */
char *read_text(const char *file);

void assert_mentions(const char *text, const char *words);

typedef struct program_run {
    int status;
    char out[4096], err[4096]; /* the start of each */
} program_run;

/* `arguments` are split at spaces. No shell is involved. */
program_run run_program(const char *program, const char *arguments);

typedef struct program_pipe {
    pid_t id;
    FILE *out;
} program_pipe;

/* The same, but it does not wait. The caller reads its standard output, closes that and waits for it. */
program_pipe start_program(const char *program, const char *arguments);

/* The number that a line of JSON has for `key`. */
double json_number(const char *json, const char *key);

#endif
