cuda_tidy_component(CudaTidyRun
  Channel.cpp
  Plan.cpp
  Scheduler.cpp
  Session.cpp
  Watchdog.cpp
  Worker.cpp
  USES CudaTidyParse)
