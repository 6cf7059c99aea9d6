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

add_library(cullis_gl STATIC
  backend/gl/backend.c
  backend/gl/buffers.c
  backend/gl/calls.c
  backend/gl/draw.c
  backend/gl/proxies.c
  backend/gl/queries.c
  backend/gl/state.c
)
add_library(cullis::gl ALIAS cullis_gl)
target_link_libraries(cullis_gl PUBLIC cullis)
