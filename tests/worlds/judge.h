/* Holds what each method drew of the town against the reference renderer. */
#ifndef CULLIS_TESTS_WORLDS_JUDGE_H
#define CULLIS_TESTS_WORLDS_JUDGE_H

#include "town.h"

enum { METHOD_COUNT = CULLIS_METHOD_HZB + 1 };

/* Starts a frame of the studio's camera. */
void judge_begin(void);

/* These two note what a method drew, and return how many objects that is. */
uint32_t judge_take_list(cullis_method method, cullis_objects objects);
uint32_t judge_take_pieces(cullis_method method); /* the studio's */

/* Fails if a triangle shows that one of them left out. */
void judge_frame(uint32_t number);

void judge_release(void);

#endif
