/* Two things foretell a change: the answers about an object have not agreed for long, or its neighbours in the scene's
 * tree are in the other state. The rates below were fitted to walks through several scenes. They affect only how many
 * queries and hidden objects are drawn. */
#include "method/query_outlook.h"

/* The chance of a change in a frame is one of these rates over the length of the streak. */
#define SHOWING_RATE 0.01f
#define SHOWING_RATE_AMONG_VISIBLE 0.5f
#define HIDING_RATE 0.08f
#define HIDING_RATE_AMONG_HIDDEN 0.3f
#define LONGEST_HIDDEN_STREAK 256.0f
#define LONGEST_VISIBLE_STREAK 32.0f

#define UNKNOWN_CHANCE 0.1f  /* where no neighbour is known; it weighs as much as one */
#define DOUBTED_CHANCE 0.05f /* of an object that was hidden until the gate forgot it */
#define MOST_HIDDEN_CHANCE 0.4f

/* An object that covers this share of the viewport is drawn early if it has a fair chance of being seen. */
#define OCCLUDER_SHARE 0.001
#define FAIR_CHANCE 0.1f

/* What is known of the objects of one node. */
typedef struct neighbourhood {
    float known, visible;
} neighbourhood;

static neighbourhood survey(const query_method *method, const uint32_t *ids, uint32_t count)
{
    neighbourhood around = {0};
    for (uint32_t i = 0; i < count; i++) {
        const query_history *history = &method->histories.items[ids[i]];
        around.known += history->flags & HISTORY_UNKNOWN ? 0.0f : 1.0f;
        around.visible += history->chance;
    }
    return around;
}

static float visible_share(const neighbourhood *around)
{
    return around->visible / MAX(around->known, 1);
}

/* Until the next answer can come. */
static float chance_of_showing(const query_method *method, const query_history *history, const neighbourhood *around)
{
    float rate = SHOWING_RATE + SHOWING_RATE_AMONG_VISIBLE * sqrtf(visible_share(around));
    float chance = rate / (MIN((float)(method->frame - history->since), LONGEST_HIDDEN_STREAK) + 1) *
                   (float)MAX(method->latency, 1);
    return MIN(chance, MOST_HIDDEN_CHANCE);
}

/* Asking every T frames costs price / T a frame, and draws the object in vain for T / 2 frames each time it hides.
 * `turn` spreads objects of like period over the frames. */
static float need_of_recheck(const query_method *method, const query_history *history, const neighbourhood *around,
                             float price_in_draws, uint32_t turn)
{
    float streak = (float)(method->frame - history->since), wait = (float)(method->frame - history->asked_at);
    /* A first sighting may have been through an occluder that came late, and is early by now. */
    if (streak > 0 && !(history->flags & HISTORY_CONFIRMED))
        return 1;
    /* When a door shuts, the few objects whose turn it was give away the rest. */
    const recheck_news *news = &method->news;
    if (2 * news->hidden > news->count + 2 && wait > (float)(method->frame - news->frame))
        return 1;
    float rate = HIDING_RATE + HIDING_RATE_AMONG_HIDDEN * (1 - visible_share(around));
    float best_period_squared = 2 * price_in_draws * (MIN(streak, LONGEST_VISIBLE_STREAK) + 4) / rate;
    float stretch = 0.5f + (float)(turn * 2654435769u >> 24) / 256;
    return wait * wait / (best_period_squared * stretch * stretch);
}

static bool may_occlude(const query_frame *frame, const query_subject *subject)
{
    const lens *camera = frame->view.camera;
    return cullis_box_pixels(&frame->view, &subject->box) > OCCLUDER_SHARE * camera->width * camera->height;
}

/* Chances that differ by less than four times share a pile. */
static uint32_t pile_for_chance(float chance)
{
    uint32_t pile = CHANCE_PILES - 1;
    for (float least = 0.25f; pile && chance < least; pile--)
        least /= 4;
    return pile;
}

static query_outlook outlook_of(const query_method *method, const query_frame *frame, uint32_t entry,
                                const neighbourhood *around, float price)
{
    const query_subject *subject = &frame->subjects.items[entry];
    uint32_t object = frame->ids[entry];
    const query_history *history = &method->histories.items[object];
    query_outlook outlook = {.chance = MAX(history->chance, DOUBTED_CHANCE), .need = 1, .late = true};
    if (history->flags & HISTORY_UNKNOWN) {
        outlook.chance = (around->visible + UNKNOWN_CHANCE) / (around->known + 1);
        outlook.late = !(history->flags & HISTORY_FRESH) && !may_occlude(frame, subject);
    } else if (!cullis_gate_is_visible(method->gate, object)) {
        outlook.chance = chance_of_showing(method, history, around);
        outlook.hidden = true;
    } else if (history->chance >= 1) {
        outlook.late = false;
        outlook.need =
            need_of_recheck(method, history, around, price / subject->cost, subject->group ? subject->group : object);
    } else if (history->chance > 0) {
        outlook.chance = history->chance;
        outlook.late = outlook.chance < FAIR_CHANCE || !may_occlude(frame, subject);
    }
    outlook.late &= !frame->settings.lagged;
    if (!outlook.late && cullis_gate_is_pending(method->gate, object))
        outlook.need = 0;
    if (subject->group)
        outlook.pile = FIRST_GROUP_PILE + subject->group - 1;
    else if (outlook.need >= 1)
        outlook.pile = outlook.chance < 1 ? pile_for_chance(outlook.chance) : RECHECK_PILE;
    else
        outlook.pile = UNASKED_PILE;
    return outlook;
}

static bool can_be_asked(const query_method *method, const query_frame *frame, uint32_t entry)
{
    bool restless = method->histories.items[frame->ids[entry]].flags & HISTORY_RESTLESS;
    return frame->subjects.items[entry].node != NO_PLACE && !(frame->settings.lagged && restless);
}

void cullis_queries_forecast(query_method *method, const query_frame *frame, const uint32_t *conditions, float price)
{
    const query_subject *subjects = frame->subjects.items;
    uint32_t *ends = method->pile_ends.items, pile_count = FIRST_GROUP_PILE + frame->group_count;
    memset(ends, 0, pile_count * sizeof *ends);
    for (uint32_t first = 0, end = 0; first < frame->count; first = end) {
        while (end < frame->count && subjects[end].node == subjects[first].node)
            end++;
        const neighbourhood around = survey(method, frame->ids + first, end - first);
        for (uint32_t entry = first; entry < end; entry++) {
            query_outlook *outlook = &method->outlooks.items[entry];
            if (conditions[entry] != NOT_DRAWN && can_be_asked(method, frame, entry))
                *outlook = outlook_of(method, frame, entry, &around, price);
            else
                *outlook = (query_outlook){.pile = UNASKED_PILE};
            ends[outlook->pile]++;
        }
    }
    for (uint32_t pile = 0, start = 0; pile < pile_count; pile++) {
        uint32_t count = ends[pile];
        ends[pile] = start;
        start += count;
    }
    for (uint32_t entry = 0; entry < frame->count; entry++)
        method->piled.items[ends[method->outlooks.items[entry].pile]++] = entry;
}
