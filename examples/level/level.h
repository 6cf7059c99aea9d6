/* A level as a small engine would hold it: meshes in one vertex and one index array, and objects that place them.
 * A zeroed level is empty. */
#ifndef EXAMPLES_LEVEL_H
#define EXAMPLES_LEVEL_H

#include <cullis/scene.h>

typedef enum level_alpha { LEVEL_OPAQUE, LEVEL_CUT_OUT, LEVEL_BLENDED, LEVEL_ALPHA_COUNT } level_alpha;

/* Which side of its triangles an object shows. A mirroring transform turns their winding round. */
typedef enum level_winding {
    LEVEL_COUNTER_CLOCKWISE,
    LEVEL_CLOCKWISE,
    LEVEL_TWO_SIDED,
    LEVEL_WINDING_COUNT
} level_winding;

/* The patterns that the demo's shader paints in place of textures. All but the first take the object's tint. */
/* clang-format off */
#define LEVEL_SURFACES(X) \
    X(PLAIN) X(TINTED) X(PAINTWORK) X(WINDOWS) X(CURTAIN_WALL) X(SHOP_WINDOW) X(MIRROR) \
    X(ASPHALT) X(PAVING) X(LEAVES) X(BARS) X(STRIPES) X(POSTER) X(LAMP) X(LAMPLIT) X(TILES) \
    X(SPECKLED) X(WATER) X(PLASTERWORK) X(PANELS) X(SLATS) X(LABELLED) X(TURF) X(BARK) X(CLAY)
/* clang-format on */
#define LEVEL_SURFACE_ENUMERATOR(name) LEVEL_##name,
typedef enum level_surface { LEVEL_SURFACES(LEVEL_SURFACE_ENUMERATOR) } level_surface;

typedef struct level_vertex {
    float position[3];
    uint8_t colour[3]; /* sRGB */
    uint8_t surface;   /* a level_surface */
} level_vertex;

typedef struct level_mesh {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; /* indices count from `first_vertex` */
    uint32_t first_cluster, cluster_count;
    uint32_t clear_index_count; /* a chunk's water and glass, which follow its other indices */
    uint32_t changed_in;        /* the level_scene's revision that last meshed the chunk */
    cullis_box bounds;
    level_alpha alpha;
    bool two_sided;
    bool has_lines; /* or points: they count for the bounds but are not drawn */
} level_mesh;

typedef struct level_object {
    float transform[16];
    uint32_t mesh;
    uint32_t tint;  /* 0xRRGGBB */
    uint32_t group; /* as in cullis_object_desc */
} level_object;

/* An object that runs along a straight track, and starts over when it reaches the end. */
typedef struct level_mover {
    uint32_t object;
    float start[3], direction[3];
    float length, head_start, step; /* `step` is the distance covered in a frame */
    float pause;   /* if not 0 it shuttles instead, and waits at each end for as long as this distance would take */
    float covered; /* of the track, as level_animate has put it */
} level_mover;

typedef struct level_portal {
    uint32_t cells[2]; /* counted from 1; 0 is outdoors */
    float corners[4][3];
    uint32_t door; /* the mover, counted from 1, that fills it while at the start of its track; or 0 */
} level_portal;

/* Objects that stand still and are loaded together. Their transforms in the level are still the world's. */
typedef struct level_region {
    double origin[3];
    cullis_box bounds; /* relative to `origin` */
    uint32_t first_member, member_count;
} level_region;

typedef struct level {
    level_vertex *vertices;
    uint32_t *indices;
    level_mesh *meshes;
    level_object *objects;
    level_mover *movers;
    cullis_cluster *clusters;
    uint32_t vertex_count, index_count, mesh_count, object_count, mover_count, cluster_count;

    cullis_box *cells;
    level_portal *portals;
    uint32_t cell_count, portal_count;

    level_region *regions;
    uint32_t *members; /* the regions' objects */
    uint32_t region_count, member_count;
    float stream_reach; /* regions are loaded only within this distance of the eye; 0 for always */

    struct block_grid *blocks; /* null unless it is a block world, whose objects are its chunks */
} level;

void level_free(level *world);

/* Starts a mesh and returns its number. Vertices and triangles go to the mesh that was started last. */
uint32_t level_add_mesh(level *world, level_alpha alpha, bool two_sided);
/* Returns the vertex's number within its mesh. */
uint32_t level_add_vertex(level *world, level_vertex vertex);
void level_add_triangle(level *world, uint32_t a, uint32_t b, uint32_t c);

uint32_t level_add_object(level *world, uint32_t mesh, const float transform[16], uint32_t tint);
void level_add_mover(level *world, level_mover mover);
/* Returns its number, counted from 1. */
uint32_t level_add_cell(level *world, cullis_box bounds);
void level_add_portal(level *world, level_portal portal);

/* Puts a mover that far along its track. */
void level_place_mover(level *world, uint32_t mover, float covered);
/* Puts the movers where they are in that frame. */
void level_animate(level *world, double frame);
bool level_portal_is_open(const level *world, uint32_t portal);

level_winding level_object_winding(const level *world, uint32_t object);
cullis_box level_object_bounds(const level *world, uint32_t object);
/* The box that leaves out `share` of the objects on each side, and any that is not finite. */
cullis_box level_trimmed_bounds(const level *world, float share);

#endif
