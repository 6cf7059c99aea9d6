/* The page around the canvas. page.js has the bodies. */
#ifndef EXAMPLES_WEB_PAGE_H
#define EXAMPLES_WEB_PAGE_H

#include <stdbool.h>
#include <stdint.h>

bool page_wants_check(void);
bool page_wants_queries(void);
void page_show_counters(uint32_t drawn, uint32_t objects, uint32_t queries, const char *isa);
void page_finish(const char *verdict);

#endif
