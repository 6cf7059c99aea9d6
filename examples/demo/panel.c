#include "demo/panel.h"

#include <math.h>
#include <stdio.h>

#include "common/arguments.h"

enum { OWN, BASELINE, COLUMNS };

enum {
    ROW_OBJECTS,
    ROW_IN_FRUSTUM,
    ROW_IN_CELLS,
    ROW_IN_RANGE,
    ROW_KEPT,
    ROW_DRAWN,
    ROW_TRIANGLES,
    ROW_QUERIES,
    ROW_PENDING,
    ROW_REFUSED,
    ROW_DROPPED,
    ROW_FAILED,
    ROW_FALLBACK,
    ROW_DEGRADED,
    ROW_CULL_MS,
    ROW_FRAME_MS,
    ROWS
};

static const struct {
    const char *label;
    int decimals;
    bool starts_group;
} LAYOUT[ROWS] = {
    [ROW_OBJECTS] = {"Objects", 0, true},      [ROW_IN_FRUSTUM] = {"In the frustum"},
    [ROW_IN_CELLS] = {"Past portals, blocks"}, [ROW_IN_RANGE] = {"Large enough"},
    [ROW_KEPT] = {"Kept by the CPU"},          [ROW_DRAWN] = {"Drawn"},
    [ROW_TRIANGLES] = {"Triangles"},           [ROW_QUERIES] = {"Queries", 0, true},
    [ROW_PENDING] = {"Pending tickets"},       [ROW_REFUSED] = {"Refused tickets"},
    [ROW_DROPPED] = {"Dropped instances"},     [ROW_FAILED] = {"Failed uploads"},
    [ROW_FALLBACK] = {"Fallback frames"},      [ROW_DEGRADED] = {"Degraded frames"},
    [ROW_CULL_MS] = {"Cull, ms", 2, true},     [ROW_FRAME_MS] = {"Frame, ms", 1},
};

static const float COLUMN_WIDTH = 76, GROUP_GAP = 7, TITLE_HEIGHT = 26, GRAPH_HEIGHT = 44, SMOOTHING = 0.2f;
static const uint32_t COLUMN_INKS[COLUMNS] = {STATE_INK, ACCENT_INK}, BAR_INK = 0x56b4e938;

/* NAN where there is no figure. */
typedef struct figure_table {
    double cells[COLUMNS][ROWS];
} figure_table;

typedef struct cell_text {
    char text[32];
} cell_text;

static void smooth(float *mean, double sample)
{
    *mean += (*mean > 0 && sample > 0 ? SMOOTHING : 1) * ((float)sample - *mean);
}

void history_add(figure_history *history, const frame_report *report)
{
    const frame_figures *figures[COLUMNS] = {&report->own, &report->baseline};
    for (int column = 0; column < COLUMNS; column++) {
        smooth(&history->cull_ms[column], figures[column]->counters.stages.cull_ms);
        smooth(&history->frame_ms[column], figures[column]->frame_ms);
    }
    history->graph[history->frames % GRAPH_FRAMES].own_ms = (float)report->own.frame_ms;
    history->graph[history->frames % GRAPH_FRAMES].baseline_ms = (float)report->baseline.frame_ms;
    history->frames++;
    const cullis_frame_counters *counters = &report->own.counters;
    history->fallback_frames += counters->direct || counters->untested;
    history->degraded_frames += counters->degraded;
}

static void fill_column(double *cells, const cullis_frame_counters *counters)
{
    const cullis_stage_counters *stages = &counters->stages;
    uint64_t refused = 0;
    for (int verdict = CULLIS_COMMITTED + 1; verdict < CULLIS_VERDICT_COUNT; verdict++)
        refused += counters->gate.verdicts[verdict];
    /* What `hzb` saved includes what it dropped. */
    double drawn = counters->method == CULLIS_METHOD_HZB ? stages->in_range
                                                         : fmax(stages->in_range, counters->kept) - counters->dropped;
    cells[ROW_OBJECTS] = counters->objects;
    cells[ROW_IN_FRUSTUM] = stages->in_frustum;
    cells[ROW_IN_CELLS] = stages->in_cells;
    cells[ROW_IN_RANGE] = stages->in_range;
    cells[ROW_KEPT] = counters->kept;
    cells[ROW_DRAWN] = fmax(drawn - stages->draws_saved, 0);
    cells[ROW_TRIANGLES] = fmax((double)stages->triangles_in_range - (double)stages->triangles_saved, 0);
    cells[ROW_QUERIES] = counters->queries;
    cells[ROW_PENDING] = counters->gate.pending;
    cells[ROW_REFUSED] = (double)refused;
    cells[ROW_DROPPED] = counters->dropped;
    cells[ROW_FAILED] = (double)counters->failed_uploads;
}

static figure_table tabulate(const frame_report *report, const figure_history *history)
{
    figure_table table = {0};
    for (int column = 0; column < COLUMNS; column++) {
        double *cells = table.cells[column];
        fill_column(cells, column == OWN ? &report->own.counters : &report->baseline.counters);
        cells[ROW_CULL_MS] = history->cull_ms[column];
        cells[ROW_FRAME_MS] = history->frame_ms[column] > 0 ? history->frame_ms[column] : NAN;
    }
    table.cells[OWN][ROW_FALLBACK] = (double)history->fallback_frames;
    table.cells[OWN][ROW_DEGRADED] = (double)history->degraded_frames;
    return table;
}

/* Whole numbers get commas. */
static cell_text written(double value, int decimals)
{
    cell_text plain, grouped = {"-"};
    int digits = snprintf(plain.text, sizeof plain.text, "%.*f", decimals, fmin(value, 1e15));
    for (int from = 0, to = 0; !isnan(value) && from < digits; from++) {
        if (!decimals && from > 0 && (digits - from) % 3 == 0)
            grouped.text[to++] = ',';
        grouped.text[to++] = plain.text[from];
    }
    return grouped;
}

static float column_edge(rectangle area, int column)
{
    return area.x + area.width - (float)(COLUMNS - 1 - column) * COLUMN_WIDTH;
}

/* Returns where they end. */
static float draw_rows(overlay *ink, rectangle area, const figure_table *table)
{
    float y = area.y;
    for (int row = 0; row < ROWS; row++) {
        if (LAYOUT[row].starts_group) {
            overlay_fill(ink, (rectangle){area.x, y + GROUP_GAP / 2, area.width, 1}, RULING);
            y += GROUP_GAP;
        }
        if (row >= ROW_IN_FRUSTUM && row <= ROW_DRAWN) {
            float share = (float)fmin(table->cells[OWN][row] / fmax(table->cells[OWN][ROW_IN_FRUSTUM], 1), 1);
            overlay_fill(ink, (rectangle){area.x, y + 1, share * area.width, LINE_HEIGHT - 2}, BAR_INK);
        }
        overlay_text(ink, area.x, y, TEXT_LEFT, INK, LAYOUT[row].label);
        for (int column = 0; column < COLUMNS; column++)
            overlay_text(ink, column_edge(area, column), y, TEXT_RIGHT, column == OWN ? INK : FAINT_INK,
                         written(table->cells[column][row], LAYOUT[row].decimals).text);
        y += LINE_HEIGHT;
    }
    return y;
}

/* Bars for this method, and a line for the baseline. A rare slow frame does not set the scale. */
static void draw_graph(overlay *ink, rectangle area, const figure_history *history)
{
    float top = 1.3f * fmaxf(fmaxf(history->frame_ms[OWN], history->frame_ms[BASELINE]), 1e-3f);
    const float step = area.width / GRAPH_FRAMES, floor = area.y + area.height;
    overlay_fill(ink, area, RULING);
    for (uint64_t i = 0; i < GRAPH_FRAMES; i++) {
        size_t at = (history->frames + i) % GRAPH_FRAMES;
        float own = area.height * fminf(history->graph[at].own_ms / top, 1), x = area.x + step * (float)i;
        float baseline = area.height * fminf(history->graph[at].baseline_ms / top, 1);
        overlay_fill(ink, (rectangle){x, floor - own, step, own}, COLUMN_INKS[OWN]);
        if (baseline > 0)
            overlay_fill(ink, (rectangle){x, floor - baseline, step, 2}, COLUMN_INKS[BASELINE]);
    }
}

rectangle panel_draw(overlay *ink, const char *scene, const frame_report *report, const figure_history *history)
{
    const figure_table table = tabulate(report, history);
    rectangle card = {PADDING, PADDING, PANEL_WIDTH, 2.5f * PADDING + TITLE_HEIGHT + LINE_HEIGHT + GRAPH_HEIGHT};
    for (int row = 0; row < ROWS; row++)
        card.height += LINE_HEIGHT + (LAYOUT[row].starts_group ? GROUP_GAP : 0);
    rectangle area = {card.x + PADDING, card.y + PADDING, card.width - 2 * PADDING, GRAPH_HEIGHT};
    char title[32];
    snprintf(title, sizeof title, "Cullis: %s", scene);
    overlay_fill(ink, card, PAPER);
    overlay_text(ink, area.x, area.y, TEXT_TITLE, INK, title);
    area.y += TITLE_HEIGHT;
    const char *headings[COLUMNS] = {cullis_method_name(report->own.counters.method), "frustum"};
    for (int column = 0; column < COLUMNS; column++)
        overlay_text(ink, column_edge(area, column), area.y, TEXT_RIGHT, COLUMN_INKS[column], headings[column]);
    area.y += LINE_HEIGHT;
    area.y = draw_rows(ink, area, &table) + PADDING / 2;
    draw_graph(ink, area, history);
    return card;
}

void panel_print(const frame_report *report, const figure_history *history)
{
    const figure_table table = tabulate(report, history);
    printf("%-20s %12s %12s\n", "Figures", cullis_method_name(report->own.counters.method), "frustum");
    for (int row = 0; row < ROWS; row++)
        printf("%-20s %12.*f %12.*f\n", LAYOUT[row].label, LAYOUT[row].decimals, table.cells[OWN][row],
               LAYOUT[row].decimals, table.cells[BASELINE][row]);
}
