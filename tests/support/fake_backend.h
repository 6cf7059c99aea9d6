/* A backend with no GPU. The test scripts how late, lossy or broken it is, and it fails the running test when the
 * view breaks the protocol. Queries are answered by sampling the proxies against a wall across part of the screen.
 * Compute shaders are checked but not run, so `hzb` draws nothing on it. */
#ifndef CULLIS_TESTS_FAKE_BACKEND_H
#define CULLIS_TESTS_FAKE_BACKEND_H

#include "cullis/backend.h"

enum { FAKE_HANDLES = 128, FAKE_MAX_DRAWN = 1 << 15 };

typedef enum fake_kind { FAKE_NOTHING, FAKE_BUFFER, FAKE_FENCE, FAKE_POOL, FAKE_TIMERS, FAKE_KINDS } fake_kind;

typedef enum fake_failure {
    FAIL_CREATE_BUFFER = 1,
    FAIL_UPLOAD = 2,
    FAIL_CREATE_FENCE = 4,
    FAIL_CREATE_QUERIES = 8,
    FAIL_RUN_QUERIES = 16,
    FAIL_CREATE_STORAGE = 32,
    FAIL_LOAD_SHADER = 64,
    FAIL_COMPUTE = 128,
    FAIL_READ = 256,
    FAIL_CREATE_TIMERS = 512
} fake_failure;

typedef enum fake_pool_stage { POOL_NEW, POOL_RESET, POOL_RUN, POOL_RESOLVED } fake_pool_stage;

typedef struct fake_object {
    fake_kind kind;
    char *memory; /* a buffer's bytes, or a byte for each query */
    size_t capacity, used;
    uint64_t last_use; /* in commands recorded */
    uint32_t done_at;  /* the frame in which a fence passes or a pool's results come */
    fake_pool_stage stage;
} fake_object;

/* From `left` to `right` in normalised x, the depth buffer holds `depth`, as z / w. Elsewhere it is clear. */
typedef struct fake_wall {
    double left, right, depth;
} fake_wall;

typedef struct fake_instance {
    uint32_t id;
    uint32_t first_index, index_size; /* 0 for the host's own draws */
    bool conditional;
} fake_instance;

typedef struct fake_backend {
    cullis_backend backend;

    /* The script, which may change at any time. Lag, delay and loss apply to what is recorded while they are set. */
    uint32_t lag;          /* frames that the GPU has yet to finish when the next one starts */
    uint32_t result_delay; /* frames until a query's result comes, if that is later */
    bool lose_results;
    bool stalled;      /* no fence passes and no result comes */
    uint32_t failures; /* fake_failure */
    uint32_t fail_in;  /* counting from 1, which of the next calls that can fail does */
    uint32_t width, height;
    bool minus_one_to_one;
    fake_wall wall;

    /* Since the frame began. */
    fake_instance drawn[FAKE_MAX_DRAWN];
    uint32_t drawn_count, skipped_count; /* instances; a condition skipped the second lot */
    uint32_t uploads, draw_commands, queries, proxies;

    uint32_t live[FAKE_KINDS], created[FAKE_KINDS];

    fake_object objects[FAKE_HANDLES];
    uint32_t frame;
    uint64_t recorded, proven; /* commands; the second is as many as a fence has told the view are done */
    bool in_condition, condition_passed;
} fake_backend;

/* Every capability but compute shaders and timers, no delay, no wall and a 64 by 64 viewport. */
void fake_init(fake_backend *fake);

/* Of every kind. */
uint32_t fake_live_objects(const fake_backend *fake);

void fake_next_frame(fake_backend *fake);

/* What a host with its own draw loop does for each object. */
void fake_draw_object(fake_backend *fake, uint32_t id);

/* Whether any sample of a proxy passes. */
bool fake_proxy_is_seen(const fake_backend *fake, const cullis_proxy_pass *pass, const cullis_proxy *proxy);

#endif
