#include "fuzz/api_scene.h"

#include <math.h>

#include "scene/scene.h"

fuzzed_scene fuzzed;

static known_mesh meshes[MOST_MESHES];
static known_region regions[MOST_REGIONS];
static uint32_t mesh_count, region_count;

void begin_scene(void)
{
    mesh_count = region_count = fuzzed.commits = 0;
    fuzzed.edited.index_count = fuzzed.committed.index_count = 0;
    fuzzed.edited.object_count = fuzzed.committed.object_count = 0;
    fuzzed.edited.has_walls = fuzzed.committed.has_walls = false;
    float origin[3] = {0};
    spoil_reals(origin, 3);
    input.all_spoilt = input.spoilt;
    cullis_scene_desc desc = {heap_hooks(&input.heap), {origin[0], origin[1], origin[2]}};
    if (accepted(cullis_scene_create(&desc, &fuzzed.scene)))
        return;
    memset(desc.origin, 0, sizeof desc.origin);
    assert_ok(cullis_scene_create(&desc, &fuzzed.scene));
}

/* Null for none. */
static known_mesh *pick_mesh(void)
{
    uint32_t which = take_below(mesh_count + 1);
    input.spoilt |= which < mesh_count && !meshes[which].exists;
    return which < mesh_count ? &meshes[which] : NULL;
}

static known_region *pick_region(void)
{
    uint32_t which = take_below(2 * region_count + 1);
    input.spoilt |= which < region_count && !regions[which].exists;
    return which < region_count ? &regions[which] : NULL;
}

cullis_region_id take_region(void)
{
    const known_region *region = pick_region();
    return region ? region->id : (cullis_region_id){0};
}

cullis_mesh_id take_mesh_id(void)
{
    const known_mesh *mesh = pick_mesh();
    return mesh ? mesh->id : (cullis_mesh_id){0};
}

static bool box_is_finite(const cullis_box *box)
{
    return all_finite(box->min, 3) && all_finite(box->max, 3);
}

static uint32_t take_clusters(cullis_cluster clusters[4], uint32_t index_count)
{
    uint32_t count = take_chance(4) ? 1 + take_below(4) : 0;
    for (uint32_t i = 0, first = 0; i < count; first += clusters[i++].index_count) {
        float v[8] = {take_real(4), take_real(4), take_real(4), fabsf(take_real(4)),
                      take_real(1), take_real(1), take_real(1), take_real(2)};
        spoil_reals(v, COUNT_OF(v));
        clusters[i] = (cullis_cluster){.first_index = first,
                                       .index_count = i + 1 < count ? index_count / 3 / count * 3 : index_count - first,
                                       .centre = {v[0], v[1], v[2]},
                                       .radius = v[3],
                                       .cone_apex = {v[2], v[1], v[0]},
                                       .cone_axis = {v[4], v[5], v[6]},
                                       .cone_cutoff = v[7]};
    }
    return count;
}

static void add_mesh(void)
{
    if (mesh_count == MOST_MESHES)
        return;
    known_mesh *mesh = &meshes[mesh_count];
    cullis_cluster clusters[4];
    take_mesh(&mesh->shape);
    uint32_t form = take_below(8);
    cullis_mesh_desc desc = {.opaque = form != 2, .two_sided = mesh->shape.two_sided, .clusters = clusters};
    mesh->bounds = form < 2 ? take_box(4) : mesh_bounds(&mesh->shape);
    mesh->occludes = form != 0 && form != 2;
    mesh->finite = form >= 2 || box_is_finite(&mesh->bounds);
    for (uint32_t i = 0; form >= 2 && i < 3 * mesh->shape.triangle_count; i++)
        mesh->finite &= all_finite(mesh->shape.positions[mesh->shape.indices[i / 3][i % 3]], 3);
    desc.bounds = form < 2 ? &mesh->bounds : NULL;
    if (form)
        *(form == 1 ? &desc.occluder : &desc.triangles) = lend_triangles(&mesh->shape);
    desc.occluder_priority = take_setting(64);
    desc.range = (cullis_index_range){spoil_word(mesh_count), spoil_word(3 * take_below(256)), 0};
    desc.cluster_count = take_clusters(clusters, desc.range.index_count);
    mesh->coarser = take_chance(3) ? pick_mesh() : NULL;
    mesh->tame = !input.spoilt && (!mesh->coarser || mesh->coarser->tame);
    if (mesh->coarser) {
        mesh->finite &= mesh->coarser->finite;
        desc.coarser = mesh->coarser->id;
        desc.coarser_distance = 4 * (float)(MOST_MESHES - mesh_count);
        spoil_reals(&desc.coarser_distance, 1);
    }
    input.spoilt |= mesh->coarser || !mesh->shape.triangle_count; /* LODs have limits of their own */
    mesh->exists = accepted(cullis_scene_add_mesh(fuzzed.scene, &desc, &mesh->id));
    mesh_count += mesh->exists;
}

static void remove_mesh(void)
{
    known_mesh *mesh = pick_mesh();
    if (!mesh)
        return;
    const known_world *world = &fuzzed.edited;
    bool used = false;
    for (const known_object *object = world->objects; object < world->objects + world->index_count; object++)
        used |= object->exists && object->mesh == mesh;
    for (uint32_t i = 0; i < mesh_count; i++)
        used |= meshes[i].exists && meshes[i].coarser == mesh;
    cullis_result result = cullis_scene_remove_mesh(fuzzed.scene, mesh->id);
    bool chunk_may_use = world->has_walls && result == CULLIS_ERROR_ORDER;
    if (gave(result, !mesh->exists ? CULLIS_ERROR_ARGUMENT : used || chunk_may_use ? CULLIS_ERROR_ORDER : CULLIS_OK))
        mesh->exists = false;
}

/* The description borrows from the object. */
static cullis_object_desc take_object(known_object *object)
{
    *object = (known_object){.exists = true, .place = take_transform()};
    object->tame_place = !input.spoilt;
    input.spoilt = false;
    const known_mesh *mesh = object->mesh = pick_mesh();
    const known_region *region = object->region = pick_region();
    cullis_object_desc desc = {.transform = object->place.m, .bucket = take_below(3)};
    desc.mesh = mesh ? mesh->id : desc.mesh;
    desc.region = region ? region->id : desc.region;
    desc.bounds = !mesh || take_chance(16) ? &object->bounds : NULL;
    object->bounds = desc.bounds ? take_box(4) : mesh->bounds;
    if (take_chance(4)) {
        desc.margin = take_setting(4);
        desc.bucket = spoil_word(desc.bucket);
        desc.flags = spoil_word(take_below(8));
        desc.group = spoil_word(take_below(4));
        desc.layers = take_chance(4) ? take_below(4) : 0;
        desc.max_distance = take_setting(64);
        desc.min_pixels = take_setting(16);
        desc.lod_scale = take_setting(4);
    }
    object->flags = desc.flags;
    object->rigid = !desc.bounds && desc.margin == 0;
    object->ruled = desc.layers > 1 || desc.max_distance > 0 || desc.min_pixels > 0;
    object->finite_shape = isfinite(desc.margin) && (desc.bounds ? box_is_finite(desc.bounds) : mesh->finite);
    object->tame_shape = !input.spoilt && (!mesh || mesh->tame) && (!region || region->tame);
    input.spoilt |= !object->tame_place;
    return desc;
}

void note_object(const known_object *object)
{
    known_world *world = &fuzzed.edited;
    const uint32_t index = object->id.index;
    assert_true(index <= world->index_count && index < MOST_OBJECTS);
    world->object_count += (uint32_t)object->exists - (index < world->index_count && world->objects[index].exists);
    world->index_count += index == world->index_count;
    world->objects[index] = *object;
}

static bool is_taken(const known_world *world, uint32_t index)
{
    return index < world->index_count && world->objects[index].exists;
}

static void add_objects(void)
{
    known_object object;
    const cullis_object_desc desc = take_object(&object);
    uint32_t dice = 1, count = take_chance(16) ? 1 + take_below(256) : 1;
    while (count-- && fuzzed.edited.index_count < MOST_OBJECTS &&
           accepted(cullis_scene_add_object(fuzzed.scene, &desc, &object.id))) {
        assert_false(is_taken(&fuzzed.edited, object.id.index) || is_taken(&fuzzed.committed, object.id.index));
        note_object(&object);
        for (int axis = 0; axis < 3; axis++)
            object.place.m[12 + axis] += (float)random_below(&dice, 9) - 4;
    }
}

static void move_object(known_object *object, cullis_object_id id)
{
    object->place = take_transform();
    object->tame_place = !input.spoilt;
    if (accepted(cullis_scene_move_object(fuzzed.scene, id, object->place.m)))
        note_object(object);
}

static void edit_objects(void)
{
    const known_world *world = &fuzzed.edited;
    uint32_t index = take_word(), action = take_below(4);
    for (uint32_t count = take_chance(16) ? take_below(64) : 1; world->index_count && count; count--) {
        known_object object = world->objects[index++ % world->index_count];
        cullis_object_id id = object.id;
        id.generation += take_chance(64) ? 2 : 0;
        input.spoilt = false;
        if (!object.exists || object.is_chunk || id.generation != object.id.generation) {
            gave(cullis_scene_move_object(fuzzed.scene, id, translation(0, 0, 0).m), CULLIS_ERROR_ARGUMENT);
            gave(cullis_scene_remove_object(fuzzed.scene, id), CULLIS_ERROR_ARGUMENT);
        } else if (action < 2) {
            move_object(&object, id);
        } else {
            const cullis_object_desc desc = action == 2 ? take_object(&object) : (cullis_object_desc){0};
            object.id = id;
            object.exists = action == 2;
            if (accepted(object.exists ? cullis_scene_change_object(fuzzed.scene, id, &desc)
                                       : cullis_scene_remove_object(fuzzed.scene, id)))
                note_object(&object);
        }
    }
}

static void add_region(void)
{
    known_region *region = &regions[region_count];
    *region = (known_region){.exists = true, .origin = {take_real(8), take_real(8), take_real(8)}};
    spoil_reals(region->origin, 3);
    region->tame = !input.spoilt;
    const cullis_box bounds = take_box(16);
    const cullis_region_desc desc = {{region->origin[0], region->origin[1], region->origin[2]},
                                     take_chance(2) ? &bounds : NULL};
    region_count += accepted(cullis_scene_add_region(fuzzed.scene, &desc, &region->id));
}

static void edit_region(void)
{
    known_region *region = pick_region();
    if (!region) {
        if (region_count < MOST_REGIONS)
            add_region();
        return;
    }
    bool removing = take_chance(2);
    if (!gave((removing ? cullis_scene_remove_region : cullis_scene_unload_region)(fuzzed.scene, region->id),
              region->exists ? CULLIS_OK : CULLIS_ERROR_ARGUMENT))
        return;
    region->exists = !removing;
    for (uint32_t i = 0; i < fuzzed.edited.index_count; i++) {
        known_object object = fuzzed.edited.objects[i];
        object.exists &= object.region != region;
        note_object(&object);
    }
}

void edit_scene(void)
{
    static void (*const EDITS[])(void) = {add_objects, add_objects,  add_objects,  add_objects, add_mesh,
                                          add_mesh,    edit_objects, edit_objects, edit_region, remove_mesh};
    EDITS[take_below(COUNT_OF(EDITS))]();
}

void commit_scene(void)
{
    if (!accepted(cullis_scene_commit(fuzzed.scene)))
        return;
    known_world *to = &fuzzed.committed;
    const known_world *from = &fuzzed.edited;
    memcpy(to->objects, from->objects, from->index_count * sizeof *from->objects);
    to->index_count = from->index_count;
    to->object_count = from->object_count;
    to->has_walls = from->has_walls;
    if (!fuzzed.commits++ && take_chance(2))
        fuzzed.scene->world.commit -= 2 + take_below(8); /* so that it soon wraps */
}
