void main()
{
    vec3 facing = normalize(cross(dFdx(local), dFdy(local)));
    if (is_hole(face_position(facing), facing))
        discard;
}
