# The fuzzers need Clang with libFuzzer. run.sh builds them with a library that guides them. In any other build they go
# by their own code's coverage alone, and each is a short test.
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer)
set(CMAKE_REQUIRED_QUIET ON)
check_c_source_compiles("int LLVMFuzzerTestOneInput(void) { return 0; }" CULLIS_HAS_LIBFUZZER)
find_package(ZLIB QUIET)
if(NOT TARGET cullis_model OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
elseif(NOT CULLIS_HAS_LIBFUZZER)
  # They cannot be built, but clang-tidy needs to know how they would be.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  # With every lane unrolled and instrumented, these would take minutes to optimise.
  foreach(isa scalar sse4_1 avx512)
    if(TARGET cullis_kernels_${isa})
      target_compile_options(cullis_kernels_${isa} PRIVATE -O0)
    endif()
  endforeach()
endif()

add_executable(make_seeds make_seeds.c)
target_link_libraries(make_seeds PRIVATE cullis_test_support ZLIB::ZLIB)
set_target_properties(make_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET make_seeds POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory seeds/api seeds/depth seeds/files
  COMMAND ${CMAKE_COMMAND} -E chdir seeds $<TARGET_FILE:make_seeds>
  VERBATIM
)

add_library(cullis_fuzz_input STATIC input.c)
target_link_libraries(cullis_fuzz_input PUBLIC cullis_reference)
target_compile_options(cullis_fuzz_input PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(cullis_fuzz_input PUBLIC -fsanitize=fuzzer)

# cullis_fuzzer(NAME RUNS [LIBRARY...]) builds NAME_fuzzer.c, and makes so many runs of it a test.
function(cullis_fuzzer name runs)
  add_executable(${name}_fuzzer ${name}_fuzzer.c)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_fuzzer PRIVATE cullis_fuzz_input ${ARGN})
  add_dependencies(${name}_fuzzer make_seeds)
  if(NOT CULLIS_HAS_LIBFUZZER)
    return()
  endif()
  # What it finds goes to the first folder, which starts empty so that every run is the same.
  add_test(NAME ${name}_fuzzer COMMAND sh -c "rm -rf found-${name} && mkdir found-${name} &&
    ./${name}_fuzzer -seed=1 -entropic=0 -runs=${runs} found-${name} seeds/${name}")
endfunction()

cullis_fuzzer(api 200 cullis_core_models)
target_sources(api_fuzzer PRIVATE api_debug.c api_judge.c api_scene.c api_view.c api_walls.c)
cullis_fuzzer(depth 200)
cullis_fuzzer(files 5000 cullis_model ZLIB::ZLIB)
