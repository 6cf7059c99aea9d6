/* The `queries` method: what the GPU has answered, and what to ask it next. */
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

enum {
    HISTORY_UNKNOWN = 1,   /* nothing has been heard of it since it came into view or changed, or since a cut */
    HISTORY_CHANGED = 2,   /* since the frame before */
    HISTORY_RESTLESS = 4,  /* and before that too, so the gate will refuse every answer */
    HISTORY_FRESH = 8,     /* it is unknown because it changed, or because the view is new */
    HISTORY_WRAPPED = 16,  /* a hull around it and its neighbours was found hidden */
    HISTORY_CONFIRMED = 32 /* its last two answers agreed */
};

/* What is known of an object beyond the gate's one bit. Frames are given by their low bits. */
typedef struct query_history {
    uint32_t version;
    uint32_t listed_at, asked_at; /* the last frame that it was in, and that it got a ticket in */
    uint32_t answered_for;        /* the frame of its last answer */
    uint32_t since;               /* the frame from which all answers about it have agreed */
    float chance;                 /* that it can be seen, by its last answer: below 1 if it shared the query */
    uint32_t flags;
    uint32_t samples; /* of that answer, for explanations; 0 if it was lost */
} query_history;

typedef struct question {
    cullis_gate_ticket ticket; /* of a trial, only the object and the frame are set */
    float blame;               /* the object's chance, should the query be seen */
    uint16_t query;
    bool trial; /* of a hull around the object and its neighbours */
} question;

/* An object as it was when it last went into the depth that queries see. */
typedef struct past_occluder {
    oriented_box box;
    uint32_t object, version;
} past_occluder;

/* What is expected of a subject in this frame. */
typedef struct query_outlook {
    float chance;  /* that its proxy is seen */
    float need;    /* for a query: one is due at 1. The needs of objects that share a query add up */
    uint32_t pile; /* of those that may share queries */
    bool hidden;   /* the gate says so */
    bool late;     /* it is better drawn under a condition than early */
} query_outlook;

/* What the latest rechecks found of objects that had been visible for some time. */
typedef struct recheck_news {
    uint32_t frame; /* that they were asked in */
    uint32_t count, hidden;
} recheck_news;

/* Ready for cullis_queries_reserve when zeroed. */
typedef struct query_method {
    cullis_gate *gate;
    ARRAY(query_history) histories; /* by object */
    ARRAY(question) questions;      /* those not yet answered, then the last plan's drafts */
    uint32_t question_count, draft_count;
    uint32_t frame;
    bool started;
    uint32_t latency; /* in frames, of the last answer */
    recheck_news news;
    float crowding; /* raises the price of a query while the pool is too small */

    /* Scratch. */
    ARRAY(query_outlook) outlooks; /* by subject */
    ARRAY(uint32_t) piled;         /* subjects, pile by pile */
    ARRAY(uint32_t) pile_ends;

    /* For the lagged mode. */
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
