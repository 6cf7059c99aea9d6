add_subdirectory(gl)

# Says what is left out for want of a package.
function(cullis_leave_out what packages)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: cannot build ${what} without ${packages}")
  endif()
  message(STATUS "Cullis: leaving out ${what}, for want of ${packages}")
endfunction()

find_path(CULLIS_CGLM_INCLUDE_DIR cglm/cglm.h)
find_path(CULLIS_ASSIMP_INCLUDE_DIR assimp/cimport.h)
find_library(CULLIS_ASSIMP_LIBRARY assimp)
find_package(Threads QUIET)
if(NOT CULLIS_CGLM_INCLUDE_DIR OR NOT CMAKE_USE_PTHREADS_INIT)
  cullis_leave_out("the demo and the replay" "cglm and POSIX threads")
  return()
endif()

add_library(cullis_common STATIC
  common/arguments.c
  common/clock.c
  common/memory.c
  common/meter.c
  common/problem.c
)
target_include_directories(cullis_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(cullis_common SYSTEM PUBLIC ${CULLIS_CGLM_INCLUDE_DIR})
target_link_libraries(cullis_common PUBLIC cullis::cullis)

add_library(cullis_pool STATIC pool/pool.c)
target_link_libraries(cullis_pool PUBLIC cullis_common Threads::Threads)

add_library(cullis_level STATIC
  level/city.c
  level/city_meshes.c
  level/city_tour.c
  level/level.c
  level/level_scene.c
  level/path.c
  level/path_explore.c
  level/path_read.c
  level/shapes.c
)
target_link_libraries(cullis_level PUBLIC cullis_common)

if(CULLIS_ASSIMP_INCLUDE_DIR AND CULLIS_ASSIMP_LIBRARY)
  target_sources(cullis_level PRIVATE level/model.c)
  target_include_directories(cullis_level SYSTEM PRIVATE ${CULLIS_ASSIMP_INCLUDE_DIR})
  target_link_libraries(cullis_level PRIVATE ${CULLIS_ASSIMP_LIBRARY})

  add_executable(cullis-replay replay/figures.c replay/main.c replay/options.c replay/replay.c replay/stage_none.c)
  target_link_libraries(cullis-replay PRIVATE cullis_level cullis_pool)
else()
  cullis_leave_out("the replay" "assimp")
endif()
