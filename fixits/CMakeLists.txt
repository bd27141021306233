cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/cuda_check.h fixits/cuda_check.inc)

cuda_tidy_component(CudaTidyFixits
  AnalyseUnit.cpp
  CheckHeader.cpp
  Diagnose.cpp
  choosing/Choice.cpp
  choosing/Edits.cpp
  choosing/Hazards.cpp
  choosing/Remedies.cpp
  planning/Answers.cpp
  planning/DefaultFix.cpp
  planning/HeaderAccess.cpp
  planning/LaunchFix.cpp
  planning/MacroFixes.cpp
  planning/Offers.cpp
  planning/Planner.cpp
  planning/Spans.cpp
  planning/StatusFixes.cpp
  planning/TestFixes.cpp
  USES CudaTidyMatchers)
