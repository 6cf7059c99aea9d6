#include "common/memory.h"
#include "level/city.h"

enum { LEG = 2 * PATH_FRAMES_PER_SECOND };
static const float NEAR_PLANE = 0.25f, FAR_PLANE = 1200;

void city_tour(camera_path *path)
{
    static const path_leg LEGS[] = {
        {{0.2f, 2.3f, -7.5f, -9, 10}, {0, 1.8f, -16, 8, 4}, LEG, true},    /* from the central crossing into a street */
        {{-72, 1.5f, 0, -90, 1}, {-12, 1.5f, 0, -84, 1}, LEG, true},       /* fast down the middle of the road */
        {{71, 1.7f, 4.4f, 20, 6}, {55, 1.7f, 4.4f, -20, 6}, LEG, true},    /* a tram passes an arm's length away */
        {{9.5f, 1.8f, 9.5f, 0, 3}, {9.5f, 1.8f, 9.5f, 720, 3}, LEG, true}, /* a fast turn, 360 degrees a second */
        {{-9.6f, 1.8f, 62, -10, 0}, {-9.6f, 1.8f, 42, -60, 40}, LEG, true},   /* along the pavement, looking up */
        {{-24, 1.8f, -9.6f, -80, 2}, {-8.5f, 1.8f, -9.6f, 10, 2}, LEG, true}, /* round a corner, into a street */
    };
    path_add_legs(path, LEGS, COUNT_OF(LEGS), NEAR_PLANE, FAR_PLANE);
}

void city_flight(camera_path *path)
{
    static const path_leg LEGS[] = {
        {{0, 1.8f, 70, 0, 2}, {0, 1.8f, 40, 0, 2}, LEG, true},                 /* in the street */
        {{0, 1.8f, 40, 0, 2}, {0, 260, 0, -20, -60}, LEG / 2, false},          /* up */
        {{0, 260, 0, -20, -60}, {160, 260, -200, -60, -60}, 3 * LEG, false},   /* over the roofs */
        {{160, 260, -200, -60, -60}, {160, 1.8f, -230, 0, 2}, LEG / 2, false}, /* down */
        {{160, 1.8f, -230, 0, 2}, {160, 1.8f, -260, 0, 2}, LEG, false},        /* in the street again */
    };
    path_add_legs(path, LEGS, COUNT_OF(LEGS), NEAR_PLANE, FAR_PLANE);
}
