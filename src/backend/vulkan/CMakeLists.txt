# cullis::vulkan needs Vulkan's headers and glslang, but no loader.
find_path(CULLIS_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
find_program(CULLIS_GLSLANG NAMES glslang glslangValidator HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
mark_as_advanced(CULLIS_VULKAN_INCLUDE_DIR CULLIS_GLSLANG)
if(CULLIS_VULKAN_INCLUDE_DIR)
  file(STRINGS ${CULLIS_VULKAN_INCLUDE_DIR}/vulkan/vulkan_core.h has_1_3 REGEX "^#define VK_VERSION_1_3 ")
endif()
# To a cross compiler, the build machine's own headers would bring the wrong C library with them.
if(NOT has_1_3 OR NOT CULLIS_GLSLANG OR (CMAKE_CROSSCOMPILING AND CULLIS_VULKAN_INCLUDE_DIR STREQUAL "/usr/include"))
  message(STATUS "Cullis: leaving out cullis::vulkan, for want of glslang and the headers of Vulkan 1.3")
  return()
endif()

add_library(cullis_vulkan STATIC
  backend.c
  buffers.c
  calls.c
  compute.c
  descriptors.c
  draw.c
  memory.c
  pools.c
  proxies.c
  queries.c
  shaders.c
  timers.c
)
add_library(cullis::vulkan ALIAS cullis_vulkan)
set_target_properties(cullis_vulkan PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
target_link_libraries(cullis_vulkan PUBLIC cullis)
target_include_directories(cullis_vulkan SYSTEM PUBLIC $<BUILD_INTERFACE:${CULLIS_VULKAN_INCLUDE_DIR}>)
target_compile_definitions(cullis_vulkan PRIVATE VK_NO_PROTOTYPES)
cullis_embed_spirv(cullis_vulkan ${compute_shaders} ../../method/shaders/proxy.vert)

set(includes "")
set(rows "")
foreach(file IN LISTS compute_shaders)
  cmake_path(GET file STEM name)
  string(TOUPPER ${name}_COMP_SPIRV array)
  string(APPEND includes "#include \"${name}.comp.h\"\n")
  string(APPEND rows "    {\"${name}\", ${array}, sizeof ${array}},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/cullis_vulkan/spirv/compute_shaders.h
     CONTENT "${includes}static const spirv_code COMPUTE_SHADERS[] = {\n${rows}};\n")
