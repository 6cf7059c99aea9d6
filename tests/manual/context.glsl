#version 430
#extension GL_GOOGLE_include_directive : require
/* What the manual's shaders take the host to have. */
uniform mat4 world_from_mesh;
uniform vec3 box_low, box_high;
void emit_draw() {}
