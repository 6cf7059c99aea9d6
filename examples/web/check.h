#ifndef EXAMPLES_WEB_CHECK_H
#define EXAMPLES_WEB_CHECK_H

#include "web/city.h"

/* A main loop for a web_city. At stops along the tour it compares each frame with the picture that no culling gives,
 * first with the default method and then with lagged queries. It ends by giving the page a verdict. */
void check_next_frame(void *user);

#endif
