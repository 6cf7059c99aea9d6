#include "replay/vulkan_level.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static void copy_vertices(const vulkan_level *self, uint32_t first, uint32_t count)
{
    if (count)
        memcpy((level_vertex *)self->painter.vertices.bytes + first, self->world->vertices + first,
               count * sizeof(level_vertex));
}

static void place(const vulkan_level *self, uint32_t object)
{
    painter_place(&self->painter, self->placed->ids[object].index, self->world->objects[object].transform);
}

static void take_revision(vulkan_level *self)
{
    const level *world = self->world;
    if (host_buffer_reserve(&self->painter.vertices, self->painter.target->gpu,
                            world->vertex_count * sizeof(level_vertex)))
        copy_vertices(self, 0, world->vertex_count);
    for (const level_mesh *mesh = world->meshes; mesh < world->meshes + world->mesh_count; mesh++)
        if (mesh->changed_in > self->revision)
            copy_vertices(self, mesh->first_vertex, mesh->vertex_count);
    self->revision = self->placed->revision;

    uint32_t *sorted_ids = (uint32_t *)self->own_ids.bytes + world->object_count;
    self->sorted_count = roster_sort(world, self->placed, self->sorted);
    for (uint32_t i = 0; i < self->sorted_count; i++) {
        sorted_ids[i] = self->sorted[i].id;
        place(self, self->placed->object_at[self->sorted[i].id]);
    }
}

void vulkan_level_create(vulkan_level *self, const vulkan_target *target, const level *world, const level_scene *placed)
{
    *self = (vulkan_level){
        .world = world, .placed = placed, .sorted = allocate_array(world->object_count, sizeof *self->sorted)};
    painter_create(&self->painter, target, sizeof(level_vertex), world->object_count);
    host_buffer_reserve(&self->painter.indices, target->gpu, world->index_count * sizeof(uint32_t));
    if (world->index_count)
        memcpy(self->painter.indices.bytes, world->indices, world->index_count * sizeof(uint32_t));
    host_buffer_reserve(&self->own_ids, target->gpu, 2 * sizeof(uint32_t) * world->object_count);
    for (uint32_t i = 0; i < world->object_count; i++)
        ((uint32_t *)self->own_ids.bytes)[i] = i;
    take_revision(self);
}

void vulkan_level_destroy(vulkan_level *self)
{
    if (!self->world)
        return;
    const vulkan_device *gpu = self->painter.target->gpu;
    painter_destroy(&self->painter);
    host_buffer_release(&self->own_ids, gpu);
    free(self->sorted);
    *self = (vulkan_level){0};
}

void vulkan_level_update(vulkan_level *self)
{
    if (self->revision != self->placed->revision)
        take_revision(self);
    for (uint32_t i = 0; i < self->world->mover_count; i++)
        place(self, self->world->movers[i].object);
}

static cullis_binding bind_state(vulkan_level *self, level_bucket bucket)
{
    static const drawn_faces FACES[] = {[LEVEL_COUNTER_CLOCKWISE] = FACES_COUNTER_CLOCKWISE,
                                        [LEVEL_CLOCKWISE] = FACES_CLOCKWISE,
                                        [LEVEL_TWO_SIDED] = FACES_BOTH};
    if (self->paints[bucket.alpha] == LEFT_OUT)
        return CULLIS_SKIP_BUCKET;
    painter_bind(&self->painter, self->commands, self->paints[bucket.alpha], FACES[bucket.winding]);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static cullis_binding bind_bucket(void *user, uint32_t bucket)
{
    vulkan_level *self = user;
    return bind_state(self, self->placed->buckets[bucket]);
}

cullis_drawer vulkan_level_begin(vulkan_level *self, VkCommandBuffer commands, const paint paints[LEVEL_ALPHA_COUNT],
                                 const cullis_camera *camera)
{
    self->commands = commands;
    self->paints = paints;
    painter_look(&self->painter, camera);
    return (cullis_drawer){.bind = bind_bucket, .user = self, .commands = commands};
}

/* The instances are those from `first` on in `own_ids`. */
static void draw_part(const vulkan_level *self, const level_mesh *mesh, uint32_t first_index, uint32_t index_count,
                      uint32_t first, uint32_t count)
{
    if (index_count)
        vkCmdDrawIndexed(self->commands, index_count, count, mesh->first_index + first_index,
                         (int32_t)mesh->first_vertex, first);
}

static void bind_own_ids(const vulkan_level *self)
{
    vkCmdBindVertexBuffers(self->commands, ID_BINDING, 1, &self->own_ids.buffer, &(VkDeviceSize){0});
}

static void draw_clear_blocks(vulkan_level *self, cullis_objects chunks)
{
    if (!self->world->blocks || bind_state(self, (level_bucket){LEVEL_BLENDED, LEVEL_TWO_SIDED}) == CULLIS_SKIP_BUCKET)
        return;
    bind_own_ids(self);
    for (uint32_t i = chunks.count; i--;) {
        const level_mesh *mesh = &self->world->meshes[self->placed->object_at[chunks.ids[i]]];
        draw_part(self, mesh, mesh->index_count, mesh->clear_index_count, chunks.ids[i], 1);
    }
}

void vulkan_level_draw_clear_blocks(vulkan_level *self, const cullis_frame *frame)
{
    draw_clear_blocks(self, cullis_frame_objects(frame));
}

void vulkan_level_draw_all(vulkan_level *self)
{
    const level *world = self->world;
    bind_own_ids(self);
    for (uint32_t first = 0, end = 0; first < self->sorted_count; first = end) {
        end = roster_run_end(self->sorted, self->sorted_count, first);
        if (bind_bucket(self, self->sorted[first].bucket) == CULLIS_SKIP_BUCKET)
            continue;
        const level_mesh *mesh = &world->meshes[self->sorted[first].mesh];
        if (!mesh->cluster_count)
            draw_part(self, mesh, 0, mesh->index_count, world->object_count + first, end - first);
        for (uint32_t i = 0; i < mesh->cluster_count; i++) {
            const cullis_cluster *cluster = &world->clusters[mesh->first_cluster + i];
            draw_part(self, mesh, cluster->first_index, cluster->index_count, world->object_count + first, end - first);
        }
    }
    draw_clear_blocks(self,
                      (cullis_objects){(uint32_t *)self->own_ids.bytes + world->object_count, self->sorted_count});
}
