#include "level/roster.h"

#include <stdlib.h>

static int by_bucket_and_mesh(const void *a, const void *b)
{
    const sorted_object *left = a, *right = b;
    if (left->bucket != right->bucket)
        return left->bucket < right->bucket ? -1 : 1;
    if (left->mesh != right->mesh)
        return left->mesh < right->mesh ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

uint32_t roster_sort(const level *world, const level_scene *placed, sorted_object *sorted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->object_count; i++)
        if (level_scene_holds(placed, i))
            sorted[count++] =
                (sorted_object){placed->bucket_of_object[i], world->objects[i].mesh, placed->ids[i].index};
    qsort(sorted, count, sizeof *sorted, by_bucket_and_mesh);
    return count;
}

uint32_t roster_run_end(const sorted_object *sorted, uint32_t count, uint32_t first)
{
    uint32_t end = first;
    while (end < count && sorted[end].bucket == sorted[first].bucket && sorted[end].mesh == sorted[first].mesh)
        end++;
    return end;
}
