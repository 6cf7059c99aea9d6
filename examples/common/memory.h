/* The programs' own memory. Running out of it ends the program. */
#ifndef EXAMPLES_MEMORY_H
#define EXAMPLES_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Zeroed. Give it back with free. */
void *allocate_array(size_t count, size_t element_size);

/* Makes room for one more element in an array that has only ever been grown by this call, one at a time. */
void *grow_array(void *items, size_t count, size_t element_size);

#endif
