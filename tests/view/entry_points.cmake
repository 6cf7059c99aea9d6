# Fails unless every public function starts in the default floating-point mode, or is known to do no arithmetic.
# See src/base/float_mode.h.
set(without_arithmetic
  .*_destroy gate_.* gl_.* tracker_.* vulkan_.* batch_[^p].* batch_published
  debug_colour depth_create isa_.* method_name pyramid_create pyramid_glsl result_text scene_blocks_version view_isa
  frame_begin_condition frame_draw frame_end_condition frame_gate frame_get_counters frame_lod frame_objects
  frame_release frame_spans
  depth_rect_is_visible # only calls depth_test_rects
)
list(JOIN without_arithmetic | without_arithmetic)

set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
file(GLOB_RECURSE sources ${root}/src/*.c)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "\n    IN_DEFAULT_MODE[^;]*" found "${text}")
  string(APPEND guarded "${found}")
endforeach()

file(GLOB headers ${root}/include/cullis/*.h)
foreach(header IN LISTS headers)
  file(STRINGS ${header} declarations REGEX "^[a-z][a-z0-9_ *]*[ *]cullis_[a-z0-9_]+\\(")
  list(FILTER declarations EXCLUDE REGEX "^(typedef|static)")
  foreach(declaration IN LISTS declarations)
    if(declaration MATCHES "cullis_([a-z0-9_]+)\\(")
      set(name ${CMAKE_MATCH_1})
      if(NOT name MATCHES "^(${without_arithmetic})$" AND NOT guarded MATCHES "cullis_${name}\\(")
        message(SEND_ERROR "cullis_${name} does not start with IN_DEFAULT_MODE")
      endif()
    endif()
  endforeach()
endforeach()
