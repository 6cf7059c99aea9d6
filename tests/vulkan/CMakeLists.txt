# What the conformance suite cannot say about the Vulkan backend, because it is about Vulkan.
if(NOT TARGET cullis_conformance_vulkan_host)
  return()
endif()

find_package(Threads REQUIRED)
add_executable(vulkan_test device_cases.c engine.c engine_cases.c failure_cases.c main.c saboteur.c street.c)
set_target_properties(vulkan_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vulkan_test PRIVATE cullis_conformance_vulkan_host cullis_studio Threads::Threads)
cullis_vulkan_run(vulkan_test vulkan1.2)

add_test(NAME vulkan_example COMMAND cullis-vulkan-example --validate)
set_tests_properties(vulkan_example PROPERTIES
  PASS_REGULAR_EXPRESSION "queries: 8 crates culled and 0 seen, then 8 seen\nhzb: 8 crates culled and 0 seen, then 8 seen\n"
  FAIL_REGULAR_EXPRESSION "Validation|ERROR: |runtime error"
  ENVIRONMENT ${CULLIS_VALIDATION_LEAKS})
if(NOT CULLIS_STRICT)
  set_tests_properties(vulkan_example PROPERTIES SKIP_RETURN_CODE 77)
endif()
