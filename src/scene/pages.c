#include "scene/pages.h"

static void *make_array(size_t element_size, const cullis_hooks *hooks)
{
    void *array = cullis_allocate(hooks, PAGE_OBJECTS, element_size);
    return array ? memset(array, 0, PAGE_OBJECTS * element_size) : NULL;
}

static bool has_own_bounds(const scene_object *object)
{
    return (object->flags & (OBJECT_EXISTS | OBJECT_RIGID)) == OBJECT_EXISTS;
}

bool cullis_page_reserve(object_page *page, const object_state *state, const cullis_hooks *hooks)
{
    if (!page->objects)
        page->objects = make_array(sizeof *page->objects, hooks);
    if (has_own_bounds(&state->object) && !page->bounds)
        page->bounds = make_array(sizeof *page->bounds, hooks);
    bool whole = page->objects && (page->bounds || !has_own_bounds(&state->object));
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (state->traits[trait] && !page->traits[trait])
            page->traits[trait] = make_array(sizeof(uint32_t), hooks);
        whole &= page->traits[trait] || !state->traits[trait];
    }
    return whole;
}

void cullis_page_store(object_page *page, uint32_t index, const object_state *state)
{
    index %= PAGE_OBJECTS;
    page->objects[index] = state->object;
    if (has_own_bounds(&state->object))
        page->bounds[index] = state->bounds;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        if (page->traits[trait])
            page->traits[trait][index] = state->traits[trait];
    page->regions |= region_bit(state->traits[TRAIT_REGION]);
}

void cullis_page_release(const object_page *page, const cullis_hooks *hooks)
{
    cullis_free(hooks, page->objects, PAGE_OBJECTS, sizeof *page->objects);
    cullis_free(hooks, page->bounds, PAGE_OBJECTS, sizeof *page->bounds);
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        cullis_free(hooks, page->traits[trait], PAGE_OBJECTS, sizeof(uint32_t));
}
