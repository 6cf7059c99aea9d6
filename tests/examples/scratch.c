#define _POSIX_C_SOURCE 200809L
#include "scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"

extern char **environ;

static char folder[] = SCRATCH_ROOT "/scratch-XXXXXX";

int scratch_enter(void **state)
{
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int scratch_leave(void **state)
{
    (void)state;
    DIR *listing = opendir(folder);
    if (!listing)
        return -1;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    return chdir(SCRATCH_ROOT) || rmdir(folder);
}

void write_bytes(const char *file, const void *bytes, size_t size)
{
    FILE *stream = fopen(file, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void write_text(const char *file, const char *text)
{
    write_bytes(file, text, strlen(text));
}

char *read_text(const char *file)
{
    FILE *stream = fopen(file, "rb");
    assert_non_null(stream);
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(stream);
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    char *text = allocate_array(size + 1, 1);
    assert_int_equal(fread(text, 1, size, stream), size);
    fclose(stream);
    return text;
}

void assert_mentions(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("\"%s\" is not in \"%s\"", words, text);
}

static void read_start(const char *file, char *start, size_t size)
{
    char *text = read_text(file);
    snprintf(start, size, "%s", text);
    free(text);
}

/* Destroys the actions. */
static pid_t spawn(const char *program, const char *arguments, posix_spawn_file_actions_t *actions)
{
    char text[512], *words[32] = {(char *)program};
    size_t count = 1;
    snprintf(text, sizeof text, "%s", arguments);
    for (char *word = strtok(text, " "); word && count + 1 < COUNT_OF(words); word = strtok(NULL, " "))
        words[count++] = word;
    pid_t child;
    assert_int_equal(posix_spawn(&child, program, actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(actions);
    return child;
}

program_pipe start_program(const char *program, const char *arguments)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    const program_pipe started = {spawn(program, arguments, &actions), fdopen(ends[0], "r")};
    close(ends[1]);
    assert_non_null(started.out);
    return started;
}

program_run run_program(const char *program, const char *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const pid_t child = spawn(program, arguments, &actions);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);

    program_run run = {.status = WEXITSTATUS(status)};
    read_start("stdout", run.out, sizeof run.out);
    read_start("stderr", run.err, sizeof run.err);
    if (!WIFEXITED(status) || strstr(run.err, "Sanitizer"))
        fail_msg("%s %s crashed: %s", program, arguments, run.err);
    return run;
}

double json_number(const char *json, const char *key)
{
    char label[64], *end;
    snprintf(label, sizeof label, "\"%s\": ", key);
    assert_mentions(json, label);
    const char *start = strstr(json, label) + strlen(label);
    double value = strtod(start, &end);
    assert_true(end > start && *end == ',');
    return value;
}
