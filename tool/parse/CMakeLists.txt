cuda_tidy_component(CudaTidyParse
  BodySkipper.cpp
  Conversions.cpp
  DeviceCode.cpp
  ErrorLog.cpp
  HeaderOrder.cpp
  IncludeLog.cpp
  Parser.cpp
  Prefix.cpp
  SourceFiles.cpp
  USES CudaTidyCache)
