/* The API fuzzer's views, each on a fake GPU of its own, with their frames and a tracker. */
#ifndef CULLIS_TESTS_FUZZ_API_VIEW_H
#define CULLIS_TESTS_FUZZ_API_VIEW_H

#include "fuzz/api_scene.h"

void begin_views(void);
void use_view(void);
void end_views(void);

/* api_judge.c. Fails if a new frame lists what does not exist, or lacks what is not finite. With a `camera`, also if it
 * lacks what the reference shows. */
void judge_frame(const cullis_frame *frame, const cullis_view_settings *settings, const cullis_camera *camera);

/* Fails unless the spans of a frame that is resolved agree with its list and its counters. */
void judge_spans(const cullis_frame *frame);

/* api_debug.c. Asks for one of the explanations or debug views, and returns whether it was given. */
bool inspect_frame(const cullis_frame *frame, size_t pixel_count);

#endif
