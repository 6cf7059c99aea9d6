/* Tours the built-in city in a browser, or checks its pictures if the page's address ends in ?check. */
#include <emscripten.h>

#include "web/check.h"
#include "web/page.h"

static void tour(void *user)
{
    web_city *city = user;
    city_use_queries(city, page_wants_queries());
    city_go_to(city, (uint32_t)(emscripten_get_now() / 1000 * PATH_FRAMES_PER_SECOND));
    painter_begin(&city->gpu, &city->camera);
    city_draw(city);
    city_show_counters(city);
}

int main(void)
{
    static web_city city;
    city_open(&city);
    emscripten_set_main_loop_arg(page_wants_check() ? check_next_frame : tour, &city, 0, false);
    return 0;
}
