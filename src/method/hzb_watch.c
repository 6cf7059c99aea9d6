#include "method/hzb_watch.h"

enum { WATCH_FRAMES = 16 };

_Static_assert(sizeof(struct hzb_finding) == HZB_FINDING_WORDS * sizeof(uint32_t) &&
                   HZB_FINDINGS + HZB_MOST_WATCHED * HZB_FINDING_WORDS == HZB_HISTORY,
               "the findings fill their part of the work buffer");

static hzb_watch *find_place(hzb_watch_list *list, uint32_t object, uint64_t frame)
{
    hzb_watch *idlest = list->watches;
    for (hzb_watch *watch = list->watches; watch < list->watches + HZB_MOST_WATCHED; watch++) {
        if (watch->asked_in && watch->object == object)
            return watch;
        idlest = watch->asked_in < idlest->asked_in ? watch : idlest;
    }
    if (idlest->asked_in && idlest->asked_in + 1 >= frame)
        return NULL;
    *idlest = (hzb_watch){.object = object};
    return idlest;
}

const hzb_watch *cullis_hzb_watch(hzb_watch_list *list, const scene_world *world, uint32_t object, hzb_moment now)
{
    hzb_watch *watch = find_place(list, object, now.frame);
    if (!watch)
        return NULL;
    watch->asked_in = now.frame;
    if (watch->found_at.cut_count != now.cut_count ||
        range_holds((commit_range){watch->found_at.commit, now.commit}, object_version(world, object)))
        watch->found_at.frame = 0;
    return watch;
}

bool cullis_hzb_watch_choose(hzb_watch_list *list, uint64_t frame, uint32_t index_count)
{
    bool any = false;
    for (uint32_t i = 0; i < HZB_MOST_WATCHED; i++) {
        hzb_watch *watch = &list->watches[i];
        if (watch->asked_in + WATCH_FRAMES < frame)
            watch->asked_in = 0;
        bool wanted = watch->asked_in && watch->object < index_count;
        list->examined[i] = wanted ? watch->object : HZB_NO_OBJECT;
        any |= wanted;
    }
    return any;
}

void cullis_hzb_watch_learn(hzb_watch_list *list, const uint32_t *words, hzb_moment when)
{
    for (size_t i = 0; i < HZB_MOST_WATCHED; i++) {
        hzb_watch *watch = &list->watches[i];
        if (watch->object != list->examined[i])
            continue;
        memcpy(&watch->finding, words + HZB_FINDING_WORDS * i, sizeof watch->finding);
        watch->found_at = when;
    }
}
