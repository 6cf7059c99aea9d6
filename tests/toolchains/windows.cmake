# Windows on x86-64, with MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(triple x86_64-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/gnu.cmake)
