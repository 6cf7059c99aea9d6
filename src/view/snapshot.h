/* All that drawing needs of the scene, copied by the cull, since the scene may be committed before the frame is
 * drawn. An entry is an object's position in the frame's ids. */
#ifndef CULLIS_VIEW_SNAPSHOT_H
#define CULLIS_VIEW_SNAPSHOT_H

#include "cullis/frame.h"
#include "method/queries.h"

typedef struct drawn_object {
    float distance;
    uint16_t bucket;
    bool blended;
    cullis_index_range range;
} drawn_object;

/* How large the scene is. Memory is reserved by this, so that no turn of the camera allocates. */
typedef struct scene_sizes {
    uint32_t objects, indices, meshes, buckets, blended;
} scene_sizes;

typedef struct scene_snapshot {
    ARRAY(drawn_object) objects;  /* by entry */
    ARRAY(uint32_t) meshes;       /* by entry: 1 + the mesh's index, or 0 */
    ARRAY(uint32_t) bucket_sizes; /* as they were when `sizes` last changed */
    scene_sizes sizes;
    query_frame queries; /* for that method only */
} scene_snapshot;

/* Fills in the snapshot of a frame whose objects have been found. False if memory ran out. */
bool cullis_take_snapshot(cullis_frame *frame);

void cullis_release_snapshot(scene_snapshot *snapshot, const cullis_hooks *hooks);

#endif
