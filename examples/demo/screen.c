#include "demo/screen.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "demo/controls.h"

/* In points. */
static const float NEEDED_WIDTH = 1100, NEEDED_HEIGHT = 700, HISTOGRAM_HEIGHT = 104, RECORD_WIDTH = 480, SWATCH = 11;
static const float SMALLEST_SCALE = 0.6f, LARGEST_SCALE = 1.25f;

enum { MAX_ENTRIES = 8 };

typedef struct legend {
    struct {
        uint32_t colour; /* 0xRRGGBB */
        char text[24];
    } entries[MAX_ENTRIES];
    int count;
} legend;

static uint32_t opaque(uint32_t rgb)
{
    return rgb << 8 | 0xff;
}

static rectangle inside(rectangle card, float margin)
{
    return (rectangle){card.x + margin, card.y + margin, card.width - 2 * margin, card.height - 2 * margin};
}

/* A card in the middle of the free room, at its top or its bottom. It takes that room, and returns its own inside. */
static rectangle add_card(overlay *ink, rectangle *room, float width, float height, bool at_bottom)
{
    rectangle card = {0, room->y, width + 2 * PADDING, height + PADDING};
    card.x = room->x + (room->width - card.width) / 2;
    card.y += at_bottom ? room->height - card.height : 0;
    room->y += at_bottom ? 0 : card.height + PADDING / 2;
    room->height -= card.height + PADDING / 2;
    overlay_fill(ink, card, PAPER);
    return (rectangle){card.x + PADDING, card.y + PADDING / 2, width, height};
}

static void add_text_card(overlay *ink, rectangle *room, float most_width, bool at_bottom, uint32_t colour,
                          const char *text)
{
    float width = fminf(fminf(overlay_text_width(ink, text) + 1, most_width), room->width - 2 * PADDING);
    float height = overlay_paragraph(ink, (rectangle){.width = width}, 0, text);
    overlay_paragraph(ink, add_card(ink, room, width, height, at_bottom), colour, text);
}

static void add_legend(overlay *ink, rectangle *room, const legend *key)
{
    const float gap = SWATCH + 5;
    float width = -PADDING;
    for (int i = 0; i < key->count; i++)
        width += gap + overlay_text_width(ink, key->entries[i].text) + PADDING;
    rectangle at = add_card(ink, room, width, LINE_HEIGHT, false);
    for (int i = 0; i < key->count; i++) {
        overlay_fill(ink, (rectangle){at.x, at.y + 3, SWATCH, SWATCH}, opaque(key->entries[i].colour));
        overlay_text(ink, at.x + gap, at.y, TEXT_LEFT, INK, key->entries[i].text);
        at.x += gap + overlay_text_width(ink, key->entries[i].text) + PADDING;
    }
}

/* A frozen picture shows what was drawn as it is, so that only what was culled needs a key. */
static legend fates_legend(const demo *self)
{
    const demo_settings *settings = &self->settings;
    bool only_culled = settings->stops[DIAL_VIEW] != VIEW_STATES && settings->stops[DIAL_LINES] != LINES_BOXES &&
                       !dial_is_on(settings, DIAL_INSETS);
    legend key = {0};
    for (fate which = only_culled ? FATE_OCCLUDED : FATE_VISIBLE; which < FATE_COUNT; which++, key.count++) {
        key.entries[key.count].colour = fate_colour(which);
        snprintf(key.entries[key.count].text, sizeof key.entries->text, "%s", fate_name(which));
    }
    return key;
}

static legend heat_legend(void)
{
    legend key = {0};
    for (int layers = 1; layers <= HOTTEST; layers *= 2, key.count++) {
        key.entries[key.count].colour = heat_colour(layers);
        snprintf(key.entries[key.count].text, sizeof key.entries->text, "%d%s", layers, layers == HOTTEST ? "+" : "");
    }
    return key;
}

static void add_record(overlay *ink, rectangle *room, const char *record)
{
    char lines[CULLIS_EXPLANATION_SIZE];
    size_t length = 0;
    for (; *record && length + 1 < sizeof lines; record++) {
        bool ends_part = strncmp(record, "; ", 2) == 0 || strncmp(record, ": ", 2) == 0;
        lines[length++] = (char)(ends_part ? '\n' : *record);
        record += ends_part;
    }
    lines[length] = 0;
    add_text_card(ink, room, RECORD_WIDTH, true, INK, lines);
}

static void draw_histogram(overlay *ink, rectangle card, const distance_histogram *histogram)
{
    uint32_t tallest = 1, culled = 0, all = 0;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        uint32_t height = 0;
        for (fate which = FATE_VISIBLE; which < FATE_OUT_OF_VIEW; which++) {
            height += histogram->counts[bin][which];
            culled += which >= FATE_OCCLUDED ? histogram->counts[bin][which] : 0;
        }
        tallest = height > tallest ? height : tallest;
        all += height;
    }
    char title[64], range[32];
    snprintf(title, sizeof title, "Culled by distance: %u of %u", culled, all);
    snprintf(range, sizeof range, "%.4g and beyond", histogram->range);
    const rectangle area = inside(card, PADDING / 2);
    const float floor = area.y + area.height - LINE_HEIGHT, step = area.width / HISTOGRAM_BINS;
    const float scale = (area.height - 2 * LINE_HEIGHT - 2) / (float)tallest;
    overlay_fill(ink, card, PAPER);
    overlay_text(ink, area.x, area.y, TEXT_LEFT, INK, title);
    overlay_text(ink, area.x, floor, TEXT_LEFT, FAINT_INK, "0");
    overlay_text(ink, area.x + area.width, floor, TEXT_RIGHT, FAINT_INK, range);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        rectangle bar = {area.x + step * (float)bin, floor, step - 1.5f, 0};
        for (fate which = FATE_VISIBLE; which < FATE_OUT_OF_VIEW; which++) {
            bar.height = scale * (float)histogram->counts[bin][which];
            bar.y -= bar.height;
            overlay_fill(ink, bar, opaque(fate_colour(which)));
        }
    }
}

/* In the left column, from `top` down. */
static void draw_insets(const demo *self, float top, float bottom)
{
    const rectangle histogram = {PADDING, bottom - HISTOGRAM_HEIGHT, PANEL_WIDTH, HISTOGRAM_HEIGHT};
    const float height = fminf(histogram.y - PADDING / 2 - top, PANEL_WIDTH);
    const rectangle map = {PADDING, histogram.y - PADDING / 2 - height, PANEL_WIDTH, height};
    draw_histogram(self->overlay, histogram, &self->report.histogram);
    if (height < HISTOGRAM_HEIGHT / 2)
        return;
    overlay_fill(self->overlay, map, PAPER);
    overlay_copy(self->overlay, inside(map, 2), &self->drawing.debug.map);
}

static void draw_crosshair(overlay *ink, rectangle screen)
{
    const float x = screen.width / 2, y = screen.height / 2;
    overlay_fill(ink, (rectangle){x - 8, y - 1, 16, 2}, INK);
    overlay_fill(ink, (rectangle){x - 1, y - 8, 2, 16}, INK);
}

/* Returns the room between them. */
static rectangle draw_sides(const demo *self, rectangle screen)
{
    const panels_mode panels = (panels_mode)self->settings.stops[DIAL_PANELS];
    rectangle room = inside(screen, PADDING),
              panel = {.y = PADDING, .height = LINE_HEIGHT + PADDING}; /* or the legend */
    if (panels != PANELS_NONE)
        panel = panel_draw(self->overlay, scene_title(self->scene), &self->report, &self->history);
    if (dial_is_on(&self->settings, DIAL_INSETS))
        draw_insets(self, panel.y + panel.height + PADDING / 2, room.y + room.height);
    if (panels == PANELS_NONE)
        return room;
    if (self->scene->world.blocks)
        draw_crosshair(self->overlay, screen);
    float left = panel.x + panel.width + PADDING;
    bool lists_keys = panels == PANELS_ALL && screen.width > 2 * left;
    float right = lists_keys ? controls_draw(self, screen).x - PADDING : room.x + room.width;
    /* In a narrow window, cards cover the sides instead. */
    return right - left < PANEL_WIDTH ? room : (rectangle){left, room.y, right - left, room.height};
}

void screen_draw(const demo *self, const target *screen, float pixels_a_point)
{
    overlay *ink = self->overlay;
    const frame_report *report = &self->report;
    float fit = fminf((float)screen->width / NEEDED_WIDTH, (float)screen->height / NEEDED_HEIGHT);
    if (self->settings.stops[DIAL_PANELS] == PANELS_NONE)
        fit = fmaxf(fit, fminf((float)screen->width / (NEEDED_WIDTH - PANEL_WIDTH), pixels_a_point));
    float scale = fmaxf(fminf(fit, LARGEST_SCALE * pixels_a_point), SMALLEST_SCALE);
    rectangle room = draw_sides(self, overlay_begin(ink, screen, scale));

    if (report->caption[0])
        add_text_card(ink, &room, room.width, false, INK, report->caption);
    if (self->settings.stops[DIAL_VIEW] == VIEW_OVERDRAW) {
        const legend key = heat_legend();
        add_legend(ink, &room, &key);
    }
    if (report->shows_fates) {
        const legend key = fates_legend(self);
        add_legend(ink, &room, &key);
    }
    if (report->record[0])
        add_record(ink, &room, report->record);
    if (self->notice_seconds > 0 && !self->wants_screenshot)
        add_text_card(ink, &room, room.width, true, ACCENT_INK, self->notice.text);
    overlay_end(ink);
}
