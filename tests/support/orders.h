/* Goes through every order in which things can happen, by playing each from the start:
 *
 *     order turns = {.depth = 7};
 *     do {
 *         begin();
 *         while (order_goes_on(&turns))
 *             step(order_choose(&turns, choices()));
 *     } while (next_order(&turns)); */
#ifndef CULLIS_TESTS_ORDERS_H
#define CULLIS_TESTS_ORDERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct order {
    uint32_t depth; /* at most 16 */
    uint32_t step, first_new;
    uint32_t chosen[16], choices[16];
    uint64_t count; /* of the orders that are over */
} order;

static inline bool order_goes_on(const order *turns)
{
    return turns->step < turns->depth;
}

static inline uint32_t order_choose(order *turns, uint32_t choices)
{
    turns->choices[turns->step] = choices;
    return turns->chosen[turns->step++];
}

/* False if an earlier order began with the same steps as this one has so far. */
static inline bool order_is_new(const order *turns)
{
    return turns->step > turns->first_new;
}

static inline bool next_order(order *turns)
{
    turns->count++;
    turns->step = 0;
    for (turns->first_new = turns->depth; turns->first_new--; turns->chosen[turns->first_new] = 0)
        if (++turns->chosen[turns->first_new] < turns->choices[turns->first_new])
            return true;
    return false;
}

#endif
