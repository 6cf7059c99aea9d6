# Installs the libraries, with files for find_package and pkg-config. Nothing in them names the prefix, so the installed
# tree can be moved.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cullis)
set(pc_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
foreach(kind LIBDIR INCLUDEDIR)
  file(RELATIVE_PATH pc_${kind} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${kind}})
endforeach()

function(cullis_install target component pc_name pc_description)
  if(NOT TARGET ${target})
    return()
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${component})
  install(TARGETS ${target} EXPORT ${target} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT cullis_development
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE cullis:: FILE cullis-${component}-targets.cmake DESTINATION ${config_dir}
          COMPONENT cullis_development)
  if(NOT target STREQUAL cullis)
    set(pc_requires "cullis = ${PROJECT_VERSION}")
  elseif(UNIX)
    set(pc_system_libraries " -lm")
  endif()
  configure_file(cullis.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc DESTINATION ${pc_dir} COMPONENT cullis_development)
endfunction()

cullis_install(cullis cullis cullis "${PROJECT_DESCRIPTION}")
cullis_install(cullis_gl gl cullis-gl "The OpenGL backend of Cullis")
cullis_install(cullis_vulkan vulkan cullis-vulkan "The Vulkan backend of Cullis")

# Until 1.0, a minor version may change the API.
write_basic_package_version_file(cullis-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cullis-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/cullis-config-version.cmake DESTINATION ${config_dir}
        COMPONENT cullis_development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/cullis DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
        COMPONENT cullis_development)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/cullis
        COMPONENT cullis_development)
