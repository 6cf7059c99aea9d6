/* A proxy is one instance of a fan around its corner. */
#ifdef VULKAN
layout(push_constant) uniform Constants { mat4 clip_from_proxy; };
#define VERTEX gl_VertexIndex
#else
uniform mat4 clip_from_proxy;
#define VERTEX gl_VertexID
#endif

layout(location = 0) in vec3 corner;
layout(location = 1) in mat3 edges;

const vec3 fan[8] = vec3[8](vec3(0, 0, 0), vec3(1, 0, 0), vec3(1, 1, 0), vec3(0, 1, 0), vec3(0, 1, 1), vec3(0, 0, 1),
                            vec3(1, 0, 1), vec3(1, 0, 0));

void main()
{
    gl_Position = clip_from_proxy * vec4(corner + edges * fan[VERTEX], 1.0);
}
