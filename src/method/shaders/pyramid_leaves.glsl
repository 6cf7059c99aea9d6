/* Makes the pyramid's leaves from the depth image. The file that includes this one says how to read it. */
#define VIEWPORT_CORNER ivec2(constants[0].zw)

/* Past the viewport's edge the last pixel repeats, so no size loses a row or a column. */
float pixel_nearness(ivec2 pixel)
{
    return nearness_at(VIEWPORT_CORNER + min(pixel, VIEWPORT_SIZE - 1));
}

float quarter(ivec2 pixel)
{
    return least(vec4(pixel_nearness(pixel), pixel_nearness(pixel + ivec2(1, 0)), pixel_nearness(pixel + ivec2(0, 1)),
                      pixel_nearness(pixel + ivec2(1, 1))));
}

void main()
{
    ivec2 node = ivec2(gl_GlobalInvocationID.xy), pixel = node << CULLIS_LEAF_LEVEL;
    /* An image that is too small cannot be the one that was drawn to, and so hides nothing. */
    vec4 quarters = vec4(0.0);
    if (all(lessThanEqual(VIEWPORT_CORNER + VIEWPORT_SIZE, image_size())))
        quarters = vec4(quarter(pixel), quarter(pixel + ivec2(2, 0)), quarter(pixel + ivec2(0, 2)),
                        quarter(pixel + ivec2(2, 2)));
    store_node(CULLIS_LEAF_LEVEL, node, quarters);
    if (node == ivec2(0)) {
        cullis_pyramid.screen_from_eye = header_matrix();
        cullis_pyramid.eye = floats(6).xyz;
        cullis_pyramid.rounding = floats(6).w;
        cullis_pyramid.size = vec2(VIEWPORT_SIZE);
        cullis_pyramid.depth_slack = floats(7).x;
        cullis_pyramid.sample_reach = floats(7).y;
    }
}
