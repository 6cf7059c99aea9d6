#include "method/chunks.h"

#include "core/nearest.h"

bool cullis_chunks_reserve(chunk_set *set, const scene_world *world, const cullis_hooks *hooks)
{
    return !world->blocks.count || (RESERVE(hooks, set->members, bitset_words(world->index_count)) &&
                                    RESERVE_RAW(hooks, set->chunks, world->blocks.count, 0));
}

static void add(chunk_set *set, const scene_world *world, uint32_t object, float squared_distance)
{
    /* Loose objects are listed anyway. */
    if (bitset_get(set->members.items, object) ||
        (world->loose_count && object_at(world, object)->flags & OBJECT_LOOSE))
        return;
    bitset_set(set->members.items, object);
    set->chunks.items[set->count++] = (cullis_candidate){object, squared_distance};
}

void cullis_chunks_add_sighted(chunk_set *set, const scene_world *world, const block_sight *sight)
{
    const float eye[3] = {(float)sight->eye.v[0], (float)sight->eye.v[1], (float)sight->eye.v[2]};
    for (uint32_t i = 0; i < sight->shown.count; i++) {
        const grid_section *section = &world->blocks.sections.items[sight->shown.numbers.items[i]];
        float steps[3], sum = 0;
        steps_from_home(sight, section, steps);
        for (int axis = 0; axis < 3; axis++) {
            float gap = fabsf((steps[axis] + 0.5f) * SECTION_SIDE - eye[axis]) - SECTION_SIDE / 2.0f;
            gap = (gap + fabsf(gap)) / 2;
            sum += gap * gap;
        }
        add(set, world, section->object, sum);
    }
}

void cullis_chunks_add_leaves(chunk_set *set, const scene_world *world, const leaf_list *leaves, const lens *camera)
{
    for (uint32_t i = 0; i < leaves->count; i++) {
        const box_node *node = node_at(world, leaves->nodes.items[i].node);
        FOR_EACH_BIT (lane, leaves->nodes.items[i].lanes) {
            /* From its own bounds: the tree's box is coarse far from the scene's origin. */
            uint32_t object = node->child[lane];
            const vec3 eye = sub3(camera->eye, load3(object_at(world, object)->transform.columns[3]));
            double distance = cullis_box_distance(object_bounds(world, object), eye, camera);
            add(set, world, object, (float)(distance * distance));
        }
    }
}

uint32_t cullis_chunks_take(chunk_set *set, uint64_t *scratch, uint32_t *ids)
{
    uint32_t count = set->count;
    if (count)
        cullis_nearest((cullis_candidates){set->chunks.items, count, sizeof(cullis_candidate)}, count, scratch, ids);
    for (; set->count; set->count--)
        bitset_clear(set->members.items, ids[set->count - 1]);
    return count;
}

void cullis_chunks_release(chunk_set *set, const cullis_hooks *hooks)
{
    RELEASE(hooks, set->members);
    RELEASE(hooks, set->chunks);
}
