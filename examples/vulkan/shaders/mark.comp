layout(local_size_x = 1) in;
layout(std430, binding = 0) writeonly buffer Marks { uint marks[]; };
layout(push_constant) uniform Span { uint span; };

void main()
{
    marks[span] = 1u;
}
