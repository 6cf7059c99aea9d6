# A host is linked with cullis_conformance, which has main().
add_library(cullis_studio STATIC
  backend_spy.c crates.c pieces.c play.c rig.c studio.c suite.c test_clusters.c world.c
  ${PROJECT_SOURCE_DIR}/examples/gl/late_results.c
)
target_include_directories(cullis_studio PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(cullis_studio PUBLIC cullis_reference)

add_library(cullis_conformance STATIC
  debug_cases.c diagnostics_cases.c drawing_cases.c hard_cases.c hzb_cases.c hzb_hard_cases.c hzb_million_cases.c
  hzb_rule_cases.c late_result_cases.c main.c picture_cases.c table_cases.c view_cases.c
)
target_link_libraries(cullis_conformance PUBLIC cullis_studio)

# cullis_run(PROGRAM RUN [VARIABLE=VALUE...]) adds the test PROGRAM.RUN, in that environment.
function(cullis_run program run)
  add_test(NAME ${program}.${run} COMMAND ${program} ${run})
  set_tests_properties(${program}.${run} PROPERTIES TIMEOUT 600 COST 100 ENVIRONMENT "${ARGN}")
  if(NOT CULLIS_STRICT)
    set_tests_properties(${program}.${run} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# For an API whose host cannot be built: adds a skipped test that says what it needs. A strict build stops.
function(cullis_skip_host test api needs)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: the ${api} tests need CULLIS_BUILD_EXAMPLES")
  endif()
  add_test(NAME ${test} COMMAND ${CMAKE_COMMAND} -E echo "skipped: the ${api} tests need ${needs}")
  set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endfunction()

include(gl_runs.cmake)
include(vulkan_runs.cmake)
