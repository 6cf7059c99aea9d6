/* What a cull leaves for the drawing side of `hzb`: one upload, and the sizes of the buffers that it goes to. */
#ifndef CULLIS_METHOD_HZB_PLAN_H
#define CULLIS_METHOD_HZB_PLAN_H

#include "base/lens.h"
#include "cullis/batch.h"
#include "cullis/view.h"
#include "method/hzb_layout.h"
#include "method/rules.h"

/* The first three are written by patches. */
enum { HZB_OBJECTS, HZB_GROUPS, HZB_LAYOUT, HZB_PATCHES, HZB_WORK = HZB_PATCHES, HZB_BUFFERS };

enum { VECTOR_WORDS = 4, DRAW_WORDS = sizeof(cullis_draw_command) / sizeof(uint32_t) };

/* A stretch of the upload, in vectors. */
typedef struct hzb_patch {
    uint32_t first, count;
    uint32_t record_size; /* 0 if it is copied in order */
    uint32_t stride;      /* of the records where they are kept */
} hzb_patch;

/* Empty when zeroed. */
typedef struct hzb_plan {
    bool fits;  /* in the backend's buffers. If not, nothing else is set */
    bool whole; /* the patches hold all of the scene, not only what the GPU lacks */
    bool has_clusters;
    uint32_t commit, arranged_at, index_count;

    struct hzb_frame uniforms;
    ARRAY(uint32_t)
    words; /* room for the uniforms, then the patches, the eyes, the mask, and the blended ids and draws */
    size_t word_count, most_words; /* the most for any camera */
    hzb_patch patches[HZB_PATCHES];
    uint32_t eyes_at, eye_words;
    size_t sizes[HZB_BUFFERS], lists_size; /* in bytes */

    ARRAY(bucket_rows) spans;
    ARRAY(uint32_t) blended_buckets;
    uint32_t blended_sources, most_blended;
    /* Null unless the backend has `zero_first_instance`. By row, and by place in a span of blended objects. */
    ARRAY(uint32_t) first_ids;
    ARRAY(uint32_t) blended_first_ids;
} hzb_plan;

/* The culling side's part of the method. Empty when zeroed. */
typedef struct hzb_planner {
    hzb_layout layout;
    uint32_t object_room, group_room; /* in the GPU's buffers */
    uint32_t outgrown_at;             /* the commit at which they last grew, which empties them */
    ARRAY(cullis_candidate) candidates;
    ARRAY(uint64_t) scratch;
} hzb_planner;

typedef struct hzb_request {
    const scene_world *world;
    const lens *camera;
    vec3 drawn_eye; /* in the coordinates that the host draws in */
    const cullis_view_settings *settings;
    uint32_t commit_on_gpu;     /* 0 if none is */
    const cullis_objects *kept; /* by the CPU's stages; null if the GPU is to rule by itself */
    const view_rules *rules;    /* null if none apply */
    uint8_t *rulings;           /* the rules' own. Those of the blended objects are brought up to date */
    uint8_t *lods;              /* by object, and gets theirs too; null if the scene has none */
    size_t max_storage;
    bool zero_first_instance;
    const cullis_hooks *hooks;
} hzb_request;

/* False if memory ran out. */
bool cullis_hzb_plan(hzb_planner *planner, const hzb_request *request, hzb_plan *plan);

/* hzb_blended.c. Appends the ids and draws of the blended objects in the frustum, from far to near. */
bool cullis_hzb_plan_blended(hzb_planner *planner, const hzb_request *request, hzb_plan *plan);

void cullis_hzb_plan_release(hzb_plan *plan, const cullis_hooks *hooks);
void cullis_hzb_planner_release(hzb_planner *planner, const cullis_hooks *hooks);

#endif
