/* Makes up to four levels of the pyramid from the one below them. */
#include "pyramid_build.glsl"

#define FIRST_LEVEL int(constants[0].z)

shared float tile[8][8];

float below(ivec2 node)
{
    int level = FIRST_LEVEL - 1;
    return least(cullis_pyramid.nodes[cullis_node_index(VIEWPORT_SIZE, level, min(node, last_node(level)))]);
}

void main()
{
    ivec2 node = ivec2(gl_GlobalInvocationID.xy), at = ivec2(gl_LocalInvocationID.xy);
    vec4 quarters = vec4(below(2 * node), below(2 * node + ivec2(1, 0)), below(2 * node + ivec2(0, 1)),
                         below(2 * node + ivec2(1, 1)));
    store_node(FIRST_LEVEL, node, quarters);
    tile[at.y][at.x] = least(quarters);
    for (int up = 1; up < 4; up++) {
        memoryBarrierShared();
        barrier();
        int gap = 1 << (up - 1);
        if (((at.x | at.y) & (2 * gap - 1)) == 0 && FIRST_LEVEL + up <= CULLIS_TOP_LEVEL) {
            quarters = vec4(tile[at.y][at.x], tile[at.y][at.x + gap], tile[at.y + gap][at.x],
                            tile[at.y + gap][at.x + gap]);
            store_node(FIRST_LEVEL + up, node >> up, quarters);
            tile[at.y][at.x] = least(quarters);
        }
    }
    if (node == ivec2(0))
        cullis_pyramid.eye_from_screen = header_matrix();
}
