/* Writes the inputs that the fuzzers start from, into the folders api, depth and files of the working directory. */
#include <stdio.h>
#include <zlib.h>

#include "support/check.h"

static void write_seed(const char *folder, int number, const void *bytes, size_t size)
{
    char name[32];
    snprintf(name, sizeof name, "%s/%d", folder, number);
    FILE *file = fopen(name, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_packed(int number, uint8_t *world, unsigned size)
{
    uint8_t packed[256] = {1};
    z_stream stream = {.next_in = world, .avail_in = size, .next_out = packed + 1, .avail_out = sizeof packed - 1};
    assert_ok(deflateInit2(&stream, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY));
    assert_true(deflate(&stream, Z_FINISH) == Z_STREAM_END && deflateEnd(&stream) == Z_OK);
    write_seed("files", number, packed, 1 + stream.total_out);
}

int main(void)
{
    uint32_t dice = 1;
    for (int number = 0; number < 100; number++) {
        uint8_t noise[2048];
        for (size_t i = 0; i < sizeof noise; i++)
            noise[i] = (uint8_t)random_below(&dice, 256);
        write_seed("api", number, noise, sizeof noise >> number % 2);
        write_seed("depth", number, noise, sizeof noise >> (1 + number % 3));
    }

    static const char CAMERAS[] = "\0\xef\xbb\xbf# a walk\r\n1 2 3 0 0 -1 0 1 0 60 0.1 500 1\r\n\n"
                                  "-4.5,2e1,3e9,1e-9,0,0,0,1e9,0,4.5e-1,1e-3,inf,0 # and back\n";
    uint8_t world[1 + 12 + 17 * 2 * 3] = {2, 17, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1, 2, 3};
    write_seed("files", 0, CAMERAS, sizeof CAMERAS - 1);
    write_seed("files", 1, world, sizeof world);
    write_packed(2, world + 1, sizeof world - 1);
    return 0;
}
