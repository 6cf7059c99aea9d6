/* A host for `hzb`, on a stage: any meshes, transforms and cameras. It reads the lists that the GPU made, and checks
 * every frame that it draws. There is one studio a process. */
#ifndef CULLIS_TESTS_GL_STUDIO_H
#define CULLIS_TESTS_GL_STUDIO_H

#include "backend_spy.h"
#include "stage.h"
#include "support/meshes.h"

enum { MOST_MESHES = 32, MOST_PIECES = 1 << 16 };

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
    stage *stage;
    cullis_backend *backend; /* spied on */
    cullis_scene *scene;
    cullis_view *view;
    studio_mesh meshes[MOST_MESHES];
    studio_object objects[MAX_OBJECTS];
    uint32_t mesh_count, vertex_count, index_count;

    /* For the test to set. */
    float shift[3];           /* of everything in the scene, from where it is drawn */
    cullis_depth_image image; /* all but `image` and `sample_count`; studio_aim applies it */
    uint32_t samples;
    bool only_spheres;                          /* clusters are given no boxes */
    void (*meddle)(bool before);                /* called on both sides of each frame call that is not a draw */
    void (*inspect)(const cullis_frame *frame); /* called once a frame is drawn */
    float pull; /* the depth bias of two-sided meshes, toward the eye, as a share of the depth range */

    /* Of the last frame. */
    piece pieces[MOST_PIECES];
    uint32_t piece_count;
    cullis_frame_counters counters;
    const cullis_gate *gate;
} studio;

/* As stage_main, but also returns 77 if the context is older than GL 4.5. */
int studio_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count);

/* The studio starts with an empty scene, a view with `hzb` and a plain camera. */
int studio_begin(void **state);
int studio_end(void **state);
#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_begin, studio_end)

/* Starts again with an empty scene and a new view, on the stage's present backend. */
void studio_reset(void);
cullis_view *studio_new_view(void);
void studio_configure(cullis_view_settings settings);
void studio_aim(const camera_plan *plan);

/* `cluster_size` is in triangles; 0 for no clusters. */
uint32_t studio_add_mesh(const test_mesh *mesh, uint32_t cluster_size);
uint32_t studio_add_box_mesh(cullis_box box, uint32_t cluster_size);
/* Adds a mesh that gives way to `coarser` at `distance`. */
uint32_t studio_add_finer_mesh(const test_mesh *mesh, uint32_t cluster_size, uint32_t coarser, float distance);

/* Each returns the object's index. The studio fills in the mesh, the transform and the bucket of `desc`. */
uint32_t studio_add_as(uint32_t mesh, matrix transform, cullis_object_desc desc);
uint32_t studio_add(uint32_t mesh, matrix transform);
uint32_t studio_add_wall(float left, float right, float bottom, float top, float z);

void studio_change(uint32_t object, uint32_t mesh, matrix transform, cullis_object_desc desc);
void studio_remove(uint32_t object);

/* Commits and culls. */
cullis_frame *studio_cull(void);

/* Draws and releases the frame. Fails if a piece is drawn twice, an object in two LODs, or if GL draws other than what
 * the lists say. */
void studio_draw(cullis_frame *frame);

/* Draws a resolved frame once more, with the stage's present camera. */
void studio_redraw(const cullis_frame *frame);

/* After studio_draw: how many samples drawing every object in full would change. */
uint32_t studio_missing_samples(void);

/* Culls and draws so many frames, and fails if any lacks a sample or was not tested. */
void studio_play(uint32_t frames);

uint32_t studio_triangles_of(uint32_t object);
uint32_t studio_pieces_in(cullis_phase phase);

/* Appends what the spans of a phase hold, wherever that is, and returns the new count. */
uint32_t read_pieces(const cullis_frame *frame, cullis_phase phase, piece pieces[MOST_PIECES], uint32_t count);

#endif
