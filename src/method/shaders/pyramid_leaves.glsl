/* Makes the pyramid's two lowest levels from the depth image. The file that includes this one says how to read it. */
#define VIEWPORT_CORNER ivec2(constants[0].zw)

/* Past the viewport's edge the last pixel repeats, so no size loses a row or a column. */
float pixel_nearness(ivec2 pixel)
{
    return nearness_at(VIEWPORT_CORNER + min(pixel, VIEWPORT_SIZE - 1));
}

/* Returns the least of its pixels. An image that is too small cannot be the one that was drawn to, and so hides
 * nothing. */
float make_leaf(ivec2 leaf)
{
    ivec2 pixel = 2 * leaf;
    vec4 pixels = vec4(0.0);
    if (all(lessThanEqual(VIEWPORT_CORNER + VIEWPORT_SIZE, image_size())))
        pixels = vec4(pixel_nearness(pixel), pixel_nearness(pixel + ivec2(1, 0)), pixel_nearness(pixel + ivec2(0, 1)),
                      pixel_nearness(pixel + ivec2(1, 1)));
    store_node(CULLIS_LEAF_LEVEL, leaf, pixels);
    return least(pixels);
}

void main()
{
    ivec2 node = ivec2(gl_GlobalInvocationID.xy), leaf = 2 * node;
    store_node(CULLIS_LEAF_LEVEL + 1, node,
               vec4(make_leaf(leaf), make_leaf(leaf + ivec2(1, 0)), make_leaf(leaf + ivec2(0, 1)),
                    make_leaf(leaf + ivec2(1, 1))));
    if (node == ivec2(0)) {
        cullis_pyramid.screen_from_eye = header_matrix();
        cullis_pyramid.eye = floats(6).xyz;
        cullis_pyramid.rounding = floats(6).w;
        cullis_pyramid.size = vec2(VIEWPORT_SIZE);
        cullis_pyramid.depth_slack = floats(7).x;
        cullis_pyramid.sample_reach = floats(7).y;
        cullis_pyramid.margin = floats(7).z;
        cullis_pyramid.most_nearness = floats(7).w;
    }
}
