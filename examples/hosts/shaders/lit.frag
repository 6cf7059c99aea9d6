layout(location = 0) in vec3 shade;
layout(location = 1) in vec3 in_shadow_map;
layout(location = 0) out vec4 colour;
layout(set = 1, binding = 0) uniform sampler2D shadow_map; // with reversed Z

void main()
{
    bool is_lit = textureLod(shadow_map, in_shadow_map.xy, 0).r < in_shadow_map.z + 0.004;
    colour = vec4(is_lit ? shade : 0.4 * shade, 1);
}
