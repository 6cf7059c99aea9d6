/* Input that more than one part of the API has to refuse. */
#ifndef CULLIS_TESTS_BAD_INPUT_H
#define CULLIS_TESTS_BAD_INPUT_H

#include "cullis/camera.h"
#include "support/heap.h"

/* Each gives `call` every kind of bad value in turn, and fails unless it is refused with the field's name logged. */
void assert_bad_cameras_refused(test_heap *heap, cullis_result (*call)(const cullis_camera *camera));
void assert_bad_triangles_refused(test_heap *heap, cullis_result (*call)(const cullis_triangles *triangles));

/* A translation, with its rows and columns swapped. */
extern const float transposed_matrix[16];

#endif
