/* Shares out a frame's queries, after Mattausch, Bittner and Wimmer's CHC++ (2008), but by cost alone. A query that is
 * seen has all its objects drawn, so a group grows along the scene's tree until that risk outweighs one more query.
 * Its objects are then blamed a little each, which makes their next groups smaller, down to the one at fault. */
#include "method/query_hull.h"
#include "method/query_outlook.h"
#include "method/query_withhold.h"

enum {
    HORIZON = 32,     /* frames for which an answer is expected to be of use */
    TRIAL_PERIOD = 8, /* frames between the trials of a hull */
    LEAST_WRAPPED = 4 /* objects in a hull */
};

#define MOST_SHARED_BLAME 0.9f
#define MOST_WRAPPED_CHANCE 0.01f
#define TRIAL_SLACK 0.05 /* a hull that is only just hidden would soon be seen */
#define MOST_CROWDING 1e9f

typedef struct planner {
    query_method *method;
    const query_frame *frame;
    query_plan *plan;
    bool crowded; /* something went unasked for want of a query */
} planner;

static const query_outlook *outlook_at(const planner *self, subject_run run, uint32_t i)
{
    return &self->method->outlooks.items[run.entries[i]];
}

static const query_subject *subject_at(const planner *self, subject_run run, uint32_t i)
{
    return &self->frame->subjects.items[run.entries[i]];
}

/* Takes the first `count` off `rest`. */
static subject_run take(subject_run *rest, uint32_t count)
{
    const subject_run taken = {rest->entries, count};
    *rest = (subject_run){rest->entries + count, rest->count - count};
    return taken;
}

/* Takes those that one hull could hold: a group of the host's, or the objects of one node. */
static subject_run take_neighbours(const planner *self, subject_run *rest)
{
    const query_subject *first = subject_at(self, *rest, 0);
    uint32_t count = first->group ? rest->count : 1;
    while (count < rest->count && subject_at(self, *rest, count)->node == first->node)
        count++;
    return take(rest, count);
}

static bool has_room(const planner *self, uint32_t proxies, uint32_t conditional)
{
    const query_plan *plan = self->plan;
    const query_bounds *bounds = &self->frame->bounds;
    return plan->query_count < bounds->queries && plan->proxy_count + proxies <= bounds->proxies &&
           plan->conditional_count + conditional <= bounds->conditional;
}

static bool add_proxy(const planner *self, const oriented_box *box)
{
    bool made = cullis_make_proxy(&self->frame->view, box, &self->plan->proxies[self->plan->proxy_count]);
    self->plan->proxy_count += made;
    return made;
}

static void end_query(query_plan *plan)
{
    if (plan->proxy_count > plan->first_proxy[plan->query_count])
        plan->first_proxy[++plan->query_count] = plan->proxy_count;
}

/* An answer that there is no room for is not taken in, which leaves the object as it is. */
static void draft(const planner *self, uint32_t entry, float blame, bool trial)
{
    query_method *method = self->method;
    if (method->question_count + method->draft_count < method->questions.capacity)
        method->questions.items[method->question_count + method->draft_count++] =
            (question){{.object = self->frame->ids[entry]}, blame, (uint16_t)self->plan->query_count, trial};
}

/* Makes a subject part of the open query, whose proxies cover it. */
static void enrol(const planner *self, uint32_t entry, float blame)
{
    if (self->method->outlooks.items[entry].late) {
        self->plan->conditions[entry] = self->plan->query_count + 1;
        self->plan->conditional_count++;
    }
    /* Replacing a pending ticket every frame would have every slow result refused. */
    if (!cullis_gate_is_pending(self->method->gate, self->frame->ids[entry]))
        draft(self, entry, blame, false);
}

typedef enum wrapping { CANNOT_WRAP, NEEDS_TRIAL, CAN_WRAP } wrapping;

static wrapping wrapping_of(const planner *self, subject_run run)
{
    uint32_t shared_flags = HISTORY_WRAPPED;
    bool settled = run.count >= LEAST_WRAPPED;
    for (uint32_t i = 0; settled && i < run.count; i++) {
        settled = outlook_at(self, run, i)->hidden && outlook_at(self, run, i)->chance <= MOST_WRAPPED_CHANCE;
        shared_flags &= self->method->histories.items[self->frame->ids[run.entries[i]]].flags;
    }
    return !settled ? CANNOT_WRAP : shared_flags ? CAN_WRAP : NEEDS_TRIAL;
}

/* Neighbours tend to show together, so each is likelier to be at fault than its share of the query's chance. */
static float blame_for(float chance, float total_chance)
{
    float blame = MAX(3 * chance / total_chance, 1.5f * chance);
    return MIN(blame, MOST_SHARED_BLAME);
}

/* One query for all of `group`. If it is `indivisible`, what is seen of it counts for each of its objects. */
static void ask(planner *self, subject_run group, bool indivisible)
{
    float total_chance = 0, saving = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        total_chance += outlook_at(self, group, i)->chance;
        /* What is known to be hidden saves a draw now; what turns out to be saves one in each frame to come. */
        saving += subject_at(self, group, i)->cost * (outlook_at(self, group, i)->hidden ? 1.0f : HORIZON);
    }
    if (saving < self->frame->settings.cost)
        return;
    if (!has_room(self, group.count, group.count)) {
        self->crowded |= self->plan->query_count == self->frame->bounds.queries;
        return;
    }
    indivisible |= group.count == 1;
    while (group.count) {
        const subject_run run = take_neighbours(self, &group);
        bool wrapped = wrapping_of(self, run) == CAN_WRAP;
        if (wrapped) {
            const oriented_box hull = cullis_hull_of(self->frame, run, 0);
            wrapped = add_proxy(self, &hull);
        }
        for (uint32_t i = 0; i < run.count; i++)
            if (wrapped || add_proxy(self, &subject_at(self, run, i)->box))
                enrol(self, run.entries[i],
                      indivisible ? 1 : blame_for(outlook_at(self, run, i)->chance, total_chance));
    }
    end_query(self->plan);
}

/* `rest` is in rising order of chance. */
static void ask_in_groups(planner *self, subject_run rest)
{
    float most_risk = self->frame->settings.cost * (1 + self->method->crowding);
    while (rest.count) {
        float chance = outlook_at(self, rest, 0)->chance, cost = subject_at(self, rest, 0)->cost;
        uint32_t count = 1;
        for (; count < rest.count; count++) {
            chance += outlook_at(self, rest, count)->chance;
            cost += subject_at(self, rest, count)->cost;
            if (chance * cost > most_risk || chance > 1)
                break;
        }
        ask(self, take(&rest, count), false);
    }
}

static void ask_if_due(planner *self, subject_run group)
{
    float need = 0;
    for (uint32_t i = 0; i < group.count; i++)
        need += outlook_at(self, group, i)->need;
    if (need >= 1)
        ask(self, group, true);
}

/* Asks, with no draw at stake, whether hulls are hidden too. */
static void try_hulls(const planner *self, subject_run rest)
{
    while (rest.count && has_room(self, 1, 0)) {
        const subject_run run = take_neighbours(self, &rest);
        if ((self->method->frame + subject_at(self, run, 0)->node) % TRIAL_PERIOD ||
            wrapping_of(self, run) != NEEDS_TRIAL)
            continue;
        const oriented_box hull = cullis_hull_of(self->frame, run, TRIAL_SLACK);
        if (cullis_hull_saving(self->frame, run, &hull) * TRIAL_PERIOD < self->frame->settings.cost ||
            !add_proxy(self, &hull))
            continue;
        for (uint32_t i = 0; i < run.count; i++)
            draft(self, run.entries[i], 0, true);
        end_query(self->plan);
    }
}

static subject_run piles(const query_method *method, uint32_t first, uint32_t last)
{
    uint32_t start = first ? method->pile_ends.items[first - 1] : 0;
    return (subject_run){method->piled.items + start, method->pile_ends.items[last] - start};
}

/* The more a query is likely to save, the earlier it gets the pool. */
static void ask_all(planner *self)
{
    query_method *method = self->method;
    const uint32_t end_pile = FIRST_GROUP_PILE + self->frame->group_count;
    cullis_queries_forecast(method, self->frame, self->plan->conditions,
                            self->frame->settings.cost * (1 + method->crowding));
    for (uint32_t pile = FIRST_GROUP_PILE; pile < end_pile; pile++)
        ask_if_due(self, piles(method, pile, pile));
    ask_in_groups(self, piles(method, 0, CHANCE_PILES - 1));
    for (subject_run rest = piles(method, RECHECK_PILE, RECHECK_PILE); rest.count;)
        ask(self, take(&rest, 1), true);
    for (uint32_t pile = FIRST_GROUP_PILE; pile < end_pile; pile++)
        try_hulls(self, piles(method, pile, pile));
    try_hulls(self, piles(method, 0, CHANCE_PILES - 1));
    method->crowding = self->crowded ? MIN(2 * method->crowding + 1, MOST_CROWDING) : method->crowding * 0.875f;
}

void cullis_queries_plan(query_method *method, const query_frame *frame, query_plan *plan)
{
    method->draft_count = 0;
    plan->first_proxy[0] = 0;
    planner self = {method, frame, plan, false};
    if (frame->count && !(frame->settings.lagged && method->watch.rushing))
        ask_all(&self);
    if (frame->settings.lagged)
        cullis_queries_withhold(method, frame, plan);
}
