#include "level/load.h"

#include "level/block_file.h"
#include "level/model.h"

bool level_load(const level_options *options, const char *cameras, level *world, camera_path *path, problem *why)
{
    if (cameras && !path_read(cameras, path, why))
        return false;
    if (is_built_in(options->name)) {
        camera_path unused = {0};
        built_in_load(options, world, cameras ? &unused : path);
        path_free(&unused);
        return true;
    }
    if (!(is_block_file(options->name) ? block_file_load : model_load)(options->name, world, why))
        return false;
    if (!cameras)
        path_explore(world, path);
    return true;
}
