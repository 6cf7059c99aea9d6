/* Turns a fuzzer's bytes into arguments. Most are tame: a world some 64 units wide, that the reference can judge. Now
 * and then one is spoilt. Once the bytes run out, all are zero.
 *
 * Arguments of one call are evaluated in no set order, so an input repeats only under one compiler. */
#ifndef CULLIS_TESTS_FUZZ_INPUT_H
#define CULLIS_TESTS_FUZZ_INPUT_H

#include "support/check.h"
#include "support/heap.h"
#include "support/meshes.h"

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t left;
    test_heap heap;
    bool all_spoilt; /* no step counts as tame */
    /* Since the step began. */
    bool spoilt; /* a value is not tame */
    size_t messages, failures;
} fuzz_input;

extern fuzz_input input;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

void begin_input(const uint8_t *bytes, size_t size);

/* False once the bytes have run out. May make one of the coming allocations fail, or all from there on. */
bool next_step(void);

/* Fails unless an error was logged, and one of memory had a cause. Returns whether the call succeeded. */
bool succeeded(cullis_result result);

/* The same, for a call that only memory may keep from giving `expected`. */
bool gave(cullis_result result, cullis_result expected);

/* The same, for a call that must succeed if all that the step took was tame. */
bool accepted(cullis_result result);

/* `limit` is at most 256. */
uint32_t take_below(uint32_t limit);

/* About once in `count` times. */
bool take_chance(uint32_t count);

uint32_t take_word(void);

/* From -reach to reach. */
float take_real(float reach);

/* Rarely makes some of the values huge, tiny or not finite. */
void spoil_reals(float *values, size_t count);

/* Mostly `tame`; rarely a value at or past some limit. */
uint32_t spoil_word(uint32_t tame);

/* Mostly 0, for the default. */
float take_setting(float most);

bool all_finite(const float *values, size_t count);

cullis_box take_box(float reach);
matrix take_transform(void);

/* Writes room for CULLIS_MAX_CORNERS. */
cullis_polygon take_polygon(float *corners);

typedef struct held_camera {
    cullis_camera camera;
    camera_plan plan;
    float window[3 * CULLIS_MAX_CORNERS];
} held_camera;

void take_camera(held_camera *held);

void take_mesh(test_mesh *mesh);

/* The mesh in some layout, in blocks of just its size. They last until the call after next. */
cullis_triangles lend_triangles(const test_mesh *mesh);

/* Fails if any of the heap's memory is left. */
void end_input(void);

#endif
