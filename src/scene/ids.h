/* Indices with generations. An index that is given up rests until the next commit, since culls still know it. */
#ifndef CULLIS_SCENE_IDS_H
#define CULLIS_SCENE_IDS_H

#include "base/word_pages.h"

#define NO_INDEX UINT32_MAX

typedef struct id_pool {
    word_pages slots; /* two words an index */
    uint32_t count;   /* of indices ever given out */
    uint32_t first_free, first_resting;
    uint32_t first_generation;
} id_pool;

/* Odd while the index is in use. */
static inline uint32_t *id_generation(const id_pool *pool, uint32_t index)
{
    return paged_word(&pool->slots, 2 * (size_t)index);
}

/* The next in the free or the resting list. While the index is in use this word is its owner's. */
static inline uint32_t *id_link(const id_pool *pool, uint32_t index)
{
    return id_generation(pool, index) + 1;
}

static inline void id_pool_init(id_pool *pool)
{
    /* Pools start at unrelated generations, so that an id from another living scene is all but sure to be refused. */
    uint32_t start = (uint32_t)((uint64_t)(uintptr_t)pool * 0x9e3779b97f4a7c15u >> 33) & ~1u;
    *pool = (id_pool){.first_free = NO_INDEX, .first_resting = NO_INDEX, .first_generation = start};
}

/* The index that id_pool_take will give. */
static inline uint32_t id_pool_next(const id_pool *pool)
{
    return pool->first_free == NO_INDEX ? pool->count : pool->first_free;
}

/* Comes before id_pool_take. */
static inline bool id_pool_reserve(id_pool *pool, const cullis_hooks *hooks)
{
    return word_pages_reserve(&pool->slots, hooks, 2 * (size_t)id_pool_next(pool) + 2);
}

/* Returns the generation. */
static inline uint32_t id_pool_take(id_pool *pool)
{
    uint32_t index = id_pool_next(pool);
    if (pool->first_free == NO_INDEX) {
        *id_generation(pool, index) = pool->first_generation;
        pool->count++;
    } else {
        pool->first_free = *id_link(pool, index);
    }
    return ++*id_generation(pool, index);
}

static inline bool id_pool_is_taken(const id_pool *pool, uint32_t index)
{
    return index < pool->count && *id_generation(pool, index) & 1;
}

static inline bool id_pool_holds(const id_pool *pool, uint32_t index, uint32_t generation)
{
    return id_pool_is_taken(pool, index) && *id_generation(pool, index) == generation;
}

static inline void id_pool_give_up(id_pool *pool, uint32_t index)
{
    ++*id_generation(pool, index);
    *id_link(pool, index) = pool->first_resting;
    pool->first_resting = index;
}

/* Frees one resting index and returns it, or NO_INDEX. */
static inline uint32_t id_pool_recycle(id_pool *pool)
{
    uint32_t index = pool->first_resting;
    if (index != NO_INDEX) {
        pool->first_resting = *id_link(pool, index);
        *id_link(pool, index) = pool->first_free;
        pool->first_free = index;
    }
    return index;
}

static inline void id_pool_recycle_all(id_pool *pool)
{
    while (id_pool_recycle(pool) != NO_INDEX)
        continue;
}

#endif
