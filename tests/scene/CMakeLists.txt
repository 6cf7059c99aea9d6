foreach(suite history memory scene)
  cullis_culling_suite(${suite} cullis_yard)
endforeach()
cullis_suite(clusters)
