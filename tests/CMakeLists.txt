find_package(cmocka CONFIG QUIET)
if(NOT cmocka_FOUND AND CMAKE_CROSSCOMPILING)
  add_library(cullis_bare_cmocka STATIC support/bare/cmocka.c)
  target_include_directories(cullis_bare_cmocka PUBLIC support/bare)
  set(CMOCKA_LIBRARIES cullis_bare_cmocka)
elseif(NOT cmocka_FOUND)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: the tests need cmocka")
  endif()
  message(STATUS "Cullis: leaving out the tests, which need cmocka")
  return()
endif()

if(EMSCRIPTEN)
  # Emscripten 3.1.6 cannot load a separate .wasm under Node.js 18 or later, and links slowly above -O1.
  add_link_options(-O1 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
                   --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/support/bare/environment.js)
  # Its threads are stubs unless all is built for shared memory, which the library should not need.
  set(CMAKE_DISABLE_FIND_PACKAGE_Threads ON)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT MSVC)
  add_compile_options(-msse2 -mfpmath=sse) # a seed must give the same bits as elsewhere
endif()

add_library(cullis_test_support STATIC support/fake_backend.c support/heap.c support/sketch.c)
target_include_directories(cullis_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMOCKA_INCLUDE_DIR})
target_link_libraries(cullis_test_support PUBLIC cullis::cullis ${CMOCKA_LIBRARIES})

add_library(cullis_reference STATIC
  support/bad_input.c support/building.c support/cameras.c support/meshes.c support/reference.c support/trials.c
)
target_link_libraries(cullis_reference PUBLIC cullis_test_support)
if(NOT MSVC)
  # A seed must give the same bits on every processor, and the reference is too slow unoptimised.
  target_compile_options(cullis_reference PUBLIC -ffp-contract=off PRIVATE -O2)
endif()

add_library(cullis_yard STATIC support/clutter.c support/yard.c support/yard_building.c)
target_link_libraries(cullis_yard PUBLIC cullis_reference)

add_library(cullis_terrain STATIC support/terrain.c)
target_link_libraries(cullis_terrain PUBLIC cullis_reference)
if(NOT MSVC)
  target_compile_options(cullis_terrain PRIVATE -O2) # as for the reference
endif()

# cullis_suite(NAME [LIBRARY...]) builds NAME_test.c of the current folder. Exit status 77 means skipped.
function(cullis_suite name)
  add_executable(${name}_test ${name}_test.c)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_test PRIVATE cullis_test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test)
  if(NOT CULLIS_STRICT)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# The suites that run the CPU's kernels. CI runs them again for other processors: ctest -L culling.
add_custom_target(cullis_culling_suites)
function(cullis_culling_suite name)
  cullis_suite(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS culling)
  add_dependencies(cullis_culling_suites ${name}_test)
endfunction()

add_subdirectory(core)
add_subdirectory(manual)
add_subdirectory(raster)
add_subdirectory(scene)
add_subdirectory(view)
add_subdirectory(faults)
if(TARGET cullis_bare_cmocka)
  return()
endif()
add_subdirectory(bench)
add_subdirectory(conformance)
add_subdirectory(examples)
add_subdirectory(fuzz)
add_subdirectory(gl)
add_subdirectory(vulkan)
add_subdirectory(worlds)

# consumers/run.sh builds that folder. This only tells clang-tidy and editors how.
if(TARGET cullis_gl_host)
  add_library(cullis_consumers OBJECT EXCLUDE_FROM_ALL consumers/host.c consumers/loaders.c)
  target_link_libraries(cullis_consumers PRIVATE cullis_gl_host)
endif()
