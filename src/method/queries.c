/* What the gate holds hidden is drawn under a query of this frame, so a late or wrong belief costs time but never a
 * pixel. Beliefs are kept fresh with few queries, after Mattausch, Bittner and Wimmer's CHC++ (2008): objects that
 * stay hidden share one, and visible ones are rechecked in turns. */
#include "method/queries.h"

enum {
    RECHECK_PERIOD = 8, /* frames */
    SETTLED_STREAK = 2, /* "hidden" answers after which an object shares a query */
    STALE_AGE = 16      /* frames without a ticket, after which an object was surely out of view */
};

enum {
    CONFIRMED = 1, /* its last answer was about it, not about a group or lost */
    CHANGED = 2,   /* since the last frame it was in */
    RESTLESS = 4   /* and before that too, so an answer would be void when it came */
};

bool cullis_queries_reserve(query_method *method, const cullis_hooks *hooks, const query_frame *frame)
{
    if (!method->gate && cullis_gate_create(&(cullis_gate_desc){.hooks = *hooks}, &method->gate) != CULLIS_OK)
        return false;
    /* Void tickets stay in the list until their results come, beside those that replaced them. */
    return cullis_gate_reserve(method->gate, frame->index_count) == CULLIS_OK &&
           RESERVE(hooks, method->histories, frame->index_count) &&
           (!frame->settings.lagged || RESERVE(hooks, method->occluders, frame->object_count)) &&
           RESERVE(hooks, method->questions, 2 * (size_t)frame->bounds.conditional);
}

void cullis_queries_release(query_method *method, const cullis_hooks *hooks)
{
    cullis_gate_destroy(method->gate);
    RELEASE(hooks, method->histories);
    RELEASE(hooks, method->questions);
    RELEASE(hooks, method->occluders);
}

static uint32_t age_of(const query_method *method, const query_history *history)
{
    return (uint16_t)(method->frame - history->asked_at);
}

/* Voids what is known of the objects behind each occluder that has changed or gone. */
static void uncover(query_method *method, const query_frame *frame)
{
    const lens *camera = frame->view.camera;
    const vec3 shift = sub3(method->occluders_eye, camera->eye);
    for (uint32_t i = 0; i < method->occluder_count; i++) {
        past_occluder *past = &method->occluders.items[i];
        const query_history *history = &method->histories.items[past->object];
        if (history->listed_at == (uint32_t)method->frame && history->version == past->version)
            continue;
        for (int axis = 0; axis < 3; axis++)
            past->box.centre[axis] += (float)shift.v[axis];
        cullis_lag_disturb(&method->watch, camera, &past->box);
    }
    method->occluder_count = 0;
    for (uint32_t i = 0; method->watch.disturbed && i < frame->count; i++) {
        const query_subject *subject = &frame->subjects.items[i];
        if (subject->node != NO_PLACE && cullis_lag_is_disturbed(&method->watch, camera, &subject->box))
            cullis_gate_force_visible(method->gate, frame->ids[i]);
    }
}

void cullis_queries_begin(query_method *method, const query_frame *frame, uint64_t number, bool cut)
{
    method->frame = number;
    if (cut || (frame->settings.lagged && !method->lagged && number > 1)) {
        cullis_gate_camera_cut(method->gate);
        method->cut_frame = number;
    }
    for (uint32_t i = 0; i < frame->count; i++) {
        query_history *history = &method->histories.items[frame->ids[i]];
        uint32_t version = frame->subjects.items[i].version, age = age_of(method, history);
        if (history->version != version) {
            cullis_gate_force_visible(method->gate, frame->ids[i]);
            uint8_t flags = history->flags & CHANGED ? CHANGED | RESTLESS : CHANGED;
            *history = (query_history){.version = version, .flags = flags};
        } else if (age > STALE_AGE || age > number - method->cut_frame) {
            history->hidden_streak = history->flags = 0;
        } else {
            history->flags &= CONFIRMED;
        }
        if (frame->settings.lagged && history->listed_at != (uint32_t)(number - 1))
            cullis_gate_force_visible(method->gate, frame->ids[i]);
        history->listed_at = (uint32_t)number;
    }
    method->lagged = frame->settings.lagged;
    if (method->lagged) {
        cullis_lag_begin(&method->watch, frame, number);
        uncover(method, frame);
    }
}

/* In the order that they get the pool: the more a query is likely to save, the earlier. */
typedef enum need { NEEDS_SHARED_TEST, NEEDS_OWN_TEST, NEEDS_RECHECK, NEEDS_NOTHING } need;

static need need_of(const query_method *method, uint32_t object)
{
    const query_history *history = &method->histories.items[object];
    if (!cullis_gate_is_visible(method->gate, object))
        return history->hidden_streak >= SETTLED_STREAK ? NEEDS_SHARED_TEST : NEEDS_OWN_TEST;
    bool turn_has_come = (method->frame + object) % RECHECK_PERIOD < age_of(method, history);
    bool due = !(history->flags & RESTLESS) && (turn_has_come || !(history->flags & CONFIRMED));
    return due && !cullis_gate_is_pending(method->gate, object) ? NEEDS_RECHECK : NEEDS_NOTHING;
}

static bool has_room_to_ask(const query_method *method)
{
    return method->question_count + method->draft_count < method->questions.capacity;
}

static void plan_for(need wanted, query_method *method, const query_frame *frame, query_plan *plan)
{
    uint32_t open_node = NO_PLACE; /* whose objects may join the last query */
    for (uint32_t i = 0; i < frame->count && plan->proxy_count < frame->bounds.proxies; i++) {
        const query_subject *subject = &frame->subjects.items[i];
        uint32_t object = frame->ids[i];
        if (plan->conditions[i] || subject->node == NO_PLACE || need_of(method, object) != wanted)
            continue;
        bool joins = subject->node == open_node;
        if ((!joins && plan->query_count == frame->bounds.queries) ||
            (wanted == NEEDS_RECHECK && !has_room_to_ask(method)))
            return;
        if (!cullis_make_proxy(&frame->view, &subject->box, &plan->proxies[plan->proxy_count]))
            continue;
        plan->query_count += !joins;
        plan->first_proxy[plan->query_count] = ++plan->proxy_count;
        if (wanted == NEEDS_SHARED_TEST)
            open_node = subject->node;
        if (wanted != NEEDS_RECHECK) {
            plan->conditions[i] = plan->query_count;
            plan->conditional_count++;
        }
        /* Replacing a pending ticket every frame would have every slow result refused. */
        if (has_room_to_ask(method) && !cullis_gate_is_pending(method->gate, object))
            method->questions.items[method->question_count + method->draft_count++] =
                (question){.ticket.object = object, .query = plan->query_count - 1};
    }
}

/* Turns the plan's conditions into what the gate says. What keeps changing is drawn after the queries, so that it
 * hides nothing. */
static void act_on_gate(query_method *method, const query_frame *frame, query_plan *plan)
{
    plan->conditional_count = 0;
    method->occluders_eye = frame->view.camera->eye;
    for (uint32_t i = 0; i < frame->count; i++) {
        const query_subject *subject = &frame->subjects.items[i];
        const query_history *history = &method->histories.items[frame->ids[i]];
        if (plan->conditions[i] == NOT_DRAWN)
            continue;
        if (plan->conditions[i] &&
            cullis_lag_holds(&method->watch, &subject->box, (uint32_t)method->frame - history->hidden_at)) {
            plan->conditions[i] = NOT_DRAWN;
            plan->withheld_count++;
            continue;
        }
        bool unsteady = subject->node == NO_PLACE || subject->deforms || history->flags & RESTLESS;
        plan->conditions[i] = unsteady && !subject->blended;
        plan->deferred_count += plan->conditions[i];
        if (!unsteady && !subject->blended)
            method->occluders.items[method->occluder_count++] =
                (past_occluder){subject->box, frame->ids[i], subject->version};
    }
}

void cullis_queries_plan(query_method *method, const query_frame *frame, query_plan *plan)
{
    method->draft_count = 0;
    plan->first_proxy[0] = 0;
    plan_for(NEEDS_SHARED_TEST, method, frame, plan);
    plan_for(NEEDS_OWN_TEST, method, frame, plan);
    plan_for(NEEDS_RECHECK, method, frame, plan);
    for (uint32_t i = 0; i < method->draft_count; i++) {
        question *draft = &method->questions.items[method->question_count + i];
        draft->shared = plan->first_proxy[draft->query + 1] - plan->first_proxy[draft->query] > 1;
    }
    if (method->lagged)
        act_on_gate(method, frame, plan);
}

bool cullis_queries_issue(query_method *method)
{
    uint32_t first = method->question_count;
    for (; method->draft_count; method->draft_count--) {
        cullis_gate_ticket *ticket = &method->questions.items[method->question_count++].ticket;
        method->histories.items[ticket->object].asked_at = (uint16_t)method->frame;
        /* A failure leaves no ticket, which the gate will refuse. */
        (void)cullis_gate_issue(method->gate, ticket->object, method->frame, ticket);
    }
    return method->question_count > first;
}

void cullis_queries_answer(query_method *method, uint64_t number, const uint32_t *samples)
{
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < method->question_count; i++) {
        const question *asked = &method->questions.items[i];
        if (asked->ticket.frame != number) {
            method->questions.items[waiting++] = *asked;
            continue;
        }
        bool seen = !samples || samples[asked->query];
        if (cullis_gate_resolve(method->gate, asked->ticket, seen) != CULLIS_COMMITTED)
            continue;
        query_history *history = &method->histories.items[asked->ticket.object];
        history->hidden_at = (uint32_t)number;
        history->hidden_streak = (uint8_t)(seen ? 0 : MIN(history->hidden_streak + 1, UINT8_MAX));
        history->flags = samples && !(seen && asked->shared) ? CONFIRMED : 0;
    }
    method->question_count = waiting;
}
