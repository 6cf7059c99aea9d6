#include "demo/controls.h"

#include <ctype.h>
#include <stdio.h>

#include "common/arguments.h"
#include "common/memory.h"
#include "demo/actions.h"

static const float WIDTH = 280, LABEL_X = 62, ROW_HEIGHT = 16, HEADING_GAP = 6;

/* With no `name` it is a heading. With no `key` it is only listed. */
typedef struct control {
    const char *name, *label;
    int key;
    dial turns;
    void (*action)(demo *self, int step); /* in place of turning the dial */
    const char *(*state)(const demo *self);
    bool (*is_listed)(const demo *self); /* default: always */
} control;

static const char *tour_state(const demo *self)
{
    return self->camera.gait == GAIT_TOUR ? "on" : "off";
}

static const char *walk_state(const demo *self)
{
    return self->camera.gait == GAIT_WALK ? "on" : "off";
}

static const char *method_state(const demo *self)
{
    return cullis_method_name(self->settings.method);
}

static const char *freeze_state(const demo *self)
{
    return self->frozen ? "on" : "off";
}

static const char *record_state(const demo *self)
{
    return self->is_recording ? "on" : "off";
}

static bool has_portals(const demo *self)
{
    return self->scene->world.portal_count > 0;
}

static bool has_blocks(const demo *self)
{
    return self->scene->world.blocks != NULL;
}

static bool has_meshes(const demo *self)
{
    return !has_blocks(self);
}

static bool shows_pyramid(const demo *self)
{
    return self->settings.stops[DIAL_VIEW] == VIEW_PYRAMID;
}

static bool is_frozen(const demo *self)
{
    return self->frozen;
}

static bool looks_from_above(const demo *self)
{
    return self->frozen || dial_is_on(&self->settings, DIAL_INSETS);
}

static const control CONTROLS[] = {
    {.label = "Camera"},
    {.name = "WASD", .label = "Move; Q, E down, up; Shift fast"},
    {.name = "Drag", .label = "Look; or use the arrows"},
    {"Space", "Tour", ' ', .action = action_tour, .state = tour_state},
    {"G", "Walk on the ground", 'G', .action = action_walk, .state = walk_state},
    {"T", "Teleport", 'T', .action = action_teleport},
    {.label = "Scene"},
    {"N", "Next scene; or drop a file", 'N', .action = action_next_scene},
    {"Z", "Time", 'Z', .turns = DIAL_TRAFFIC},
    {"O", "Doors", 'O', .turns = DIAL_DOORS, .is_listed = has_portals},
    {"X", "Dig", 'X', .action = action_dig, .is_listed = has_blocks},
    {"B", "Build; with Shift in glass", 'B', .action = action_build, .is_listed = has_blocks},
    {.label = "Culling"},
    {"1 to 5", "Method", .state = method_state},
    {"I", "Profile", 'I', .turns = DIAL_PROFILE},
    {"P", "Portals and blocks", 'P', .turns = DIAL_PORTALS},
    {"J", "Smallest object", 'J', .turns = DIAL_MIN_PIXELS},
    {"6", "Software first", '6', .turns = DIAL_SOFTWARE_FIRST},
    {"7", "Software effort", '7', .turns = DIAL_EFFORT},
    {"L", "Lagged queries", 'L', .turns = DIAL_LAGGED},
    {"C", "Clusters", 'C', .turns = DIAL_CLUSTERS, .action = action_clusters, .is_listed = has_meshes},
    {.label = "Make it hard"},
    {"8", "Delay queries", '8', .turns = DIAL_DELAY},
    {"9", "Fail uploads", '9', .turns = DIAL_FAIL_UPLOADS},
    {"0", "Batch capacity", '0', .turns = DIAL_CAPACITY},
    {.label = "See why"},
    {.name = "Click", .label = "Explain; again for the next"},
    {"F", "Freeze and fly out", 'F', .action = action_freeze, .state = freeze_state},
    {"/", "What was culled", '/', .turns = DIAL_CULLED, .is_listed = is_frozen},
    {"M", "Map and histogram", 'M', .turns = DIAL_INSETS},
    {"Y", "Cut roofs away", 'Y', .turns = DIAL_ROOFS, .is_listed = looks_from_above},
    {"V", "View", 'V', .turns = DIAL_VIEW},
    {"K", "Pyramid level", 'K', .turns = DIAL_LEVEL, .is_listed = shows_pyramid},
    {"U", "Lines", 'U', .turns = DIAL_LINES},
    {.label = "Demo"},
    {"R", "Record the camera", 'R', .action = action_record, .state = record_state},
    {"Enter", "Save a screenshot", KEY_ENTER, .action = action_screenshot},
    {"-", "Resolution", '-', .turns = DIAL_RESOLUTION},
    {"=", "Time the frustum alone", '=', .turns = DIAL_BASELINE},
    {"H", "Panels", 'H', .turns = DIAL_PANELS},
    {.name = "Esc", .label = "Quit"},
};

bool controls_press(demo *self, int key, bool shift)
{
    static const cullis_method METHODS[] = {CULLIS_METHOD_FRUSTUM, CULLIS_METHOD_SOFTWARE, CULLIS_METHOD_QUERIES,
                                            CULLIS_METHOD_HZB, CULLIS_METHOD_AUTO};
    if (key >= '1' && key < '1' + (int)COUNT_OF(METHODS)) {
        action_method(self, METHODS[key - '1']);
        return true;
    }
    for (const control *row = CONTROLS; row < CONTROLS + COUNT_OF(CONTROLS); row++) {
        if (!row->key || row->key != key)
            continue;
        if (row->action) {
            row->action(self, shift ? -1 : 1);
        } else {
            dial_turn(&self->settings, row->turns, shift ? -1 : 1);
            demo_notify(self, "%s: %s", row->label, dial_text(&self->settings, row->turns));
        }
        return true;
    }
    return false;
}

bool controls_play(demo *self, const target *screen, problem *why)
{
    const demo_options *options = self->options;
    demo_settle(self);
    for (const char *letter = options->keys; *letter; letter++) {
        if (!controls_press(self, toupper((unsigned char)*letter), isupper((unsigned char)*letter)))
            return FAIL(why, "--keys: '%c' is no key that can be given here; try --help", *letter);
        demo_settle(self);
    }
    /* A click goes by what is on the screen. */
    if (options->click_count && !demo_draw(self, screen, NULL, why))
        return false;
    for (uint32_t i = 0; i < options->click_count; i++)
        action_pick(self, screen, options->clicks[i][0], options->clicks[i][1]);
    return true;
}

/* With no overlay it only measures. Returns the height. */
static float draw_rows(const demo *self, overlay *ink, float x, float top)
{
    float y = top - HEADING_GAP;
    for (const control *row = CONTROLS; row < CONTROLS + COUNT_OF(CONTROLS); row++) {
        if (row->is_listed && !row->is_listed(self))
            continue;
        y += row->name ? 0 : HEADING_GAP;
        const char *state = row->state ? row->state(self) : row->turns ? dial_text(&self->settings, row->turns) : "";
        if (ink && row->name) {
            overlay_text(ink, x, y, TEXT_LEFT, ACCENT_INK, row->name);
            overlay_text(ink, x + LABEL_X - PADDING, y, TEXT_LEFT, INK, row->label);
            overlay_text(ink, x + WIDTH - 2 * PADDING, y, TEXT_RIGHT, STATE_INK, state);
        } else if (ink) {
            float taken = overlay_text_width(ink, row->label) + PADDING / 2;
            overlay_text(ink, x, y, TEXT_LEFT, FAINT_INK, row->label);
            overlay_fill(ink, (rectangle){x + taken, y + ROW_HEIGHT / 2, WIDTH - 2 * PADDING - taken, 1}, RULING);
        }
        y += ROW_HEIGHT;
    }
    return y - top;
}

rectangle controls_draw(const demo *self, rectangle screen)
{
    const rectangle card = {screen.width - WIDTH - PADDING, PADDING, WIDTH, draw_rows(self, NULL, 0, 0) + 2 * PADDING};
    overlay_fill(self->overlay, card, PAPER);
    draw_rows(self, self->overlay, card.x + PADDING, card.y + PADDING);
    return card;
}

void controls_print(void)
{
    for (const control *row = CONTROLS; row < CONTROLS + COUNT_OF(CONTROLS); row++) {
        if (row->name)
            printf("  %-8s %s\n", row->name, row->label);
        else
            printf("\n%s\n", row->label);
    }
}
