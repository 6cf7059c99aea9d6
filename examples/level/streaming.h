/* Decides which regions of a streamed level are loaded. Both calls do nothing for a level that is not streamed. */
#ifndef EXAMPLES_STREAMING_H
#define EXAMPLES_STREAMING_H

#include "level/level_scene.h"

enum { STREAM_REGIONS_A_FRAME = 2 };

/* One frame's work: loads the nearest regions in reach and unloads the farthest out of it, up to
 * STREAM_REGIONS_A_FRAME of each. It takes effect with the next level_scene_update. */
cullis_result stream_step(level_scene *placed, const level *world, const double eye[3]);

/* Makes what is loaded exactly what is in reach, as behind a loading screen, and commits. */
cullis_result stream_settle(level_scene *placed, const level *world, const double eye[3]);

#endif
