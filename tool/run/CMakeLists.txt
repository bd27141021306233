cuda_tidy_component(CudaTidyRun
  Channel.cpp
  Scheduler.cpp
  Session.cpp
  Stages.cpp
  Watchdog.cpp
  Worker.cpp
  USES CudaTidyParse)
