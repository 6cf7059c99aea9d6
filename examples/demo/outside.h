/* Cameras that look at a frame from elsewhere. */
#ifndef DEMO_OUTSIDE_H
#define DEMO_OUTSIDE_H

#include "level/path.h"

/* For a shot that has flown away from `frozen`. */
cullis_camera outside_camera(camera_shot shot, const camera_shot *frozen, uint32_t width, uint32_t height);

/* Whether the eye is far enough above that height for cut_camera. */
bool is_above_cut(const cullis_camera *camera, double cut_height, float metre);

/* The same camera with its near plane laid flat at that height. It is only for drawing: Cullis takes no such matrix. */
cullis_camera cut_camera(cullis_camera camera, double cut_height);

/* Looks straight down on what is under `cut_height`, with the shot's heading at the top and `range` to either side. */
cullis_camera map_camera(const camera_shot *shot, float range, double cut_height, uint32_t side);

#endif
