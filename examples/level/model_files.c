#include "level/model_files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static FILE *stream_of(const struct aiFile *file)
{
    return (FILE *)(void *)file->UserData;
}

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count)
{
    return fread(to, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file)
{
    return (size_t)ftell(stream_of(file));
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static size_t measure(struct aiFile *file)
{
    size_t place = tell(file), size = seek(file, 0, aiOrigin_END) == aiReturn_SUCCESS ? tell(file) : 0;
    seek(file, place, aiOrigin_SET);
    return size;
}

/* The model's own folder is no part of the URI, and may have a % of its own. */
static FILE *open_decoded(const char *name, const char *model)
{
    const char *slash = strrchr(model, '/');
    size_t folder = slash && strncmp(name, model, (size_t)(slash - model)) == 0 ? (size_t)(slash - model) : 0;
    char *decoded = allocate_array(strlen(name) + 1, 1), *to = decoded;
    for (const char *from = name; *from; from++, to++) {
        *to = *from;
        if (from >= name + folder && *from == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((const char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        }
    }
    FILE *stream = fopen(decoded, "rb");
    free(decoded);
    return stream;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode)
{
    (void)mode;
    FILE *stream = fopen(name, "rb");
    if (!stream)
        stream = open_decoded(name, files->UserData);
    if (!stream)
        return NULL;
    struct aiFile *file = allocate_array(1, sizeof *file);
    *file = (struct aiFile){
        .ReadProc = read_file, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek, .UserData = (void *)stream};
    return file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    fclose(stream_of(file));
    free(file);
}

struct aiFileIO model_files(const char *model)
{
    return (struct aiFileIO){open_file, close_file, (char *)model};
}
