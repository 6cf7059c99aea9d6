/* Which of a set of things changed since a commit, found without looking at those that did not.
 *
 * Commits are numbered from 1 and wrap. After 2^32 of them an old change can pass for a new one, which does no harm. */
#ifndef CULLIS_SCENE_CHANGES_H
#define CULLIS_SCENE_CHANGES_H

#include "base/word_pages.h"

enum { CHANGE_LEVELS = 4, CHANGE_FAN_BITS = 5 };

/* Empty when zeroed. Level 0 holds the commit that last changed each thing, and each level above the latest of 32. */
typedef struct change_log {
    word_pages levels[CHANGE_LEVELS];
} change_log;

/* The commits after `since`, up to and including `until`. */
typedef struct commit_range {
    uint32_t since, until;
} commit_range;

static inline bool range_holds(commit_range range, uint32_t commit)
{
    return commit - range.since - 1 < range.until - range.since;
}

static inline bool change_log_reserve(change_log *log, const cullis_hooks *hooks, size_t count)
{
    for (int level = 0; level < CHANGE_LEVELS; level++)
        if (!word_pages_reserve(&log->levels[level], hooks, (count >> CHANGE_FAN_BITS * level) + 1))
            return false;
    return true;
}

static inline void change_log_release(change_log *log, const cullis_hooks *hooks)
{
    for (int level = 0; level < CHANGE_LEVELS; level++)
        word_pages_release(&log->levels[level], hooks);
}

static inline void note_change(change_log *log, uint32_t index, uint32_t commit)
{
    *paged_word(&log->levels[0], index) = commit;
    for (int level = 1; level < CHANGE_LEVELS; level++) {
        uint32_t *latest = paged_word(&log->levels[level], index >> CHANGE_FAN_BITS * level);
        if (*latest == commit)
            return;
        *latest = commit;
    }
}

/* The first from `index` on that changed in `range`, or one that is not below `end`. A null log has all changed. */
static inline uint32_t next_change(const change_log *log, commit_range range, uint32_t index, uint32_t end)
{
    for (int level = CHANGE_LEVELS - 1; log && level >= 0 && index < end; level--) {
        int shift = CHANGE_FAN_BITS * level;
        if (!range_holds(range, *paged_word(&log->levels[level], index >> shift))) {
            index = ((index >> shift) + 1) << shift;
            level = CHANGE_LEVELS;
        }
    }
    return index;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_CHANGE(index, log, range, end)                                                                        \
    for (uint32_t index = 0; (index = next_change(log, range, index, end)) < (end); index++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
