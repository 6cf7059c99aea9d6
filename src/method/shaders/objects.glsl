/* The objects, and where they are for this frame's camera. */
layout(std430, binding = 2) restrict readonly buffer Objects { hzb_object objects[]; };

mat4x3 transform_from_eye(uint id)
{
    mat4x3 transform = transpose(mat3x4(objects[id].transform[0], objects[id].transform[1], objects[id].transform[2]));
    Eye eye = eye_for(objects[id].flags);
    EXACT vec3 offset = ROUNDED(transform[3] - eye.nearest) - eye.rest;
    transform[3] = offset;
    return transform;
}

bool has_flag(uint id, uint flag)
{
    return (objects[id].flags & flag) != 0u;
}

bool is_candidate(uint id)
{
    return has_flag(id, HZB_LOOSE) ||
           in_frustum(objects[id].region_low, objects[id].region_high, eye_for(objects[id].flags));
}

bool box_in_frustum(mat4x3 transform, vec3 low, vec3 high)
{
    mat3 axes = mat3(transform[0], transform[1], transform[2]);
    vec3 middle = 0.5 * (low + high), half_size = high - middle, centre = transform * vec4(middle, 1.0);
    vec3 extent = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (abs(middle) + half_size) + abs(transform[3]);
    float error = (extent.x + extent.y + extent.z) / 1048576.0 + 2.0 * frame.rounding;
    bool outside = false;
    for (int i = 0; i < 6; i++) {
        vec4 plane = frame.planes[i];
        outside = outside || dot(plane, vec4(centre, 1.0)) + dot(abs(plane.xyz * axes), half_size) < -error;
    }
    return !outside;
}

/* The sums are those of method/distance.h. */
float box_distance(uint id)
{
    Eye eye = eye_for(objects[id].flags);
    EXACT vec3 low = ROUNDED(objects[id].region_low - eye.nearest) - eye.rest;
    EXACT vec3 high = ROUNDED(objects[id].region_high - eye.nearest) - eye.rest;
    EXACT vec3 gap = max(max(low, -high), 0.0);
    EXACT vec3 parts = frame.orthographic != 0u ? min(frame.forward * low, frame.forward * high) : gap * gap;
    EXACT float sum = parts.x + parts.y + parts.z;
    return sum;
}

/* A word that orders objects as the CPU's batch does. */
uint distance_rank(uint id)
{
    float sum = box_distance(id);
    uint magnitude = floatBitsToUint(sum) & 0x7fffffffu;
    return has_flag(id, HZB_LOOSE) ? 0u : sum < 0.0 ? 0x80000000u - magnitude : 0x80000000u + magnitude;
}

bool fits_in_batch(uint id, uint span)
{
    if (frame.capacity == 0u)
        return true;
    uint rank = distance_rank(id), limit = frame.limits_at + 4u * span;
    return rank < work[limit] || (rank == work[limit] && id <= work[limit + 1u]);
}
