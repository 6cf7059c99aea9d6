# Windows on x86-64, with MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(triple x86_64-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/gnu.cmake)

# Clang 14 does not find libgcc in Debian's folders, whose names end in the threading model.
execute_process(COMMAND ${triple}-gcc -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH libgcc_folder)
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -L${libgcc_folder}")
