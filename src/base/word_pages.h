/* An array of words that grows a page at a time, so that growing never takes long. */
#ifndef CULLIS_BASE_WORD_PAGES_H
#define CULLIS_BASE_WORD_PAGES_H

#include <string.h>

#include "base/host.h"

enum { WORD_PAGE_SHIFT = 10, PAGE_WORDS = 1 << WORD_PAGE_SHIFT };

typedef struct word_page {
    uint32_t *words;
} word_page;

/* Empty when zeroed. */
typedef struct word_pages {
    ARRAY(word_page) pages;
    size_t page_count;
} word_pages;

static inline uint32_t *paged_word(const word_pages *array, size_t index)
{
    return &array->pages.items[index >> WORD_PAGE_SHIFT].words[index % PAGE_WORDS];
}

/* New words are 0. */
static inline bool word_pages_reserve(word_pages *array, const cullis_hooks *hooks, size_t count)
{
    for (; array->page_count << WORD_PAGE_SHIFT < count; array->page_count++) {
        uint32_t *words = RESERVE(hooks, array->pages, array->page_count + 1)
                              ? cullis_allocate(hooks, PAGE_WORDS, sizeof *words)
                              : NULL;
        if (!words)
            return false;
        array->pages.items[array->page_count].words = memset(words, 0, PAGE_WORDS * sizeof *words);
    }
    return true;
}

static inline void word_pages_release(const word_pages *array, const cullis_hooks *hooks)
{
    for (size_t page = 0; page < array->page_count; page++)
        cullis_free(hooks, array->pages.items[page].words, PAGE_WORDS, sizeof(uint32_t));
    RELEASE(hooks, array->pages);
}

#endif
