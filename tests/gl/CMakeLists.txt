# What the conformance suite cannot say about the GL backend, because it is about GL.
if(NOT TARGET cullis_conformance_gl_host)
  return()
endif()

add_executable(gl_test
  backend_cases.c base_vertex_cases.c fault_cases.c gl_state.c guest_cases.c hzb_cases.c main.c pyramid_cases.c swap.c
  wait_spy_cases.c
)
set_target_properties(gl_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gl_test PRIVATE cullis_conformance_gl_host cullis_studio)
cullis_gl_runs(gl_test gl4.5 gl3.3 compatibility es3.0 es3.1 es3.2 zink)

# Mesa's compiler is lenient, so the reference one reads the shaders too, in each language that they are given in.
find_program(CULLIS_GLSLANG glslangValidator)
if(CULLIS_GLSLANG OR CULLIS_STRICT)
  file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/method/shaders/*.comp
       ${PROJECT_SOURCE_DIR}/src/method/shaders/*.vert)
  set(versions.comp "310 es" "430 core")
  set(versions.vert "300 es" "330 core")
  foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    cmake_path(GET shader EXTENSION stage)
    cullis_read_shader(${shader} text)
    foreach(version IN LISTS versions${stage})
      string(REPLACE " " "" whole ${version}_${name})
      file(CONFIGURE OUTPUT shaders/${whole} CONTENT "#version @version@\n@text@" @ONLY)
      list(APPEND whole_shaders shaders/${whole})
    endforeach()
  endforeach()
  add_test(NAME glsl COMMAND ${CULLIS_GLSLANG} ${whole_shaders})
  set_tests_properties(glsl PROPERTIES FAIL_REGULAR_EXPRESSION "WARNING|ERROR")
endif()
