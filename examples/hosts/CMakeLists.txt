# Two small renderers that use Cullis, and check their own pictures.
add_library(cullis_depot STATIC depot.c)
target_link_libraries(cullis_depot PUBLIC cullis_common)

if(TARGET cullis_gl_host)
  add_executable(cullis-gl-forward gl_forward.c)
  target_link_libraries(cullis-gl-forward PRIVATE cullis_depot cullis_gl_host cullis::gl)
endif()

if(TARGET cullis_vulkan_host)
  add_executable(cullis-vulkan-threaded vulkan_threaded.c)
  target_link_libraries(cullis-vulkan-threaded PRIVATE cullis_depot cullis_vulkan_host Threads::Threads)
  cullis_embed_spirv(cullis-vulkan-threaded shaders/depth.frag shaders/lit.frag shaders/lit.vert)
endif()
