/* cullis-demo: a scene, culled by Cullis. See docs/demo.md; its use of the library is in culling.c. */
#include <stdio.h>
#include <stdlib.h>

#include "demo/controls.h"
#include "demo/off_screen.h"
#include "demo/window.h"

static bool run(const demo_options *options, problem *why)
{
    if (options->help) {
        fputs(DEMO_USAGE, stdout);
        controls_print();
        return true;
    }
    if (!options->off_screen) {
        GLFWwindow *window = window_open(options, why);
        if (window)
            return window_run(window, options, why);
        fprintf(stderr, "No window (%s), so the tour plays off screen.\n", why->text);
    }
    return off_screen_run(options, why);
}

int main(int count, char **arguments)
{
    demo_options options;
    problem why;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* a pipe hears of each key as it is pressed */
    if (options_parse(count, arguments, &options, &why) && run(&options, &why))
        return EXIT_SUCCESS;
    fprintf(stderr, "cullis-demo: %s\n", why.text);
    return EXIT_UNUSABLE;
}
