/* A deferred engine, drawing the studio's scene in a split screen. A frame is two render passes, which change the
 * depth's layout themselves:
 *
 *     the early prepass | the test, with the depth read-only
 *     the late prepass  | the G-buffer, of which a thread for each view records all three phases again
 *
 * Its GPU is as slow as the frames in flight allow: a frame is submitted only when its command buffers are needed. */
#ifndef CULLIS_TESTS_VULKAN_ENGINE_H
#define CULLIS_TESTS_VULKAN_ENGINE_H

#include "street.h"

enum { ENGINE_VIEWS = 2, ENGINE_WIDTH = WIDTH / ENGINE_VIEWS };

/* For the studio's target, the direction of its camera's depth and its image's `flipped`. */
void engine_create(void);
void engine_destroy(void);

/* The frame `frames_in_flight` before it must have been run. */
void engine_record(uint32_t number, cullis_frame *const frames[ENGINE_VIEWS],
                   const cullis_camera cameras[ENGINE_VIEWS]);

/* Submits that frame, and waits. */
void engine_run(uint32_t number);

#endif
