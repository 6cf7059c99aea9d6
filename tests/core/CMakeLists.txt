add_library(cullis_core_models STATIC batch_model.c gate_model.c)
target_link_libraries(cullis_core_models PUBLIC cullis_test_support)
# To wind the counters forward.
target_include_directories(cullis_core_models PUBLIC ${PROJECT_SOURCE_DIR}/src)

foreach(suite batch gate orders)
  cullis_suite(${suite} cullis_core_models)
endforeach()
