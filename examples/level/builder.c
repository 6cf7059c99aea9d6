#include "level/builder.h"

#include <cglm/cglm.h>

spot moved(spot from, float x, float y, float z)
{
    static const float COSINES[4] = {1, 0, -1, 0};
    float cosine = COSINES[from.turns % 4], sine = COSINES[(from.turns + 3) % 4];
    return (spot){from.x + cosine * x + sine * z, from.y + y, from.z + cosine * z - sine * x, from.turns};
}

uint32_t place_scaled(builder *site, uint32_t mesh, spot at, uint32_t tint, float angle, float width, float height)
{
    spot right = moved((spot){.turns = at.turns}, width * cosf(angle), 0, -width * sinf(angle));
    mat4 transform = {{right.x, 0, right.z, 0}, {0, height, 0, 0}, {-right.z, 0, right.x, 0}, {at.x, at.y, at.z, 1}};
    return level_add_object(site->world, mesh, (const float *)transform, tint);
}

uint32_t place(builder *site, uint32_t mesh, spot at, uint32_t tint)
{
    return place_scaled(site, mesh, at, tint, 0, 1, 1);
}

uint32_t scatter(builder *site, uint32_t mesh, spot at, uint32_t tint, float variation)
{
    float angle = roll_between(&site->random, 0, 2 * GLM_PIf);
    float scale = roll_between(&site->random, 1 - variation, 1 + variation);
    return place_scaled(site, mesh, at, tint, angle, scale, scale);
}

void place_mover(builder *site, uint32_t mesh, spot at, uint32_t tint, level_mover track)
{
    spot heading = moved((spot){.turns = at.turns}, 1, 0, 0);
    if (glm_vec3_norm2(track.direction) == 0)
        glm_vec3_copy((vec3){heading.x, 0, heading.z}, track.direction);
    glm_vec3_copy((vec3){at.x, at.y, at.z}, track.start);
    track.object = place(site, mesh, at, tint);
    level_add_mover(site->world, track);
}
