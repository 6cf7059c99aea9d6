/* A block world in a scene, and beside it the blocks and the meshes that a game would have. Looking at it walks a ray
 * for each pixel, and fails the running test if a method hides what one of them meets.
 *
 * Blocks and eyes are counted from the terrain's first block, wherever that lies in the world. */
#ifndef CULLIS_TESTS_TERRAIN_H
#define CULLIS_TESTS_TERRAIN_H

#include "cullis/cullis.h"
#include "support/cameras.h"
#include "support/heap.h"
#include "support/trials.h"

enum { TERRAIN_BLOCKS = 1 << 21, TERRAIN_CHUNKS = 512, TERRAIN_MOBS = 16, TERRAIN_OBJECTS = 2048 };

/* Ice has an occlusion of 0.8, and a banner a margin of 3. */
typedef enum block_id { AIR, STONE, GLASS, WATER, ICE, BANNER, BLOCK_ID_COUNT } block_id;

typedef enum block_stage { PROPAGATED, PROJECTED, BLOCK_STAGE_COUNT } block_stage;

typedef struct terrain_plan {
    int32_t chunk_counts[3];
    int32_t chunk_size[3];  /* default 16 */
    int32_t first_chunk[3]; /* its position */
    double origin[3];       /* the scene's */
    float threshold;
    bool banners; /* whether the scene knows of them: any margin grows the bounds of every chunk */
} terrain_plan;

typedef struct terrain_chunk {
    cullis_chunk_position position;
    int32_t first[3]; /* block */
    cullis_object_id object;
    bool loaded, meshing;
    bool left_out; /* the host does not draw its mesh */
    uint64_t meshing_version;
} terrain_chunk;

typedef struct test_terrain {
    test_heap heap;
    terrain_plan plan;
    int32_t size[3], corner[3]; /* in blocks */
    cullis_scene *scene;
    cullis_view_settings settings;
    cullis_view *views[BLOCK_STAGE_COUNT];
    cullis_region_id region; /* with its origin at the first block */
    terrain_chunk chunks[TERRAIN_CHUNKS];
    uint32_t chunk_count;
    cullis_box mobs[TERRAIN_MOBS];
    uint32_t mob_objects[TERRAIN_MOBS], mob_count;
    bool seen[TERRAIN_OBJECTS], kept[BLOCK_STAGE_COUNT][TERRAIN_OBJECTS]; /* by object, at the last look */
} test_terrain;

extern test_terrain terrain;

int set_up(void **state);

/* Fails if memory is left. */
int tear_down(void **state);

/* Starts again with nothing but air, and none of that loaded. */
void terrain_begin(terrain_plan plan);

/* Null outside the terrain. */
terrain_chunk *chunk_at(int32_t x, int32_t y, int32_t z);

block_id block_at(int32_t x, int32_t y, int32_t z);

/* From `low` up to but not including `high`, as far as that is in the terrain. Loaded chunks get an edit a block. */
void terrain_fill(const int32_t low[3], const int32_t high[3], block_id id);

#define FILL(x0, y0, z0, x1, y1, z1, id) terrain_fill((const int32_t[]){x0, y0, z0}, (const int32_t[]){x1, y1, z1}, id)
#define PUT(x, y, z, id) FILL(x, y, z, (x) + 1, (y) + 1, (z) + 1, id)

/* Hills, caves, lakes and a few walls. */
void terrain_generate(uint32_t *dice);

/* `dice` picks the size and the order of the ids, and may be null. */
void load_chunk(terrain_chunk *chunk, uint32_t *dice);
void unload_chunk(terrain_chunk *chunk);

/* A mesh has a face between each block and each neighbour that is loaded and not stone, as they are at the start. */
void start_mesh(terrain_chunk *chunk);
void finish_mesh(terrain_chunk *chunk, const cullis_object_desc *drawn_as);
void mesh_chunk(terrain_chunk *chunk);

void terrain_mesh_all(void);

/* Loads all that are not, and meshes every one. */
void terrain_load_all(void);

/* An object that has only bounds. */
uint32_t terrain_add_mob(cullis_box bounds);

void terrain_configure(cullis_view_settings settings);

cullis_camera terrain_camera(const camera_plan *plan);

/* Culls the scene as committed, and notes the objects in `kept`. The frame is to be released. */
cullis_frame *terrain_cull(cullis_view *view, const camera_plan *plan, bool kept[TERRAIN_OBJECTS]);

/* Commits, culls and checks. */
void terrain_look(const camera_plan *plan);

#endif
