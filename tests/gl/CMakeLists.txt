if(NOT TARGET cullis_gl_host)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: the GL tests need CULLIS_BUILD_EXAMPLES")
  endif()
  add_test(NAME gl COMMAND ${CMAKE_COMMAND} -E echo "skipped: the GL tests need glad 2, EGL and CULLIS_BUILD_EXAMPLES")
  set_tests_properties(gl PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

add_library(cullis_gl_stage STATIC rig.c stage.c world.c)
target_link_libraries(cullis_gl_stage PUBLIC cullis::gl cullis_gl_host cullis_test_support)

# Mesa's version override leaves newer extensions on, so those that the backend looks for are turned off by name.
set(after_3_3 ES3_compatibility base_instance draw_indirect indirect_parameters multi_draw_indirect query_buffer_object
              transform_feedback2 viewport_array)
list(TRANSFORM after_3_3 PREPEND -GL_ARB_)
list(JOIN after_3_3 " " after_3_3)

# Runs a suite again on one of Mesa's software drivers. It is skipped unless the context's description has `expected`.
function(gl_variant suite variant expected)
  add_test(NAME ${suite}.${variant} COMMAND ${suite}_test ${expected})
  set_tests_properties(${suite}.${variant} PROPERTIES TIMEOUT 300 ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;${ARGN}")
  if(NOT CULLIS_STRICT)
    set_tests_properties(${suite}.${variant} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

cullis_suite(wait_spy cullis_gl_stage)
foreach(suite gl_backend gl_frame gl_guest gl_picture gl_queries)
  cullis_suite(${suite} cullis_gl_stage)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 300)
  gl_variant(${suite} 3.3 "3.3 (Core" MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
             "MESA_EXTENSION_OVERRIDE=${after_3_3}")
  gl_variant(${suite} zink zink GALLIUM_DRIVER=zink
             "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/zink_leaks.txt'")
endforeach()
gl_variant(gl_guest compatibility Compatibility MESA_GL_VERSION_OVERRIDE=4.5COMPAT)

add_library(cullis_gl_studio STATIC backend_spy.c studio.c test_clusters.c)
target_link_libraries(cullis_gl_studio PUBLIC cullis_gl_stage cullis_reference)
foreach(suite gl_debug gl_diagnostics gl_hzb gl_hzb_cases gl_hzb_million gl_hzb_rules gl_pyramid gl_views)
  cullis_suite(${suite} cullis_gl_studio)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 300)
  gl_variant(${suite} zink zink GALLIUM_DRIVER=zink
             "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/zink_leaks.txt'")
endforeach()
