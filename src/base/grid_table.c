/* Open addressing with linear probing: Knuth, The Art of Computer Programming, 6.4, algorithms L and R. */
#include "base/grid_table.h"

#include <string.h>

static size_t home_of(const grid_table *table, grid_point key)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash ^ hash >> 29 ^ (uint32_t)key.v[axis]) * 0x9e3779b97f4a7c15u;
    return (size_t)(hash >> 32) & (table->slots.capacity - 1);
}

/* The key's slot, or the empty one where it would go. */
static size_t slot_of(const grid_table *table, grid_point key)
{
    size_t at = home_of(table, key);
    while (table->slots.items[at].value && memcmp(&table->slots.items[at].key, &key, sizeof key) != 0)
        at = (at + 1) & (table->slots.capacity - 1);
    return at;
}

bool cullis_grid_reserve(grid_table *table, const cullis_hooks *hooks, size_t count)
{
    size_t capacity = table->slots.capacity ? table->slots.capacity : 16;
    while (capacity - capacity / 4 < count)
        capacity *= 2;
    if (capacity == table->slots.capacity)
        return true;
    grid_table grown = {0};
    grown.slots.items = cullis_allocate(hooks, capacity, sizeof(grid_slot));
    if (!grown.slots.items)
        return false;
    grown.slots.capacity = capacity;
    memset(grown.slots.items, 0, capacity * sizeof(grid_slot));
    for (size_t at = 0; at < table->slots.capacity; at++)
        if (table->slots.items[at].value)
            grown.slots.items[slot_of(&grown, table->slots.items[at].key)] = table->slots.items[at];
    RELEASE(hooks, table->slots);
    *table = grown;
    return true;
}

uint32_t cullis_grid_find(const grid_table *table, grid_point key)
{
    return table->slots.capacity ? table->slots.items[slot_of(table, key)].value - 1 : NOT_IN_GRID;
}

void cullis_grid_insert(grid_table *table, grid_point key, uint32_t value)
{
    table->slots.items[slot_of(table, key)] = (grid_slot){key, value + 1};
}

void cullis_grid_remove(grid_table *table, grid_point key)
{
    grid_slot *slots = table->slots.items;
    size_t mask = table->slots.capacity - 1, hole = slot_of(table, key);
    for (size_t at = (hole + 1) & mask; slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(table, slots[at].key)) & mask) >= ((at - hole) & mask)) {
            slots[hole] = slots[at];
            hole = at;
        }
    }
    slots[hole].value = 0;
}
