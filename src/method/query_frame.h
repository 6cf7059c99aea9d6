/* What `queries` copies of the scene during the cull, since the scene may be committed before the frame is drawn. */
#ifndef CULLIS_METHOD_QUERY_FRAME_H
#define CULLIS_METHOD_QUERY_FRAME_H

#include "cullis/frame.h"
#include "cullis/queries.h"
#include "method/proxy.h"

typedef struct query_subject {
    oriented_box box;
    uint32_t node; /* of the scene's tree; NO_PLACE for a loose object, which has no box */
    uint32_t version, group;
    uint32_t triangles; /* of its LOD; 0 if the host did not tell */
    float cost;         /* of drawing it, in triangles */
    bool blended, deforms;
} query_subject;

/* The most that a frame of this scene can need. */
typedef struct query_bounds {
    uint32_t queries, proxies;
    uint32_t conditional; /* objects */
} query_bounds;

/* Empty when zeroed. */
typedef struct query_frame {
    cullis_query_settings settings; /* with the cost filled in too */
    proxy_lens view;
    query_bounds bounds;
    uint32_t object_count, index_count, group_count; /* the scene's */
    const uint32_t *ids;                             /* with those of a node next to each other */
    ARRAY(query_subject) subjects;                   /* for each of the ids */
    uint32_t count;
} query_frame;

/* Checks the settings against what the backend can do, and fills in the fixed defaults. A null `backend` is not
 * checked. */
cullis_result cullis_resolve_query_settings(cullis_query_settings *settings, const cullis_backend *backend,
                                            const cullis_hooks *hooks);

/* Keeps the ids and the view's camera. `lods` is by object, and may be null. False if memory ran out. */
bool cullis_capture_query_frame(query_frame *frame, const cullis_query_settings *settings, const scene_world *world,
                                cullis_objects objects, const uint8_t *lods, const proxy_lens *view,
                                const cullis_hooks *hooks);

void cullis_release_query_frame(query_frame *frame, const cullis_hooks *hooks);

#endif
