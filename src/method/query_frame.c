#include "method/query_frame.h"

enum {
    MAX_PROXIES = 1 << 18, /* in a frame */
    SPARE_PROXIES = 64,    /* so that hulls can be tried while every object has a proxy of its own */
    DEFAULT_QUERY_COST = 768,
    FEW_QUERIES = 16,        /* by default even the smallest scene can afford this many */
    OBJECT_COST = 256,       /* in triangles: what it costs to draw an object, besides its own */
    UNKNOWN_TRIANGLES = 1024 /* for an object whose triangles the host did not tell */
};

static const char *settings_fault(const cullis_query_settings *settings)
{
    if (settings->cost != 0 && !(settings->cost >= 1 && settings->cost <= 1e9f))
        return "settings.queries.cost must be from 1 to 1e9";
    if (settings->pool_size > CULLIS_MAX_QUERIES)
        return "settings.queries.pool_size is over CULLIS_MAX_QUERIES";
    if (settings->max_age > CULLIS_MAX_QUERY_AGE)
        return "settings.queries.max_age is over CULLIS_MAX_QUERY_AGE";
    if (!(settings->max_move >= 0))
        return "settings.queries.max_move is negative or not a number";
    return settings->max_turn >= 0 ? NULL : "settings.queries.max_turn is negative or not a number";
}

cullis_result cullis_resolve_query_settings(cullis_query_settings *settings, const cullis_backend *backend,
                                            const cullis_hooks *hooks)
{
    const char *fault = settings_fault(settings);
    if (fault)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, fault);
    if (backend && !backend->capabilities.queries)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "settings.method: the backend has no queries");
    if (backend && !backend->capabilities.conditions && !settings->lagged)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED,
                           "settings.queries.lagged must be set: the backend has no conditional rendering");
    settings->pool_size = settings->pool_size ? settings->pool_size : 4096;
    settings->max_age = settings->max_age ? settings->max_age : 8;
    settings->max_move = settings->max_move > 0 ? settings->max_move : 1;
    settings->max_turn = settings->max_turn > 0 ? settings->max_turn : 0.2f;
    return CULLIS_OK;
}

static void capture_subject(query_subject *subject, const scene_world *world, uint32_t id, uint32_t lod,
                            const vec3 *eye)
{
    const scene_object *object = object_at(world, id);
    uint32_t triangles = subject->triangles = object->mesh ? mesh_at_lod(object->mesh, lod)->triangle_count : 0;
    bool loose = object->flags & OBJECT_LOOSE;
    subject->node = loose ? NO_PLACE : object->place / NODE_WIDTH;
    subject->version = object_version(world, id);
    subject->group = object_trait(world, id, TRAIT_GROUP);
    subject->cost = (float)OBJECT_COST + (float)(triangles ? triangles : UNKNOWN_TRIANGLES);
    subject->blended = object->flags & CULLIS_OBJECT_BLENDED;
    subject->deforms = object->mesh && !(object->flags & OBJECT_RIGID);
    if (!loose)
        cullis_orient_box(&subject->box, world, id, eye);
}

bool cullis_capture_query_frame(query_frame *frame, const cullis_query_settings *settings, const scene_world *world,
                                cullis_objects objects, const uint8_t *lods, const proxy_lens *view,
                                const cullis_hooks *hooks)
{
    if (!RESERVE_RAW(hooks, frame->subjects, world->object_count, 0))
        return false;
    uint32_t most = MIN(world->object_count, MAX_PROXIES);
    frame->settings = *settings;
    frame->view = *view;
    frame->bounds =
        (query_bounds){.queries = MIN(most, settings->pool_size), .proxies = most + SPARE_PROXIES, .conditional = most};
    frame->object_count = world->object_count;
    frame->index_count = world->index_count;
    frame->group_count = world->group_count;
    frame->ids = objects.ids;
    frame->count = objects.count;
    float total_cost = 0;
    for (uint32_t i = 0; i < objects.count; i++) {
        prefetch_listed(world, objects.ids, i, objects.count);
        capture_subject(&frame->subjects.items[i], world, objects.ids[i], lods ? lods[objects.ids[i]] : 0,
                        &view->camera->eye);
        total_cost += frame->subjects.items[i].cost;
    }
    if (settings->cost == 0)
        frame->settings.cost = MIN(total_cost / FEW_QUERIES, DEFAULT_QUERY_COST);
    return true;
}

void cullis_release_query_frame(query_frame *frame, const cullis_hooks *hooks)
{
    RELEASE(hooks, frame->subjects);
}
