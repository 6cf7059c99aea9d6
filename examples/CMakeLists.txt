add_subdirectory(gl)

add_executable(cullis-block-game block_game.c)
target_link_libraries(cullis-block-game PRIVATE cullis::cullis)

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

add_subdirectory(vulkan)
add_subdirectory(hosts)

add_library(cullis_pool STATIC pool/pool.c)
target_link_libraries(cullis_pool PUBLIC cullis_common Threads::Threads)

add_library(cullis_level STATIC
  level/block_grid.c
  level/block_land.c
  level/block_mesher.c
  level/block_scene.c
  level/builder.c
  level/built_in.c
  level/city.c
  level/city_meshes.c
  level/city_tour.c
  level/clusters.c
  level/floor_plan.c
  level/forest.c
  level/level.c
  level/level_options.c
  level/level_scene.c
  level/mall.c
  level/mall_meshes.c
  level/noise.c
  level/path.c
  level/path_explore.c
  level/path_read.c
  level/path_write.c
  level/ray.c
  level/regions.c
  level/roster.c
  level/shapes.c
  level/streaming.c
  level/tally.c
)
target_link_libraries(cullis_level PUBLIC cullis_common)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

find_path(CULLIS_MESHOPTIMIZER_INCLUDE_DIR meshoptimizer.h)
find_library(CULLIS_MESHOPTIMIZER_LIBRARY meshoptimizer)
if(CULLIS_MESHOPTIMIZER_INCLUDE_DIR AND CULLIS_MESHOPTIMIZER_LIBRARY)
  target_compile_definitions(cullis_level PUBLIC HAS_MESHOPTIMIZER)
  target_include_directories(cullis_level SYSTEM PRIVATE ${CULLIS_MESHOPTIMIZER_INCLUDE_DIR})
  target_link_libraries(cullis_level PRIVATE ${CULLIS_MESHOPTIMIZER_LIBRARY})
else()
  cullis_leave_out("--clusters" "meshoptimizer")
endif()

add_library(cullis_stage STATIC replay/options.c replay/stage.c replay/verify.c)
target_link_libraries(cullis_stage PUBLIC cullis_level)

if(TARGET cullis_gl_host)
  add_library(cullis_render STATIC render/census.c render/renderer.c)
  target_link_libraries(cullis_render PUBLIC cullis_level cullis_gl_host cullis::gl)
  cullis_embed_shaders(cullis_render render/object.vert)

  target_sources(cullis_stage PRIVATE replay/gl_images.c replay/stage_gl.c)
  target_compile_definitions(cullis_stage PRIVATE HAS_GL)
  target_link_libraries(cullis_stage PUBLIC cullis_render)
endif()

find_path(CULLIS_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
find_library(CULLIS_STB_LIBRARY stb)
if(CULLIS_STB_INCLUDE_DIR AND CULLIS_STB_LIBRARY)
  add_library(cullis_stb INTERFACE)
  target_include_directories(cullis_stb SYSTEM INTERFACE ${CULLIS_STB_INCLUDE_DIR})
  target_link_libraries(cullis_stb INTERFACE ${CULLIS_STB_LIBRARY})
endif()

if(TARGET cullis_vulkan_host)
  target_sources(cullis_stage PRIVATE replay/stage_vulkan.c replay/vulkan_level.c)
  target_compile_definitions(cullis_stage PRIVATE HAS_VULKAN)
  target_link_libraries(cullis_stage PUBLIC cullis_vulkan_host)
endif()

find_package(ZLIB QUIET)
if(CULLIS_ASSIMP_INCLUDE_DIR AND CULLIS_ASSIMP_LIBRARY AND ZLIB_FOUND)
  add_library(cullis_model STATIC level/block_file.c level/load.c level/model.c level/model_files.c)
  target_include_directories(cullis_model SYSTEM PRIVATE ${CULLIS_ASSIMP_INCLUDE_DIR})
  target_link_libraries(cullis_model PUBLIC cullis_level PRIVATE ${CULLIS_ASSIMP_LIBRARY} ZLIB::ZLIB)
endif()

if(TARGET cullis_model AND TARGET cullis_stb)
  add_executable(cullis-replay
    replay/compare.c
    replay/figures.c
    replay/follow.c
    replay/main.c
    replay/missing.c
    replay/pictures.c
    replay/replay.c
  )
  target_link_libraries(cullis-replay PRIVATE cullis_model cullis_pool cullis_stage cullis_stb)
else()
  cullis_leave_out("the replay" "assimp, stb and zlib")
endif()

add_subdirectory(demo)
add_subdirectory(osg)
