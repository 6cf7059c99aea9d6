# The Vulkan host. It needs Khronos's validation layer.
if(NOT TARGET cullis_vulkan_host)
  cullis_skip_host(vulkan Vulkan "its loader, its headers and glslang")
  return()
endif()

add_library(cullis_conformance_vulkan_host OBJECT vulkan_host.c)
target_link_libraries(cullis_conformance_vulkan_host PUBLIC cullis_vulkan_host cullis_test_support)
cullis_embed_spirv(cullis_conformance_vulkan_host vulkan_host.frag vulkan_host.vert)

set(CULLIS_VALIDATION_LEAKS "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_LIST_DIR}/validation_leaks.txt'")
set(CULLIS_VALIDATION_LEAKS ${CULLIS_VALIDATION_LEAKS} PARENT_SCOPE)

# The variable extends the layer's checks of synchronisation from one command buffer to the whole queue.
function(cullis_vulkan_run program run)
  cullis_run(${program} ${run} VK_LAYER_ENABLES=VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT
             ${CULLIS_VALIDATION_LEAKS} ${ARGN})
endfunction()

add_executable(conformance_vulkan)
set_target_properties(conformance_vulkan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(conformance_vulkan PRIVATE cullis_conformance_vulkan_host cullis_conformance)
# Validation is slow, so only one run of one build has the groups that are about the shaders more than the backend.
set(backend_groups "CULLIS_TEST_GROUPS=table drawing hzb")
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  cullis_vulkan_run(conformance_vulkan vulkan1.2 ${backend_groups})
else()
  cullis_vulkan_run(conformance_vulkan vulkan1.2)
  cullis_vulkan_run(conformance_vulkan bare ${backend_groups})
endif()
