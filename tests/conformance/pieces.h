/* Finds out what a frame drew, wherever its lists are and whatever its conditions decided. */
#ifndef CULLIS_TESTS_CONFORMANCE_PIECES_H
#define CULLIS_TESTS_CONFORMANCE_PIECES_H

#include "studio.h"

/* Called outside commands. Asks until the fence has passed. */
void await_fence(cullis_handle fence);

/* Through the backend's `copy` and `read`. Called outside commands; waits. */
void read_gpu_buffer(cullis_handle buffer, void *data, size_t size);

/* Appends to the studio's pieces those of a phase that has been submitted. Spoils the picture, but not the depth. */
void read_pieces(const cullis_frame *frame, cullis_phase phase);

/* Fails if the pieces overlap or are not of the scene. Notes each object's LOD, and returns their triangles. */
uint32_t check_pieces(void);

#endif
