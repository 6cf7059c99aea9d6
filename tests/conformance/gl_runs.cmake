# The GL host, and the contexts that Mesa can give it.
if(NOT TARGET cullis_gl_host)
  cullis_skip_host(gl GL "glad 2, EGL and CULLIS_BUILD_EXAMPLES")
  return()
endif()

add_library(cullis_conformance_gl_host OBJECT es_rules.c gl_host.c)
target_link_libraries(cullis_conformance_gl_host PUBLIC cullis::gl cullis_gl_host cullis_test_support)

# Mesa's version override leaves newer extensions on, so those that the backend looks for are turned off by name.
function(cullis_gl_runs program)
  set(after_3_3 ES3_compatibility base_instance draw_indirect indirect_parameters multi_draw_indirect
                query_buffer_object transform_feedback2 viewport_array)
  list(TRANSFORM after_3_3 PREPEND -GL_ARB_)
  list(JOIN after_3_3 " " after_3_3)
  set(after_es EXT_base_instance EXT_clip_cull_distance EXT_depth_clamp EXT_draw_buffers_indexed
               EXT_draw_elements_base_vertex EXT_multi_draw_indirect OES_draw_buffers_indexed
               OES_draw_elements_base_vertex OES_viewport_array)
  list(TRANSFORM after_es PREPEND -GL_)
  list(JOIN after_es " " after_es)
  set(software LIBGL_ALWAYS_SOFTWARE=1)

  set(gl4.5)
  set(gl3.3 ${software} MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 "MESA_EXTENSION_OVERRIDE=${after_3_3}")
  set(es3.0 ${software} MESA_GLES_VERSION_OVERRIDE=3.0 "MESA_EXTENSION_OVERRIDE=${after_es}")
  set(webgl2 ${es3.0})
  set(es3.1 ${software} MESA_GLES_VERSION_OVERRIDE=3.1 "MESA_EXTENSION_OVERRIDE=${after_es}")
  set(es3.2 ${software})
  set(compatibility ${software} MESA_GL_VERSION_OVERRIDE=4.5COMPAT)
  set(zink ${software} GALLIUM_DRIVER=zink
           "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_FUNCTION_LIST_DIR}/zink_leaks.txt'")
  foreach(run IN LISTS ARGN)
    cullis_run(${program} ${run} ${${run}})
  endforeach()
endfunction()

add_executable(conformance_gl)
set_target_properties(conformance_gl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(conformance_gl PRIVATE cullis_conformance_gl_host cullis_conformance)
cullis_gl_runs(conformance_gl gl4.5 gl3.3 es3.0 webgl2 es3.1 zink)
