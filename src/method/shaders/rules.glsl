/* Layers, distance, size and LOD, as method/rules.c decides them. Ruling on the same camera twice changes nothing, so
 * both phases draw the same LOD. */

bool is_past(float value, float limit, bool was_past)
{
    return value > limit * (was_past ? 1.0 : 1.0 + frame.hysteresis);
}

/* The longest that a diagonal of its bounds can be. */
float object_size(uint id)
{
    vec4 size = vec4(objects[id].high - objects[id].low, 0.0);
    return length(size * mat3x4(abs(objects[id].transform[0]), abs(objects[id].transform[1]),
                                abs(objects[id].transform[2])));
}

uint last_ruling(uint id)
{
    return frame.ruling != 0u ? work[frame.rulings_at + id] : 0u;
}

/* Where the CPU has ruled, groups.comp has stored what it decided. */
uint rule_on(uint id)
{
    uint last = last_ruling(id), lod = 0u;
    if (frame.ruling == 0u || frame.mask_at != 0u)
        return last;
    bool ruled = has_flag(id, HZB_RULED);
    uint ruling = ((ruled ? objects[id].layers : 1u) & frame.layers) != 0u ? 0u : HZB_MASKED;
    if (has_flag(id, HZB_LOOSE))
        return ruling;

    bool orthographic = frame.orthographic != 0u;
    float sum = max(box_distance(id), 0.0), away = orthographic ? sum : sqrt(sum);
    float reach = ruled ? objects[id].max_distance : 0.0;
    if (reach > 0.0 && is_past(away, reach * frame.distance_scale, (last & HZB_FAR) != 0u))
        ruling |= HZB_FAR;
    float pixels = ruled && objects[id].min_pixels > 0.0 ? objects[id].min_pixels : frame.min_pixels;
    float least_size = pixels * (orthographic ? 1.0 : away) / frame.focal;
    if (pixels > 0.0 && is_past(least_size, object_size(id), (last & HZB_SMALL) != 0u))
        ruling |= HZB_SMALL;
    float scale = (ruled && objects[id].lod_scale > 0.0 ? objects[id].lod_scale : 1.0) * frame.distance_scale;
    for (; lod < HZB_LOD; lod++) {
        float limit = load_lod(objects[id].first_lod + lod).coarser_distance;
        if (limit == 0.0 || !is_past(away, limit * scale, (last & HZB_LOD) > lod))
            break;
    }
    return ruling | lod;
}
