#include "base/box_tree.h"

bool cullis_reserve_nodes(node_pool *pool, const cullis_hooks *hooks, uint32_t spare)
{
    for (; pool->capacity - pool->count + pool->free_count < spare; pool->capacity += PAGE_NODES) {
        uint32_t page = pool->capacity >> NODE_PAGE_SHIFT;
        if (!RESERVE(hooks, pool->pages, page + 1))
            return false;
        pool->pages.items[page].nodes = cullis_allocate(hooks, PAGE_NODES, sizeof(box_node));
        if (!pool->pages.items[page].nodes)
            return false;
    }
    return true;
}

uint32_t cullis_take_node(node_pool *pool)
{
    uint32_t node = pool->free_count ? pool->first_free : pool->count++;
    if (pool->free_count) {
        pool->first_free = pool_node(pool, node)->parent;
        pool->free_count--;
    }
    *pool_node(pool, node) = (box_node){.parent = NO_PLACE};
    return node;
}

void cullis_give_node(node_pool *pool, uint32_t node)
{
    box_node *given = pool_node(pool, node);
    given->count = given->leaves = given->roots = 0;
    given->parent = pool->first_free;
    pool->first_free = node;
    pool->free_count++;
}

void cullis_release_nodes(node_pool *pool, const cullis_hooks *hooks)
{
    for (uint32_t page = 0; page < pool->capacity >> NODE_PAGE_SHIFT; page++)
        cullis_free(hooks, pool->pages.items[page].nodes, PAGE_NODES, sizeof(box_node));
    RELEASE(hooks, pool->pages);
}
