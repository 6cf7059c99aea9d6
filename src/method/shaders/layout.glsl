/* The lots, and after them the rows. */
layout(std430, binding = 1) restrict readonly buffer Layout { uvec4 vectors[]; };

hzb_lot load_lot(uint lot)
{
    uvec4 v = vectors[lot];
    return hzb_lot(v.x, v.y, v.z, v.w);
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
