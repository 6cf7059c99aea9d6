/* A hash table from three integers to a word. */
#ifndef CULLIS_BASE_GRID_TABLE_H
#define CULLIS_BASE_GRID_TABLE_H

#include "base/host.h"

#define NOT_IN_GRID UINT32_MAX

typedef struct grid_point {
    int32_t v[3];
} grid_point;

typedef struct grid_slot {
    grid_point key;
    uint32_t value; /* 1 more than it stands for; 0 in an empty slot */
} grid_slot;

/* Empty when zeroed. */
typedef struct grid_table {
    ARRAY(grid_slot) slots; /* a power of two */
} grid_table;

/* Makes room for so many in all. */
bool cullis_grid_reserve(grid_table *table, const cullis_hooks *hooks, size_t count);

uint32_t cullis_grid_find(const grid_table *table, grid_point key);

/* There must be room, and the key must be new. */
void cullis_grid_insert(grid_table *table, grid_point key, uint32_t value);

/* The key must be there. */
void cullis_grid_remove(grid_table *table, grid_point key);

/* Face 2 * axis is the low one. */
static inline grid_point step_across(grid_point point, int face)
{
    point.v[face / 2] += face % 2 ? 1 : -1;
    return point;
}

/* Rounds down. `divisor` is positive. */
static inline int32_t floor_divide(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

#endif
