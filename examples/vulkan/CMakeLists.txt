# cullis_vulkan_host: what the example, the replay and the tests need in order to play the part of a Vulkan engine.
find_library(CULLIS_VULKAN_LOADER NAMES vulkan vulkan-1 HINTS ENV VULKAN_SDK PATH_SUFFIXES lib)
if(NOT TARGET cullis_vulkan OR NOT CULLIS_VULKAN_LOADER)
  cullis_leave_out("the programs that draw with Vulkan" "its headers, its loader and glslang")
  return()
endif()

add_library(cullis_vulkan_host STATIC buffer.c device.c marker.c painter.c program.c target.c wait_spy.c)
target_link_libraries(cullis_vulkan_host PUBLIC cullis_common cullis::vulkan ${CULLIS_VULKAN_LOADER})
cullis_embed_spirv(cullis_vulkan_host shaders/mark.comp shaders/object.frag shaders/object.vert)

add_executable(cullis-vulkan-example main.c)
target_link_libraries(cullis-vulkan-example PRIVATE cullis_vulkan_host)
