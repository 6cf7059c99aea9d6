/* All that is drawn of a frame besides its plain picture: the frozen view, the other views, lines and the map. */
#ifndef DEMO_DEBUG_VIEWS_H
#define DEMO_DEBUG_VIEWS_H

#include "demo/fates.h"
#include "demo/images.h"
#include "demo/lighting.h"
#include "demo/lines.h"
#include "demo/scenes.h"

typedef struct debug_views {
    fate_painter fates;
    line_list lines;
    image_maker images;
    target map;
} debug_views;

/* A frame whose loop has been run on `canvas`. */
typedef struct debug_frame {
    const cullis_frame *frame;
    const demo_scene *scene;
    const demo_settings *settings;
    const camera_shot *shot;    /* that it was culled with */
    const camera_shot *outside; /* to look from, if not null */
    uint32_t picked;            /* an object of the level, or LEVEL_NO_OBJECT */
    const target *canvas;
    level_lighting *lighting;
} debug_frame;

/* Destroy it whatever the result. */
bool debug_views_create(debug_views *self);
void debug_views_destroy(debug_views *self);

/* If so, the canvas is drawn anew, and needs nothing of the frame loop but its depth. */
static inline bool replaces_picture(const demo_settings *settings, const camera_shot *outside)
{
    return outside || settings->stops[DIAL_VIEW] != VIEW_PICTURE;
}

/* Fills in all of the report but its figures. Leaves another target bound. */
cullis_result debug_views_draw(debug_views *self, const debug_frame *shown, frame_report *report);

#endif
