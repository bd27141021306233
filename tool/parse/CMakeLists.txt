cuda_tidy_component(CudaTidyParse
  BodySkipper.cpp
  Conditions.cpp
  Conversions.cpp
  DeviceCode.cpp
  ErrorLog.cpp
  HeaderOrder.cpp
  IncludeLog.cpp
  OwnMacros.cpp
  Parser.cpp
  Prefix.cpp
  SkipLog.cpp
  SourceFiles.cpp
  USES CudaTidyCache)
