/* The files that the demo writes. */
#ifndef DEMO_SAVING_H
#define DEMO_SAVING_H

#include "common/problem.h"
#include "gl/target.h"

typedef struct file_name {
    char text[64];
} file_name;

/* The first of cullis-1.EXTENSION, cullis-2.EXTENSION and so on that is not in the working directory. */
file_name unused_file_name(const char *extension);

/* As JPEG for .jpg and .jpeg, and otherwise as PNG. */
bool save_picture(const char *file, const target *screen, problem *why);

#endif
