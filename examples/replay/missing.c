#include "replay/missing.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "level/ray.h"

enum { MOST_NAMED = 12, MOST_RAYS = 256, MOST_LAYERS = 64 };

#define RAY_REACH 1e5f

static level_ray ray_through(const cullis_camera *camera, size_t pixel)
{
    mat4 view, projection, inverse;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    glm_mat4_mul(projection, view, inverse);
    glm_mat4_inv(inverse, inverse);
    const size_t column = pixel % camera->width, row = pixel / camera->width;
    vec4 point = {(2 * (float)column + 1) / (float)camera->width - 1, (2 * (float)row + 1) / (float)camera->height - 1,
                  0, 1};
    glm_mat4_mulv(inverse, point, point);
    level_ray ray = {.reach = RAY_REACH, .meets_clear_blocks = true};
    memcpy(ray.origin, camera->origin, sizeof ray.origin);
    glm_vec3_normalize_to(point, ray.direction);
    return ray;
}

/* The images only count see-through surfaces, so a ray finds out whose they are. */
static void blame_layers(const frame_verifier *verifier, const level *world, const level_scene *placed,
                         const bool *is_drawn, size_t pixel, bool *is_missing)
{
    ray_hit hits[MOST_LAYERS];
    uint32_t count = ray_cast(world, placed, ray_through(&verifier->camera, pixel), hits, MOST_LAYERS);
    for (uint32_t i = 0; i < count && placed->ids[hits[i].object].index + 1 != verifier->whole.ids[pixel]; i++) {
        const level_mesh *mesh = &world->meshes[world->objects[hits[i].object].mesh];
        if (mesh->alpha != LEVEL_OPAQUE || mesh->clear_index_count)
            is_missing[hits[i].object] |= !is_drawn[hits[i].object];
    }
}

void missing_print(const frame_verifier *verifier, const level *world, const level_scene *placed, const bool *is_drawn,
                   uint32_t frame, uint32_t wrong_pixels)
{
    const id_image *whole = &verifier->whole, *culled = &verifier->culled;
    bool *is_missing = allocate_array(world->object_count, sizeof *is_missing);
    uint32_t layered = 0, named = 0;
    for (size_t pixel = 0; pixel < (size_t)verifier->width * verifier->height; pixel++) {
        if (!verifier->is_wrong[pixel])
            continue;
        if (whole->ids[pixel] && whole->depths[pixel] < culled->depths[pixel])
            is_missing[placed->object_at[whole->ids[pixel] - 1]] = true;
        if (whole->layers[pixel] != culled->layers[pixel] && layered++ % (wrong_pixels / MOST_RAYS + 1) == 0)
            blame_layers(verifier, world, placed, is_drawn, pixel, is_missing);
    }
    fprintf(stderr, "frame %u: %u wrong pixels", frame, wrong_pixels);
    for (uint32_t object = 0; object < world->object_count; object++)
        if (is_missing[object] && named++ < MOST_NAMED)
            fprintf(stderr, "%s %u", named == 1 ? "; missing objects:" : ",", object);
    if (named > MOST_NAMED)
        fprintf(stderr, " and %u more", named - MOST_NAMED);
    fputc('\n', stderr);
    free(is_missing);
}
