/* The lagged mode of `queries`: leaves out what the gate holds hidden, for as long as that is likely to be true. */
#ifndef CULLIS_METHOD_QUERY_WITHHOLD_H
#define CULLIS_METHOD_QUERY_WITHHOLD_H

#include "method/queries.h"

/* Voids what is known of the objects behind each occluder that has changed or gone. Histories must be up to date. */
void cullis_queries_uncover(query_method *method, const query_frame *frame, uint64_t number);

/* Sets the conditions of a plan that has none. */
void cullis_queries_withhold(query_method *method, const query_frame *frame, query_plan *plan);

#endif
