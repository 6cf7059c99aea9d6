foreach(suite bad_input limits out_of_memory timing)
  cullis_suite(${suite} cullis_view_stage cullis_reference)
  # To wind counters forward.
  target_include_directories(${suite}_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()

find_package(Threads)
if(CMAKE_USE_PTHREADS_INIT)
  cullis_suite(concurrent_views cullis_view_stage cullis_reference Threads::Threads)
endif()
