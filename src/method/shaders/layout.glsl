/* The LODs of the lots, and after them the rows. */
layout(std430, binding = 1) restrict readonly buffer Layout { uvec4 vectors[]; };

hzb_lod load_lod(uint lod)
{
    uvec4 v = vectors[lod];
    return hzb_lod(v.x, v.y, v.z, uintBitsToFloat(v.w));
}

/* A compiler leaves out the loads whose fields are not used. */
hzb_row load_row(uint row)
{
    uint at = frame.rows_at + 5u * row;
    uvec4 items = vectors[at], low = vectors[at + 1u], high = vectors[at + 2u], apex = vectors[at + 3u];
    vec4 cone = uintBitsToFloat(vectors[at + 4u]);
    return hzb_row(items.x, items.y, items.z, items.w, uintBitsToFloat(low.xyz), low.w, uintBitsToFloat(high.xyz),
                   high.w, uintBitsToFloat(apex.xyz), apex.w, cone.xyz, cone.w);
}
