// Blending makes a count of these.
out vec4 pixel;

void main()
{
#ifdef CUT_OUT
    vec3 facing = normalize(cross(dFdx(local), dFdy(local)));
    if (is_hole(face_position(facing), facing))
        discard;
#endif
    pixel = vec4(1.0 / 255.0);
}
