/* The visibility gate: what one view believes to be hidden, and which late answers it still accepts.
 *
 * An occlusion result arrives frames after it was asked for. Take a ticket when asking and hand it back with the
 * result; the gate refuses it if the camera or the object has changed since. GPU work is never cancelled. Every view
 * has a gate of its own inside it; this header is for an engine that keeps its own scene.
 *
 * Objects are the host's numbers, dense from 0, and cost 8.25 bytes each. Apart from growing, every call is O(1).
 *
 * Threads: one at a time for each gate, or any number that only make the calls that take it as const. */
#ifndef CULLIS_GATE_H
#define CULLIS_GATE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_GATE_MAX_OBJECTS (1u << 26)

typedef struct cullis_gate cullis_gate;

typedef struct cullis_gate_desc {
    cullis_hooks hooks;
    /* Tells this gate's tickets from those of others. The default comes from its address, which no other living gate
     * has. If a ticket can outlive its gate, give each gate a key that was never used before. */
    uint64_t view_key;
} cullis_gate_desc;

/* A plain value: copy it, keep it or drop it. All-zero is no ticket. */
typedef struct cullis_gate_ticket {
    uint64_t view_key;
    uint64_t generation; /* no two tickets of a gate share one */
    uint64_t frame;      /* the host's note; it plays no part in the verdict */
    uint32_t epoch, object;
} cullis_gate_ticket;

/* Where several reasons to refuse hold, the first is given. */
typedef enum cullis_verdict {
    CULLIS_COMMITTED,
    CULLIS_REFUSED_FOREIGN,  /* this gate did not issue it */
    CULLIS_REFUSED_CUT,      /* issued before a camera cut */
    CULLIS_REFUSED_REPLACED, /* the object has had a newer ticket */
    CULLIS_REFUSED_FORCED,   /* the object was forced visible while it was pending */
    CULLIS_REFUSED_USED,     /* it has committed already */
    CULLIS_VERDICT_COUNT
} cullis_verdict;

typedef struct cullis_gate_counters {
    uint64_t issued;
    uint64_t verdicts[CULLIS_VERDICT_COUNT]; /* how often each was given */
    uint32_t pending;                        /* tickets that would commit now */
    uint32_t epoch;                          /* cuts so far. It may wrap; no old ticket passes when it does */
} cullis_gate_counters;

/* A null `desc` takes the defaults. */
cullis_result cullis_gate_create(const cullis_gate_desc *desc, cullis_gate **gate);

/* Null is allowed. */
void cullis_gate_destroy(cullis_gate *gate);

/* After this, issuing for objects below `object_count` does not allocate. */
cullis_result cullis_gate_reserve(cullis_gate *gate, uint32_t object_count);

/* Replaces the object's earlier ticket, and leaves its visibility as it is. On failure `ticket` is no ticket.
 * Generations never wrap: after 2^62 tickets, a century at one a nanosecond, it fails with CULLIS_ERROR_LIMIT. */
cullis_result cullis_gate_issue(cullis_gate *gate, uint32_t object, uint64_t frame, cullis_gate_ticket *ticket);

/* A commit hides the object if no sample passed, shows it otherwise, and uses the ticket up. A refusal changes only
 * its counter. Resolve a result that is lost as 1. */
cullis_verdict cullis_gate_resolve(cullis_gate *gate, cullis_gate_ticket ticket, uint64_t samples_passed);

/* Starts a new epoch: every object is visible and every ticket void. */
void cullis_gate_camera_cut(cullis_gate *gate);

/* Does the same for one object. Call it when the object moves or changes, and when its number goes to another. */
void cullis_gate_force_visible(cullis_gate *gate, uint32_t object);

/* True for any object that the gate knows nothing of. */
bool cullis_gate_is_visible(const cullis_gate *gate, uint32_t object);

/* Whether the object has a ticket that would commit. Issuing over it every frame would starve slow results. */
bool cullis_gate_is_pending(const cullis_gate *gate, uint32_t object);

cullis_gate_counters cullis_gate_get_counters(const cullis_gate *gate);

#ifdef __cplusplus
}
#endif

#endif
