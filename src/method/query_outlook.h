/* Guesses how likely each of a frame's objects is to be seen, and sorts those worth asking about into piles. */
#ifndef CULLIS_METHOD_QUERY_OUTLOOK_H
#define CULLIS_METHOD_QUERY_OUTLOOK_H

#include "method/queries.h"

/* Piles by chance come first, the least likely first. The host's groups follow, each a pile of its own. */
enum { CHANCE_PILES = 8, RECHECK_PILE = CHANCE_PILES, UNASKED_PILE, FIRST_GROUP_PILE };

/* Fills in the method's `outlooks`, `piled` and `pile_ends`. A pile keeps the order of the scene's tree. */
void cullis_queries_forecast(query_method *method, const query_frame *frame, const uint32_t *conditions, float price);

#endif
