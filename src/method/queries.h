/* The `queries` method: which objects to ask the GPU about, and what to make of its answers. */
#ifndef CULLIS_METHOD_QUERIES_H
#define CULLIS_METHOD_QUERIES_H

#include "cullis/gate.h"
#include "method/query_lag.h"

/* In place of a condition: the object is not drawn at all. */
#define NOT_DRAWN UINT32_MAX

/* The caller lends the arrays. */
typedef struct query_plan {
    uint32_t *conditions; /* for each subject, 0 or NOT_DRAWN on entry. Becomes 1 + the query that decides its draw */
    cullis_proxy *proxies;
    uint32_t *first_proxy;
    uint32_t proxy_count, query_count;
    uint32_t conditional_count;
    /* Only if lagged, when nothing is conditional: objects given NOT_DRAWN, and those given 1 to be drawn late. */
    uint32_t withheld_count, deferred_count;
} query_plan;

typedef struct query_history {
    uint32_t version;
    uint32_t listed_at, hidden_at;
    uint16_t asked_at;     /* the low bits of a frame */
    uint8_t hidden_streak; /* answers in a row */
    uint8_t flags;
} query_history;

typedef struct question {
    cullis_gate_ticket ticket;
    uint32_t query;
    bool shared; /* with other objects */
} question;

/* An object as it was when it last went into the depth that queries see. */
typedef struct past_occluder {
    oriented_box box;
    uint32_t object, version;
} past_occluder;

/* Ready for cullis_queries_reserve when zeroed. */
typedef struct query_method {
    cullis_gate *gate;
    ARRAY(query_history) histories; /* by object */
    ARRAY(question) questions;      /* those not yet answered, then the last plan's drafts */
    uint32_t question_count, draft_count;
    uint64_t frame, cut_frame;

    bool lagged; /* the rest serves only that mode */
    lag_watch watch;
    ARRAY(past_occluder) occluders;
    uint32_t occluder_count;
    vec3 occluders_eye;
} query_method;

bool cullis_queries_reserve(query_method *method, const cullis_hooks *hooks, const query_frame *frame);

void cullis_queries_release(query_method *method, const cullis_hooks *hooks);

/* Starts frame `number`, voiding what a cut or a change has made stale. Must come before answers are taken in. */
void cullis_queries_begin(query_method *method, const query_frame *frame, uint64_t number, bool cut);

/* Stays within the frame's bounds. Nothing is pending until the plan is issued. */
void cullis_queries_plan(query_method *method, const query_frame *frame, query_plan *plan);

/* Turns the last plan's questions into tickets. False if it has none, so that its results need not be read. */
bool cullis_queries_issue(query_method *method);

/* The results of frame `number`; null if they are lost. */
void cullis_queries_answer(query_method *method, uint64_t number, const uint32_t *samples);

#endif
