foreach(suite bad_input limits out_of_memory timing)
  cullis_suite(${suite} cullis_view_stage cullis_reference)
  # To wind counters forward.
  target_include_directories(${suite}_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
