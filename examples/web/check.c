#include "web/check.h"

#include <emscripten.h>
#include <stdio.h>

#include "web/page.h"

enum { PIXELS = WIDTH * HEIGHT, STOPS = 12, MOST_FRAMES_AT_A_STOP = 300, FRAMES_WITH_RESULTS = 3 };

/* Of two faces at the same depth either may win, so there is an unculled picture for each choice. */
static uint32_t first_wins[PIXELS], last_wins[PIXELS], culled[PIXELS];

static struct {
    uint32_t stops_left, frames_here, frames_with_results;
    uint32_t wrong_pixels, sliver_pixels;
    uint32_t drawn_by_default, drawn_by_queries; /* summed over the stops */
} tally = {.stops_left = STOPS};

static void read_picture(uint32_t *pixels)
{
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (glGetError() != GL_NO_ERROR)
        stop_page("WebGL reported an error");
}

static void draw_unculled(web_city *city, const cullis_camera *camera)
{
    for (int first = 0; first < 2; first++) {
        glDepthFunc(first ? GL_LESS : GL_LEQUAL);
        painter_begin(&city->gpu, camera);
        painter_draw_all(&city->gpu);
        read_picture(first ? first_wins : last_wins);
    }
    if (first_wins[0] == first_wins[PIXELS - 1])
        stop_page("the picture is blank");
}

/* Draws a frame with `camera`, and counts the pixels that differ. With `again`, only those that did the last time. */
static uint32_t compare(web_city *city, const cullis_camera *camera, bool again)
{
    static bool differs[PIXELS];
    painter_begin(&city->gpu, camera);
    city_draw(city);
    city->camera.cut = false;
    read_picture(culled);
    uint32_t count = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        differs[i] = (!again || differs[i]) && culled[i] != first_wins[i] && culled[i] != last_wins[i];
        count += differs[i];
    }
    return count;
}

/* `software` may lose a sliver that vanishes when the picture shifts by 1/8 pixel. Those are counted apart. */
static void check_default_method(web_city *city)
{
    city_use_queries(city, false);
    draw_unculled(city, &city->camera);
    const uint32_t differing = compare(city, &city->camera, false);
    if (city->counters.method != CULLIS_METHOD_SOFTWARE)
        stop_page("the default method is not software");
    uint32_t wrong = differing;
    for (int corner = 0; corner < 4 && wrong; corner++) {
        cullis_camera shifted = city->camera;
        shifted.projection[8] += (corner % 2 ? 0.25f : -0.25f) / WIDTH;
        shifted.projection[9] += (corner / 2 ? 0.25f : -0.25f) / HEIGHT;
        draw_unculled(city, &shifted);
        wrong = compare(city, &shifted, true);
    }
    if (differing)
        draw_unculled(city, &city->camera);
    tally.wrong_pixels += wrong;
    tally.sliver_pixels += differing - wrong;
    tally.drawn_by_default += city->counters.unconditional;
}

/* The page is left showing the default method. */
static void finish(web_city *city)
{
    city_use_queries(city, false);
    painter_begin(&city->gpu, &city->camera);
    city_draw(city);
    city_show_counters(city);
    char verdict[256];
    (void)snprintf(
        verdict, sizeof verdict,
        "%s: %u wrong pixels and %u in slivers, at %d stops. Mean objects drawn: %u by software, %u by queries",
        tally.wrong_pixels ? "failed" : "passed", tally.wrong_pixels, tally.sliver_pixels, STOPS,
        tally.drawn_by_default / STOPS, tally.drawn_by_queries / STOPS);
    page_finish(verdict);
    emscripten_cancel_main_loop();
}

/* Lagged results are exact only while nothing moves. WebGL gives them only between the browser's frames. */
void check_next_frame(void *user)
{
    web_city *city = user;
    if (!tally.frames_here++) {
        city_go_to(city, --tally.stops_left * city->tour.count / STOPS);
        check_default_method(city);
        city_use_queries(city, true);
    }
    tally.wrong_pixels += compare(city, &city->camera, false);
    tally.frames_with_results += city->counters.withheld > 0;
    if (tally.frames_here == MOST_FRAMES_AT_A_STOP)
        stop_page("no query found anything hidden");
    if (tally.frames_with_results < FRAMES_WITH_RESULTS)
        return;
    tally.drawn_by_queries += city->counters.unconditional;
    tally.frames_here = tally.frames_with_results = 0;
    if (!tally.stops_left)
        finish(city);
}
