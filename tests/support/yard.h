/* A scene, and beside it a plain list of what it should hold. Looking at it culls in every way that runs on the CPU,
 * and fails the running test if one of them hides what the reference shows. */
#ifndef CULLIS_TESTS_YARD_H
#define CULLIS_TESTS_YARD_H

#include "cullis/cullis.h"
#include "support/heap.h"
#include "support/meshes.h"
#include "support/reference.h"
#include "support/trials.h"

enum { YARD_MESHES = 32, YARD_OBJECTS = 1 << 15 };

/* Two methods of the view, and the depth buffer alone with plain and with baked occluders. */
typedef enum way { BY_FRUSTUM, BY_SOFTWARE, BY_TRIANGLES, BY_BAKED, WAY_COUNT } way;

typedef struct yard_mesh {
    cullis_mesh_id id;
    test_mesh *shape, *occluding; /* either may be null */
    cullis_occluder *baked;
    cullis_box bounds;
    bool only_triangles;
} yard_mesh;

typedef struct yard_object {
    cullis_object_id id;
    const yard_mesh *mesh; /* may be null */
    matrix transform;
    cullis_box bounds;
    bool exists, rigid;
    uint32_t flags;
    bool shows, kept[WAY_COUNT]; /* at the last look */
} yard_object;

typedef struct test_yard {
    test_heap heap;
    double origin[3];
    cullis_scene *scene;
    cullis_view *views[BY_SOFTWARE + 1];
    cullis_depth *depth;
    reference picture;
    yard_mesh meshes[YARD_MESHES];
    yard_object *objects; /* by index */
    uint32_t index_count;
    const test_mesh *deforming;            /* an occluder for each look while it is set, in the scene's space */
    uint32_t clearly_hidden, found_hidden; /* by `software`, over all looks since the set-up */
} test_yard;

extern test_yard yard;

int set_up(void **state);

/* Fails if memory is left. */
int tear_down(void **state);

/* Starts again with an empty scene. `origin` may be null. */
void yard_reset(const double *origin);

/* `shape` and `stand_in` take the place of the descriptor's triangles and occluder. Both may be null. */
cullis_mesh_id yard_add_mesh(cullis_mesh_desc desc, const test_mesh *shape, const test_mesh *stand_in);
void yard_remove_mesh(cullis_mesh_id mesh);

/* Objects go by their indices. */
uint32_t yard_add(cullis_object_desc desc);
void yard_change(uint32_t object, cullis_object_desc desc);
void yard_move(uint32_t object, matrix transform);
void yard_remove(uint32_t object);

/* An object with an opaque mesh of its own. */
uint32_t yard_add_solid(const test_mesh *shape);

/* The same for a rectangle at `z` that faces +z. */
uint32_t yard_add_wall(float left, float right, float bottom, float top, float z);

/* An object that has only bounds. */
uint32_t yard_add_cube(float x, float y, float z, float half_size);

/* Commits, culls and checks. */
void yard_look(const camera_plan *plan);

/* Fails unless another view keeps just what `method` did at the last look. */
void assert_same_objects(cullis_view *view, const camera_plan *plan, way method);

/* Bit i is set if way i kept the object. */
uint32_t ways_that_keep(uint32_t object);

#define assert_refused(call, result, words) assert_fails_with(&yard.heap, call, result, words)

#define assert_visible(object) assert_int_equal(ways_that_keep(object), (1 << WAY_COUNT) - 1)
#define assert_occluded(object) assert_int_equal(ways_that_keep(object), 1 << BY_FRUSTUM)
#define assert_dropped(object) assert_int_equal(ways_that_keep(object), 0)

#endif
