/* What the page shows, and how it shows one frame. */
#ifndef EXAMPLES_WEB_CITY_H
#define EXAMPLES_WEB_CITY_H

#include <cullis/view.h>

#include "level/path.h"
#include "web/painter.h"

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct web_city {
    level world;
    level_scene placed;
    camera_path tour;
    painter gpu;
    cullis_backend *backend;
    cullis_view *view;
    cullis_camera camera;
    cullis_frame_counters counters; /* of the last frame */
} web_city;

/* Each of these stops the page if it fails. */
void city_open(web_city *city);
void city_use_queries(web_city *city, bool lagged_queries);
void city_go_to(web_city *city, uint32_t shot);
void city_draw(web_city *city); /* culls for `camera`, and draws over what painter_begin has set up */

/* Puts the last frame's counters under the picture. */
void city_show_counters(const web_city *city);

/* Shows the message, and ends the program. */
_Noreturn void stop_page(const char *message);

#endif
