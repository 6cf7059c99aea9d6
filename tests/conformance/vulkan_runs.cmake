# The Vulkan host. It needs Khronos's validation layer.
if(NOT TARGET cullis_vulkan_host)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: the Vulkan tests need CULLIS_BUILD_EXAMPLES")
  endif()
  add_test(NAME vulkan COMMAND ${CMAKE_COMMAND} -E echo "skipped: the Vulkan tests need its loader, its headers and glslang")
  set_tests_properties(vulkan PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

add_library(cullis_conformance_vulkan_host OBJECT vulkan_host.c)
target_link_libraries(cullis_conformance_vulkan_host PUBLIC cullis_vulkan_host cullis_test_support)
cullis_embed_spirv(cullis_conformance_vulkan_host vulkan_host.frag vulkan_host.vert)

# The variable extends the layer's checks of synchronisation from one command buffer to the whole queue.
function(cullis_vulkan_runs program)
  foreach(run IN LISTS ARGN)
    cullis_run(${program} ${run} VK_LAYER_ENABLES=VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT)
  endforeach()
endfunction()

add_executable(conformance_vulkan)
set_target_properties(conformance_vulkan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(conformance_vulkan PRIVATE cullis_conformance_vulkan_host cullis_conformance)
cullis_vulkan_runs(conformance_vulkan vulkan1.2 bare)
