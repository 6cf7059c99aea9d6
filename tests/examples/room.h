/* A model whose right answers are known. Object 0 is a wall, 1 is behind it, 2 is in front of it and 3 is behind the
 * camera. In the last frame the camera has turned round. */
#ifndef CULLIS_TESTS_ROOM_H
#define CULLIS_TESTS_ROOM_H

#include <stdio.h>

#include "scratch.h"

#define ROOM "room.obj --cameras room.txt --size 320x180 --out kept.txt"

static inline void write_room(void)
{
    write_text("room.obj", "o wall\nv -20 -20 -10\nv 20 -20 -10\nv 20 20 -10\nv -20 20 -10\nf 1 2 3 4\n"
                           "o hidden\nv 0 0 -20\nv 1 0 -20\nv 0 1 -20\nf 5 6 7\n"
                           "o near\nv 0 0 -5\nv 1 0 -5\nv 0 1 -5\nf 8 9 10\n"
                           "o behind\nv 0 0 5\nv 0 1 5\nv 1 0 5\nf 11 12 13\n");
    write_text("room.txt", "0 0 0 0 0 -1 0 1 0 60 0.1 100 1\n"
                           "0 0 0 0 0 -1 0 1 0 60 0.1 100 0\n"
                           "0 0 0 0 0 -1 0 1 0 60 0.1 100 0\n"
                           "0 0 0 0 0 1 0 1 0 60 0.1 100 0\n");
}

static inline void assert_kept(const char *lines)
{
    char *kept = read_text("kept.txt");
    assert_mentions(kept, lines);
    free(kept);
}

/* Fails unless the replay draws every frame right, without a wait or an allocation. */
static inline program_run verify(const char *scene, const char *method)
{
    char arguments[256];
    snprintf(arguments, sizeof arguments, "%s --verify --method %s", scene, method);
    program_run run = run_program(REPLAY, arguments);
    if (run.status != 0)
        fail_msg("%s: exit status %d: %s", arguments, run.status, run.err);
    assert_true(json_number(run.out, "wrong_pixels") == 0);
    assert_true(json_number(run.out, "cpu_waits") == 0);
    assert_true(json_number(run.out, "frame_allocations") == 0);
    return run;
}

#endif
