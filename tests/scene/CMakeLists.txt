foreach(suite cells history memory regions scene)
  cullis_culling_suite(${suite} cullis_yard)
endforeach()
cullis_suite(clusters)
