# cullis_gl_host: what the demo, the replay and the tests need in order to play the part of a GL engine.
find_program(CULLIS_GLAD glad)
find_path(CULLIS_EGL_INCLUDE_DIR EGL/egl.h)
find_library(CULLIS_EGL_LIBRARY EGL)
if(CULLIS_GLAD)
  # glad 1 has the same name and another command line. Neither tells its version, but only glad 2 can merge.
  execute_process(COMMAND ${CULLIS_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()
if(NOT glad_help MATCHES "--merge" OR NOT CULLIS_EGL_INCLUDE_DIR OR NOT CULLIS_EGL_LIBRARY)
  if(CULLIS_STRICT)
    message(FATAL_ERROR "Cullis: the programs that draw need glad 2 and EGL")
  endif()
  message(STATUS "Cullis: leaving out the programs that draw, which need glad 2 and EGL")
  return()
endif()

# --reproducible makes glad read the specification it ships with instead of downloading one.
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${CULLIS_GLAD} --quiet --reproducible --merge --api gl:core=4.6,gles2=3.1
          --extensions GL_ARB_clip_control,GL_ARB_indirect_parameters,GL_ARB_pipeline_statistics_query,GL_KHR_debug
          --out-path ${glad_dir} c
  COMMENT "Generating the GL loader"
  VERBATIM)
set_source_files_properties(${glad_dir}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

add_library(cullis_gl_host STATIC
  ${glad_dir}/src/gl.c depth_reader.c headless.c late_results.c program.c target.c wait_spy.c
)
target_include_directories(cullis_gl_host PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_include_directories(cullis_gl_host SYSTEM PUBLIC ${glad_dir}/include PRIVATE ${CULLIS_EGL_INCLUDE_DIR})
target_link_libraries(cullis_gl_host PUBLIC cullis::cullis PRIVATE ${CULLIS_EGL_LIBRARY})
