/* After the late phase, finds out what became of the objects whose ids are the arguments. */
#include "hzb.glsl"
#include "layout.glsl"
#include "objects.glsl"
#include "occlusion.glsl"
#include "rules.glsl"

bool was_drawn(uint id, uint wanted)
{
    /* What the CPU did not keep may still have the LOD of an earlier mesh. */
    uint index = objects[id].first_lod;
    while (wanted-- > 0u && load_lod(index).coarser_distance > 0.0)
        index++;
    hzb_lod lod = load_lod(index);
    for (uint row = lod.first_row; row < lod.first_row + max(lod.cluster_count, 1u); row++) {
        uint item = load_row(row).first_item + objects[id].place;
        if (has_bit(bitmap_at(0u), item) || has_bit(bitmap_at(1u), item))
            return true;
    }
    return false;
}

/* Reads the finest level at which a few values cover the box. */
void read_pyramid(mat4x3 transform, vec3 low, vec3 high, inout hzb_finding finding)
{
    CullisShape shape;
    vec3 middle = 0.5 * (low + high);
    cullis_project(transform * vec4(middle, 1.0), mat3(transform), high - middle, 0.0, shape);
    vec2 size = cullis_pyramid.size;
    ivec2 first = ivec2(clamp(shape.low.xy - cullis_pyramid.margin, vec2(0.0), size - 1.0));
    ivec2 last = ivec2(clamp(shape.high.xy + cullis_pyramid.margin, vec2(0.0), size - 1.0));
    int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)), 0, CULLIS_TOP_LEVEL - 1);
    float nearness = 1.0;
    for (int y = first.y >> level; y <= last.y >> level; y++)
        for (int x = first.x >> level; x <= last.x >> level; x++) {
            vec4 quarters = cullis_pyramid.nodes[cullis_node_index(ivec2(size), level + 1, ivec2(x, y) >> 1)];
            nearness = min(nearness, quarters[(x & 1) + 2 * (y & 1)]);
        }
    vec4 point = cullis_pyramid.eye_from_screen * vec4(0.5 * vec2(first + last + 1), nearness, 1.0);
    finding.level = uint(level);
    finding.farthest = nearness > 0.0 ? dot(frame.forward, point.xyz) / point.w : uintBitsToFloat(0x7f800000u);
}

hzb_finding examine(uint id)
{
    hzb_finding finding = hzb_finding(HZB_UNTESTED, 0u, 0u, 0u, 0.0);
    mat4x3 transform = transform_from_eye(id);
    vec3 low = objects[id].low, high = objects[id].high;
    bool has_lot = !has_flag(id, HZB_NO_LOT), loose = has_flag(id, HZB_LOOSE);
    finding.ruling = has_lot ? rule_on(id) : 0u;
    if ((finding.ruling & HZB_RULED_OUT) != 0u || !(loose || box_in_frustum(transform, low, high)))
        return finding;

    uint history = work[HZB_HISTORY + id];
    if ((history & ~1u) == STAMP << 1)
        finding.verdict = history & 1u;
    else if (has_lot && !fits_in_batch(id, load_lod(objects[id].first_lod).span))
        finding.verdict = HZB_OVER_CAPACITY;
    else if (!loose && is_hidden(transform, low, high, has_flag(id, HZB_ONLY_TRIANGLES)))
        finding.verdict = HZB_HIDDEN; /* with its group, so it has no history of its own */
    finding.drawn = uint(has_lot ? was_drawn(id, finding.ruling) : finding.verdict == HZB_VISIBLE);
    if (!loose)
        read_pyramid(transform, low, high, finding);
    return finding;
}

void main()
{
    uint index = thread_index(), at = HZB_FINDINGS + HZB_FINDING_WORDS * index;
    uint id = index < HZB_MOST_WATCHED ? constants[1u + index / 4u][index % 4u] : HZB_NO_OBJECT;
    if (id == HZB_NO_OBJECT)
        return;
    hzb_finding finding = examine(id);
    work[at] = finding.verdict;
    work[at + 1u] = finding.ruling;
    work[at + 2u] = finding.drawn;
    work[at + 3u] = finding.level;
    work[at + 4u] = floatBitsToUint(finding.farthest);
}
