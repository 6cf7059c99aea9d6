/* All that the user can switch. A dial has a few stops, and starts at the first. */
#ifndef DEMO_SETTINGS_H
#define DEMO_SETTINGS_H

#include <cullis/view.h>

typedef enum dial {
    NO_DIAL,
    DIAL_TRAFFIC,
    DIAL_DOORS,   /* a door_mode */
    DIAL_PROFILE, /* a cullis_profile */
    DIAL_PORTALS,
    DIAL_MIN_PIXELS,
    DIAL_SOFTWARE_FIRST,
    DIAL_EFFORT,
    DIAL_LAGGED,
    DIAL_CLUSTERS,
    DIAL_DELAY,
    DIAL_FAIL_UPLOADS,
    DIAL_CAPACITY,
    DIAL_VIEW, /* a view_mode */
    DIAL_LEVEL,
    DIAL_LINES, /* a lines_mode */
    DIAL_INSETS,
    DIAL_CULLED,
    DIAL_ROOFS,
    DIAL_RESOLUTION,
    DIAL_BASELINE,
    DIAL_PANELS, /* a panels_mode */
    DIAL_COUNT
} dial;

typedef enum view_mode { VIEW_PICTURE, VIEW_STATES, VIEW_OVERDRAW, VIEW_DEPTH, VIEW_PYRAMID, VIEW_BLOCKS } view_mode;
typedef enum lines_mode {
    LINES_NONE,
    LINES_BOXES,
    LINES_OCCLUDERS,
    LINES_PROXIES,
    LINES_GROUPS,
    LINES_CELLS
} lines_mode;
typedef enum panels_mode { PANELS_ALL, PANELS_FIGURES, PANELS_NONE } panels_mode;

typedef struct demo_settings {
    cullis_method method;
    int stops[DIAL_COUNT];
} demo_settings;

/* By one stop, forwards or back. Past the last comes the first. */
void dial_turn(demo_settings *settings, dial which, int step);
/* To the stop that has this value. */
void dial_set(demo_settings *settings, dial which, float value);

float dial_value(const demo_settings *settings, dial which);
const char *dial_text(const demo_settings *settings, dial which);

static inline bool dial_is_on(const demo_settings *settings, dial which)
{
    return dial_value(settings, which) != 0;
}

cullis_view_settings settings_for_view(const demo_settings *settings);

#endif
