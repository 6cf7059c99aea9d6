/* A scene, and beside it a plain list of what it should hold. Looking at it culls in every way that runs on the CPU,
 * and fails the running test if one of them hides what the reference shows. */
#ifndef CULLIS_TESTS_YARD_H
#define CULLIS_TESTS_YARD_H

#include "cullis/cullis.h"
#include "support/heap.h"
#include "support/meshes.h"
#include "support/reference.h"
#include "support/trials.h"

enum { YARD_MESHES = 32, YARD_REGIONS = 16, YARD_OBJECTS = 1 << 15 };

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
    cullis_region_id region;
    bool shows, kept[WAY_COUNT]; /* at the last look */
} yard_object;

typedef struct test_yard {
    test_heap heap;
    double origin[3]; /* of the yard's coordinates. It may be moved from the scene's while all objects are in regions */
    float region_offsets[YARD_REGIONS][3];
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

/* Its origin is a few whole units from the yard's. */
cullis_region_id yard_add_region(int x, int y, int z);

/* Notes that the region's objects have gone. */
void yard_forget_region(cullis_region_id region);

/* Objects go by their indices. Transforms lead to the yard's coordinates, and in a region are rounded to fit both. */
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

/* An opaque cube from -1 to 1. */
cullis_mesh_id yard_add_block_mesh(bool two_sided);

/* Commits and culls, and notes the objects in `kept`, by index. The frame is to be released. */
cullis_frame *yard_cull(cullis_view *view, const cullis_camera *camera, bool *kept);

/* The same, but it releases the frame. */
cullis_frame_counters yard_keep(cullis_view *view, const cullis_camera *camera, bool *kept);

void yard_configure(way method, cullis_view_settings settings);

/* Draws the occluders into `picture`, which yard_shows then asks. */
void yard_draw_reference(const camera_plan *plan);
bool yard_shows(uint32_t object);

/* Commits, culls and checks. */
void yard_look(const camera_plan *plan);

/* Fails unless another view keeps just what `method` did at the last look. */
void assert_same_objects(cullis_view *view, const camera_plan *plan, way method);

/* The same for a new view of each instruction set, each with its own number of threads. */
void assert_every_path_agrees(const camera_plan *plan);

/* Bit i is set if way i kept the object. */
uint32_t ways_that_keep(uint32_t object);

#define assert_refused(call, result, words) assert_fails_with(&yard.heap, call, result, words)

#define assert_visible(object) assert_int_equal(ways_that_keep(object), (1 << WAY_COUNT) - 1)
#define assert_occluded(object) assert_int_equal(ways_that_keep(object), 1 << BY_FRUSTUM)
#define assert_dropped(object) assert_int_equal(ways_that_keep(object), 0)

#endif
