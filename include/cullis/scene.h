/* What exists: meshes, the objects that place them in the world, and the regions that those are loaded in.
 *
 * Threads: edits wait for cullis_scene_commit, so one thread at a time may edit while any number of views cull.
 * Every call here is an edit. Only the commit must not overlap a cull, or any other call on a view's culling side. */
#ifndef CULLIS_SCENE_H
#define CULLIS_SCENE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_OBJECTS (1u << 26)
#define CULLIS_MAX_MESHES (1u << 24)
#define CULLIS_MAX_BUCKETS (1u << 16)
#define CULLIS_MAX_GROUPS (1u << 24)
#define CULLIS_MAX_REGIONS (1u << 20)
#define CULLIS_MAX_LODS 8
#define CULLIS_MAX_CLUSTERS (1u << 16) /* in one mesh */

typedef struct cullis_scene cullis_scene;

/* All-zero is no mesh. */
typedef struct cullis_mesh_id {
    uint32_t index, generation;
} cullis_mesh_id;

/* All-zero is no object. Frames and shaders name an object by `index` alone. Indices count up from 0 in the order
 * of adding; that of a removed object is given out again after the next commit. */
typedef struct cullis_object_id {
    uint32_t index, generation;
} cullis_object_id;

/* All-zero is no region: the scene's own coordinates. */
typedef struct cullis_region_id {
    uint32_t index, generation;
} cullis_region_id;

typedef struct cullis_scene_desc {
    cullis_hooks hooks; /* the scene's views use them too */
    double origin[3];   /* what is in no region is placed relative to this point of the world */
} cullis_scene_desc;

/* A part of the world that is loaded and unloaded together. */
typedef struct cullis_region_desc {
    double origin[3]; /* what is in the region is placed relative to this point of the world */
    /* Where its objects will be, relative to `origin`. Only cullis_view_look_ahead needs it. */
    const cullis_box *bounds;
} cullis_region_desc;

/* Where a mesh lies in the host's index and vertex buffers. */
typedef struct cullis_index_range {
    uint32_t first_index, index_count;
    int32_t base_vertex;
} cullis_index_range;

/* A run of a mesh's triangles that `hzb` culls by itself. The sphere and the cone are those of meshopt_Bounds, in the
 * mesh's space. */
typedef struct cullis_cluster {
    uint32_t first_index, index_count; /* counted from the start of the mesh's `range` */
    float centre[3], radius;
    /* All of it faces away from an eye for which dot(normalize(apex - eye), axis) >= cutoff. A zero axis: never.
     * Cones are ignored in a mesh that is two-sided, or whose `triangles` have `reversed_winding`. */
    float cone_apex[3], cone_axis[3], cone_cutoff;
    cullis_box box; /* a tighter bound culls more. Default: the sphere's */
} cullis_cluster;

typedef struct cullis_mesh_desc {
    cullis_triangles triangles; /* what the host draws. Give these, or `bounds`, or both */
    /* Holds all that is drawn, in every LOD. Giving it says that `triangles` may not be the whole of it. */
    const cullis_box *bounds;
    bool opaque;    /* every pixel of it is drawn and writes depth, so it may hide other objects */
    bool two_sided; /* drawn without face culling */
    /* A hand-made stand-in that occludes in place of `triangles`, opaque or not. It must lie inside them. */
    cullis_triangles occluder;
    float occluder_priority;  /* at 2, it occludes as readily as a mesh with triangles twice the area; default 1 */
    cullis_index_range range; /* needed only for instanced and indirect drawing */
    /* One after the other, they make up all of `range`. Objects that deform or are blended do not use them. */
    const cullis_cluster *clusters;
    uint32_t cluster_count;
    /* The next LOD, which is drawn in place of this mesh beyond `coarser_distance`. It may have a next of its own, at
     * a greater distance. */
    cullis_mesh_id coarser;
    float coarser_distance;
} cullis_mesh_desc;

typedef enum cullis_object_flags {
    CULLIS_OBJECT_SEE_THROUGH = 1, /* hides nothing, whatever its mesh: it is fading, dithered or cut out */
    CULLIS_OBJECT_BLENDED = 2,     /* hides nothing, and is drawn in the blended phase */
    CULLIS_OBJECT_DISABLED = 4     /* is not drawn and hides nothing */
} cullis_object_flags;

typedef struct cullis_object_desc {
    cullis_mesh_id mesh;    /* give this, or `bounds`, or both */
    const float *transform; /* affine: region from mesh. Default: identity */
    cullis_region_id region;
    /* `bounds` replaces the mesh's and `margin` grows them, both in the mesh's space. Either marks an object that
     * deforms, and so hides nothing. */
    const cullis_box *bounds;
    float margin;
    uint32_t bucket; /* objects of one bucket are drawn with the same state. Number buckets from 0, without gaps */
    uint32_t flags;  /* cullis_object_flags */
    /* For `queries`: objects that come into sight together, such as those of a room, share a query if they share a
     * group. Number groups from 1, without gaps. Default: Cullis does the grouping. */
    uint32_t group;
    uint32_t layers;    /* bits; a view draws the object if it shares one. Default: 1 */
    float max_distance; /* from the eye to its bounds; beyond that it is not drawn. Default: no limit */
    float min_pixels;   /* not drawn while its bounds' diagonal would look shorter mid-screen. Default: the view's */
    float lod_scale;    /* multiplies its mesh's LOD distances; default 1 */
} cullis_object_desc;

/* A null `desc` takes the defaults. */
cullis_result cullis_scene_create(const cullis_scene_desc *desc, cullis_scene **scene);

/* Destroy the scene's views first. Null is allowed. */
void cullis_scene_destroy(cullis_scene *scene);

/* Copies what it needs of the triangles; objects share that copy. The mesh can be used at once. */
cullis_result cullis_scene_add_mesh(cullis_scene *scene, const cullis_mesh_desc *desc, cullis_mesh_id *mesh);

/* Refused while an object or a finer LOD uses the mesh. */
cullis_result cullis_scene_remove_mesh(cullis_scene *scene, cullis_mesh_id mesh);

/* `object` may be null if the id is not wanted. An object whose transform or bounds are not finite is always
 * visible and hides nothing. */
cullis_result cullis_scene_add_object(cullis_scene *scene, const cullis_object_desc *desc, cullis_object_id *object);

cullis_result cullis_scene_move_object(cullis_scene *scene, cullis_object_id object, const float transform[16]);

/* Replaces everything about the object but its id. */
cullis_result cullis_scene_change_object(cullis_scene *scene, cullis_object_id object, const cullis_object_desc *desc);

cullis_result cullis_scene_remove_object(cullis_scene *scene, cullis_object_id object);

cullis_result cullis_scene_add_region(cullis_scene *scene, const cullis_region_desc *desc, cullis_region_id *region);

/* Removes the region's objects and cells. It stays, to be loaded again. */
cullis_result cullis_scene_unload_region(cullis_scene *scene, cullis_region_id region);

/* Unloads it first. */
cullis_result cullis_scene_remove_region(cullis_scene *scene, cullis_region_id region);

/* Makes all edits so far take effect together. If it fails, none has, and they wait for the next commit. Its time
 * grows with the edits, not with the scene. */
cullis_result cullis_scene_commit(cullis_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
