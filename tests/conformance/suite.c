#include "suite.h"

#include <stdio.h>

enum { FAILED = 1, MISUSED = 2, SKIPPED = 77 };

host_traits traits;

bool has_queries(void)
{
    return traits.expected.queries;
}

bool has_compute(void)
{
    return traits.expected.max_storage;
}

static bool has_word(const char *words, const char *word)
{
    for (size_t length; *words; words += length + (words[length] != 0)) {
        length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0)
            return true;
    }
    return false;
}

int run_suites(int argc, char **argv, const suite *const *suites, size_t count)
{
    if (argc < 2 || argc > 3) {
        printf("usage: %s RUN [PATTERN]\n", argv[0]);
        return MISUSED;
    }
    const char *failure = host_open(argv[1], &traits);
    if (failure) {
        printf("skipped: %s\n", failure);
        return SKIPPED;
    }
    if (argc == 3)
        cmocka_set_test_filter(argv[2]);
    const char *chosen = getenv("CULLIS_TEST_GROUPS");
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        const suite *one = suites[i];
        if (chosen && !has_word(chosen, one->name))
            continue;
        bool applies = !one->applies || one->applies();
        printf("%s%s\n", one->name, applies ? "" : ": left out, as this run's backend is not expected to be able to");
        if (applies)
            failures += _cmocka_run_group_tests(one->name, one->cases, one->count, NULL, NULL);
    }
    host_close();
    return failures ? FAILED : 0;
}
