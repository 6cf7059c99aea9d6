/* A scene that is both in Cullis and in the host: any meshes, transforms and cameras. There is one studio a process.
 * This file sets it up; play.h draws it. */
#ifndef CULLIS_TESTS_CONFORMANCE_STUDIO_H
#define CULLIS_TESTS_CONFORMANCE_STUDIO_H

#include "backend_spy.h"
#include "suite.h"
#include "support/heap.h"
#include "support/meshes.h"

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, MOST_MESHES = 32, MOST_PIECES = 1 << 17 };

/* The host's last object is not in the scene. It has no transform, and its mesh is a square from -1 to 1. */
enum { MAX_OBJECTS = HOST_OBJECTS - 1, MARKER = MAX_OBJECTS };
#define MARKER_RANGE ((cullis_index_range){0, 6, 0})

/* A bucket is one of these, plus BUCKET_KINDS times the one that a case asks for. */
enum { UNMIRRORED, MIRRORED, TWO_SIDED, BUCKET_KINDS };

/* One instance of one draw: an object, or a cluster of it. */
typedef struct piece {
    uint32_t object, first_index, index_count, phase;
} piece;

typedef struct studio_mesh {
    cullis_mesh_id id;
    cullis_index_range range;
    bool two_sided;
    const struct studio_mesh *coarser; /* may be null */
} studio_mesh;

typedef struct studio_object {
    cullis_object_id id; /* zero if there is none */
    uint32_t mesh, bucket, flags;
    uint32_t lod; /* that it was last drawn with */
} studio_object;

extern struct studio {
    test_heap heap;
    cullis_backend *real_backend, *backend; /* the second is spied on */
    cullis_scene *scene;
    cullis_view *view;
    cullis_camera camera;
    studio_mesh meshes[MOST_MESHES];
    studio_object objects[MAX_OBJECTS];
    uint32_t mesh_count, vertex_count, index_count;
    struct {
        uint32_t width, height, samples;
        cullis_depth_image depth;
        float sample_positions[4][2];
    } target;

    /* For a case to set. studio_reset applies the first three, and studio_aim the next three. */
    cullis_view_settings settings; /* of new views */
    cullis_drawing drawing;
    uint32_t index_size;
    float shift[3];           /* of everything in the scene, from where it is drawn */
    cullis_depth_image image; /* all but `image`, `pass` and `sample_count` */
    uint32_t samples;         /* 0 or 4 */
    bool only_spheres;        /* clusters are given no boxes */
    bool no_depth, depth_clamp;
    float pull;                  /* the depth bias of two-sided meshes, toward the eye, as a share of the depth range */
    void (*meddle)(bool before); /* called on both sides of each frame call that is not a draw */
    void (*inspect)(const cullis_frame *frame); /* called once a frame is drawn */
    uint32_t *picture;                          /* if set, gets each frame's pixels */

    /* Of the last frame. What a condition dropped is not among the pieces. */
    piece pieces[MOST_PIECES];
    uint32_t piece_count;
    cullis_frame_counters counters;
    const cullis_gate *gate;
} studio;

/* The studio starts with an empty scene, a plain camera and a view that draws indirectly, with `hzb` if it can. The end
 * fails on a leak, or on any complaint of the host. */
int studio_begin(void **state);
int studio_end(void **state);
#define CASE(test) cmocka_unit_test_setup_teardown(test, studio_begin, studio_end)

/* Starts again with an empty scene and a new view. */
void studio_reset(void);
/* The same, on a new backend. */
void studio_renew_backend(void);
cullis_view *studio_new_view(void);
/* No method means `hzb`. */
void studio_configure(cullis_view_settings settings);

/* Whether the backend has what the method needs. `queries` may need to be lagged. */
bool studio_can_use(cullis_method method);

/* What the host lacks is replaced with what it has: the depth range, multisampling and flipping. */
void studio_aim(const camera_plan *plan);
cullis_camera studio_make_camera(const camera_plan *plan);
cullis_depth_image studio_depth_image(void);

/* `cluster_size` is in triangles; 0 for no clusters. */
uint32_t studio_add_mesh(const test_mesh *mesh, uint32_t cluster_size);
uint32_t studio_add_box_mesh(cullis_box box, uint32_t cluster_size);
/* Adds a mesh that gives way to `coarser` at `distance`. */
uint32_t studio_add_finer_mesh(const test_mesh *mesh, uint32_t cluster_size, uint32_t coarser, float distance);

/* Each returns the object's index. The studio fills in the mesh and the transform of `desc`. */
uint32_t studio_add_as(uint32_t mesh, matrix transform, cullis_object_desc desc);
uint32_t studio_add(uint32_t mesh, matrix transform);
uint32_t studio_add_wall(float left, float right, float bottom, float top, float z);

void studio_change(uint32_t object, uint32_t mesh, matrix transform, cullis_object_desc desc);
/* It must not become mirrored, or cease to be. */
void studio_move(uint32_t object, matrix transform);
void studio_remove(uint32_t object);

/* Of the LOD that the object was last drawn with. */
cullis_index_range studio_range_of(uint32_t object);

/* Of the first two rows of a matrix and one other, without its last column. */
double volume_of_rows(const float m[16], int last_row);

/* `box` is a centre, then half sizes. */
static inline matrix placed_at(const float box[6])
{
    return (matrix){{box[3], 0, 0, 0, 0, box[4], 0, 0, 0, 0, box[5], 0, box[0], box[1], box[2], 1}};
}

#endif
