# find_package(cullis [COMPONENTS gl vulkan]) gives cullis::cullis, and the backends that were installed. A host of
# cullis::vulkan supplies Vulkan's headers itself.
foreach(_cullis_component cullis gl vulkan)
  include(${CMAKE_CURRENT_LIST_DIR}/cullis-${_cullis_component}-targets.cmake OPTIONAL)
  if(TARGET cullis::${_cullis_component})
    set(cullis_${_cullis_component}_FOUND TRUE)
  endif()
endforeach()

foreach(_cullis_component IN LISTS cullis_FIND_COMPONENTS)
  if(cullis_FIND_REQUIRED_${_cullis_component} AND NOT cullis_${_cullis_component}_FOUND)
    set(cullis_FOUND FALSE)
    set(cullis_NOT_FOUND_MESSAGE "This Cullis has no component '${_cullis_component}'. There are gl, and vulkan if "
                                 "its headers and glslang were found when Cullis was built.")
    string(JOIN "" cullis_NOT_FOUND_MESSAGE ${cullis_NOT_FOUND_MESSAGE})
  endif()
endforeach()
unset(_cullis_component)
