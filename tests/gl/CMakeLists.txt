# What the conformance suite cannot say about the GL backend, because it is about GL.
if(NOT TARGET cullis_conformance_gl_host)
  return()
endif()

add_executable(gl_test backend_cases.c guest_cases.c hzb_cases.c main.c pyramid_cases.c swap.c wait_spy_cases.c)
set_target_properties(gl_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gl_test PRIVATE cullis_conformance_gl_host cullis_studio)
cullis_gl_runs(gl_test gl4.5 gl3.3 compatibility zink)
