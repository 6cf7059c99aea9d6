#include "demo/settings.h"

enum { MAX_STOPS = 8 };

static const struct {
    const char *text;
    float value;
} STOPS[DIAL_COUNT][MAX_STOPS + 1] = {
    [DIAL_TRAFFIC] = {{"runs", 1}, {"paused", 0}},
    [DIAL_DOORS] = {{"automatic"}, {"open"}, {"shut"}},
    [DIAL_PROFILE] = {{"street"}, {"aerial"}, {"forest"}, {"indoor"}},
    [DIAL_PORTALS] = {{"on", 1}, {"off", 0}},
    [DIAL_MIN_PIXELS] = {{"any", 0}, {"4 pixels", 4}, {"16 pixels", 16}, {"64 pixels", 64}},
    [DIAL_SOFTWARE_FIRST] = {{"off", 0}, {"on", 1}},
    [DIAL_EFFORT] = {{"the profile's", 0}, {"1/32", 1 / 32.0f}, {"1/4", 0.25f}, {"1", 1}, {"8", 8}},
    [DIAL_LAGGED] = {{"off", 0}, {"on", 1}},
    [DIAL_CLUSTERS] = {{"off", 0}, {"on", 1}},
    [DIAL_DELAY] = {{"off", 0}, {"2 frames", 2}, {"4 frames", 4}, {"10 frames", 10}, {"for ever", 1e9f}},
    [DIAL_FAIL_UPLOADS] = {{"off", 0}, {"on", 1}},
    [DIAL_CAPACITY] = {{"no limit", 0}, {"1000", 1000}, {"300", 300}, {"100", 100}, {"30", 30}},
    [DIAL_VIEW] = {{"picture"}, {"states"}, {"overdraw"}, {"software depth"}, {"pyramid"}, {"projection"}},
    [DIAL_LEVEL] = {{"3", 3}, {"4", 4}, {"5", 5}, {"6", 6}, {"7", 7}, {"1", 1}, {"2", 2}},
    [DIAL_LINES] = {{"none"}, {"boxes"}, {"occluders"}, {"proxies"}, {"groups"}, {"cells"}},
    [DIAL_INSETS] = {{"off", 0}, {"on", 1}},
    [DIAL_CULLED] = {{"shown", 1}, {"left out", 0}},
    [DIAL_ROOFS] = {{"on", 1}, {"off", 0}},
    [DIAL_RESOLUTION] = {{"100%", 1}, {"200%", 2}, {"50%", 0.5f}, {"75%", 0.75f}},
    [DIAL_BASELINE] = {{"on", 1}, {"off", 0}},
    [DIAL_PANELS] = {{"all"}, {"figures"}, {"none"}},
};

static int stop_count(dial which)
{
    int count = 0;
    while (STOPS[which][count].text)
        count++;
    return count;
}

void dial_turn(demo_settings *settings, dial which, int step)
{
    int stop = settings->stops[which] + step;
    settings->stops[which] = stop < 0 ? stop_count(which) - 1 : STOPS[which][stop].text ? stop : 0;
}

void dial_set(demo_settings *settings, dial which, float value)
{
    for (int stop = 0; stop < stop_count(which); stop++)
        if (STOPS[which][stop].value == value)
            settings->stops[which] = stop;
}

float dial_value(const demo_settings *settings, dial which)
{
    return STOPS[which][settings->stops[which]].value;
}

const char *dial_text(const demo_settings *settings, dial which)
{
    return STOPS[which][settings->stops[which]].text;
}

cullis_view_settings settings_for_view(const demo_settings *settings)
{
    return (cullis_view_settings){.method = settings->method,
                                  .profile = (cullis_profile)settings->stops[DIAL_PROFILE],
                                  .effort = dial_value(settings, DIAL_EFFORT),
                                  .batch_capacity = (uint32_t)dial_value(settings, DIAL_CAPACITY),
                                  .software_first = dial_is_on(settings, DIAL_SOFTWARE_FIRST),
                                  .read_back = true, /* only the GPU knows what `hzb` drew */
                                  .queries.lagged = dial_is_on(settings, DIAL_LAGGED),
                                  .min_pixels = dial_value(settings, DIAL_MIN_PIXELS),
                                  .ignore_cells = !dial_is_on(settings, DIAL_PORTALS),
                                  .statistics = settings->stops[DIAL_PANELS] != PANELS_NONE};
}
