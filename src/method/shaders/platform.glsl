/* Where a shader finds what a cullis_dispatch gives it. The backend puts the #version line in front: 430 or 310 es.
 * Storage buffers are at bindings 0 to 3 everywhere. */
#ifdef VULKAN
layout(push_constant) uniform Constants { uvec4 constants[8]; };
#define UNIFORMS_BINDING 4
#define DEPTH_BINDING 0, set = 1
/* Lavapipe compiles a shader again for each frame's uniforms, unless it cannot tell where they are. This is always 0. */
layout(constant_id = 0) const bool HIDE_UNIFORMS = false;
#define UNIFORMS_INDEX (HIDE_UNIFORMS ? gl_WorkGroupID.z : 0u)
#else
uniform uvec4 constants[8];
#define UNIFORMS_BINDING 0
#define DEPTH_BINDING 0
#define UNIFORMS_INDEX 0
#endif

/* Forbids fusing and reordering, so that a result is the CPU's to the bit. ES 3.1 has no way to, so where the order
 * matters a sum is ROUNDED: its bits are mixed with a constant that the compiler cannot know to be 0. */
#ifdef GL_ES
#define EXACT
#define ROUNDED(sum) uintBitsToFloat(floatBitsToUint(sum) ^ constants[0].z)
#else
#define EXACT precise
#define ROUNDED(sum) (sum)
#endif
