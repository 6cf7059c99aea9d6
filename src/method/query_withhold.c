#include "method/query_withhold.h"

void cullis_queries_uncover(query_method *method, const query_frame *frame, uint64_t number)
{
    const lens *camera = frame->view.camera;
    const vec3 shift = sub3(method->occluders_eye, camera->eye);
    method->occluders_eye = camera->eye;
    cullis_lag_begin(&method->watch, frame, number);
    for (uint32_t i = 0; i < method->occluder_count; i++) {
        past_occluder *past = &method->occluders.items[i];
        const query_history *history = &method->histories.items[past->object];
        for (int axis = 0; axis < 3; axis++)
            past->box.centre[axis] += (float)shift.v[axis];
        if (history->listed_at != method->frame || history->version != past->version)
            cullis_lag_disturb(&method->watch, camera, &past->box);
    }
    for (uint32_t i = 0; method->watch.disturbed && i < frame->count; i++) {
        const query_subject *subject = &frame->subjects.items[i];
        if (subject->node != NO_PLACE && cullis_lag_is_disturbed(&method->watch, camera, &subject->box))
            cullis_gate_force_visible(method->gate, frame->ids[i]);
    }
}

void cullis_queries_withhold(query_method *method, const query_frame *frame, query_plan *plan)
{
    method->occluder_count = 0;
    for (uint32_t i = 0; i < frame->count; i++) {
        const query_subject *subject = &frame->subjects.items[i];
        uint32_t object = frame->ids[i];
        const query_history *history = &method->histories.items[object];
        if (plan->conditions[i] == NOT_DRAWN)
            continue;
        if (!cullis_gate_is_visible(method->gate, object) &&
            cullis_lag_holds(&method->watch, &subject->box, method->frame - history->answered_for)) {
            plan->conditions[i] = NOT_DRAWN;
            plan->withheld_count++;
        } else if (subject->blended) {
            continue;
        } else if (subject->node == NO_PLACE || subject->deforms || history->flags & HISTORY_RESTLESS) {
            /* Drawn after the queries, it hides nothing from them, so its every move need not void their answers. */
            plan->conditions[i] = 1;
            plan->deferred_count++;
        } else {
            method->occluders.items[method->occluder_count++] = (past_occluder){subject->box, object, subject->version};
        }
    }
}
