/* How assimp opens a model and the files that it names. glTF names them by URI, so Blender writes "my%20level.bin",
 * which assimp 5.2 would look for as it stands. */
#ifndef EXAMPLES_MODEL_FILES_H
#define EXAMPLES_MODEL_FILES_H

#include <assimp/cfileio.h>

/* `model` must last for as long as the result is used. */
struct aiFileIO model_files(const char *model);

#endif
