/* The API fuzzer's scene, and a plain record of what is in it. */
#ifndef CULLIS_TESTS_FUZZ_API_SCENE_H
#define CULLIS_TESTS_FUZZ_API_SCENE_H

#include "cullis/cullis.h"
#include "fuzz/input.h"

enum { MOST_OBJECTS = 1100, MOST_MESHES = 12, MOST_REGIONS = 4 };

typedef struct known_mesh {
    cullis_mesh_id id;
    bool exists, tame, finite, occludes;
    test_mesh shape; /* what occludes, if anything does */
    cullis_box bounds;
    const struct known_mesh *coarser;
} known_mesh;

typedef struct known_region {
    cullis_region_id id;
    bool exists, tame;
    float origin[3];
} known_region;

typedef struct known_object {
    cullis_object_id id;
    bool exists, is_chunk;
    bool tame_shape, tame_place, finite_shape, rigid;
    bool ruled; /* it has layers or a limit */
    uint32_t flags;
    const known_mesh *mesh;
    const known_region *region;
    cullis_box bounds;
    matrix place;
} known_object;

typedef struct known_world {
    known_object objects[MOST_OBJECTS];
    uint32_t index_count, object_count;
    bool has_walls; /* it has ever had a cell or a chunk */
} known_world;

typedef struct fuzzed_scene {
    cullis_scene *scene;
    known_world edited, committed;
    uint32_t commits;
} fuzzed_scene;

extern fuzzed_scene fuzzed;

void begin_scene(void);
void edit_scene(void);
void commit_scene(void);

/* api_walls.c: cells, portals and blocks. */
void begin_walls(void);
void edit_walls(void);

/* For that file. Any id may be stale or made up; then the step is spoilt. */
cullis_region_id take_region(void);
cullis_mesh_id take_mesh_id(void);
void note_object(const known_object *object);

#endif
