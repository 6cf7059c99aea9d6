foreach(suite history memory scene)
  cullis_suite(${suite} cullis_yard)
endforeach()
