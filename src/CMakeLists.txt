set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  # Fused multiply-adds would make instruction sets disagree.
  add_compile_options(-Wpedantic -ffp-contract=off -fno-math-errno)
endif()

add_library(cullis STATIC
  base/camera.c
  base/host.c
)
add_library(cullis::cullis ALIAS cullis)
target_include_directories(cullis PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(UNIX)
  target_link_libraries(cullis PUBLIC m)
endif()
