layout(constant_id = 0) const bool TALLY = false;
layout(location = 0) flat in uint id;
layout(location = 0) out vec4 bytes;

void main()
{
    uvec4 chosen = uvec4(equal(uvec4(id & 3u), uvec4(0, 1, 2, 3)));
    bytes = vec4(TALLY ? chosen : uvec4(id + 1u) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}
