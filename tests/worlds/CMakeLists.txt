add_library(cullis_worlds STATIC judge.c main.c town.c visitor.c)
target_link_libraries(cullis_worlds PUBLIC cullis_studio)

if(TARGET cullis_conformance_gl_host)
  add_executable(worlds_gl)
  target_link_libraries(worlds_gl PRIVATE cullis_conformance_gl_host cullis_worlds)
  cullis_gl_runs(worlds_gl gl4.5)
endif()

# Only on demand: the validation layer makes it slow.
if(TARGET cullis_conformance_vulkan_host)
  add_executable(worlds_vulkan)
  target_link_libraries(worlds_vulkan PRIVATE cullis_conformance_vulkan_host cullis_worlds)
endif()
