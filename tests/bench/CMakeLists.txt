# C++ is needed only for the standard library's selection and sort, as the baseline.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_executable(batch_bench batch_bench.cpp)
  target_compile_features(batch_bench PRIVATE cxx_std_17)
  target_link_libraries(batch_bench PRIVATE cullis::cullis)
else()
  message(STATUS "Cullis: leaving out batch_bench, which needs a C++ compiler")
endif()

if(TARGET cullis_level)
  add_executable(scale_bench scale_bench.c)
  target_link_libraries(scale_bench PRIVATE cullis_level)
endif()

if(TARGET cullis_model)
  add_executable(blocks_bench blocks/main.c blocks/search.c)
  target_link_libraries(blocks_bench PRIVATE cullis_model cullis_pool)
endif()

if(TARGET cullis_render AND TARGET cullis_model AND CULLIS_MESHOPTIMIZER_LIBRARY)
  add_executable(gpu_bench gpu/classic_pyramid.c gpu/main.c gpu/own_methods.c gpu/stop_and_wait.c gpu/timing.c)
  target_link_libraries(gpu_bench PRIVATE cullis_model cullis_stage)
  cullis_embed_shaders(gpu_bench gpu/classic_cull.comp gpu/classic_reduce.comp)
else()
  message(STATUS "Cullis: leaving out gpu_bench, which needs what the replay does, with GL and meshoptimizer")
endif()

if(TARGET cullis_common)
  add_executable(api_bench
    api/blocks.c api/edits.c api/field.c api/idle_backend.c api/main.c api/parts.c api/portals.c api/views.c
  )
  target_link_libraries(api_bench PRIVATE cullis_common)
  add_test(NAME api_bench COMMAND api_bench --small edits)

  add_executable(churn_bench churn_bench.c)
  target_link_libraries(churn_bench PRIVATE cullis_common cullis_reference)
  add_test(NAME churn COMMAND churn_bench 600)
endif()
