/* The objects that the host has lately asked `hzb` to explain, and what the GPU last found of each. */
#ifndef CULLIS_METHOD_HZB_WATCH_H
#define CULLIS_METHOD_HZB_WATCH_H

#include "method/hzb_layout.h"

/* When something was found. */
typedef struct hzb_moment {
    uint64_t frame; /* in the order of preparing; 0 for never */
    uint32_t commit, cut_count;
} hzb_moment;

typedef struct hzb_watch {
    uint32_t object;
    uint64_t asked_in; /* 0 if the place is free */
    hzb_moment found_at;
    struct hzb_finding finding;
} hzb_watch;

/* Empty when zeroed. */
typedef struct hzb_watch_list {
    hzb_watch watches[HZB_MOST_WATCHED];
    uint32_t examined[HZB_MOST_WATCHED]; /* the objects of the report that is under way */
} hzb_watch_list;

/* Starts or prolongs a watch, forgetting a finding that a change or a cut has made stale. Null if all places are
 * taken by objects that were asked about in this frame or the last. */
const hzb_watch *cullis_hzb_watch(hzb_watch_list *list, const scene_world *world, uint32_t object, hzb_moment now);

/* Ends the watches that have not been prolonged, and fills in `examined`. False if there is nothing to examine. */
bool cullis_hzb_watch_choose(hzb_watch_list *list, uint64_t frame, uint32_t index_count);

/* `words` are those from HZB_FINDINGS on. */
void cullis_hzb_watch_learn(hzb_watch_list *list, const uint32_t *words, hzb_moment when);

#endif
