cuda_tidy_component(CudaTidyParse
  BodySkipper.cpp
  Conversions.cpp
  DeviceCode.cpp
  ErrorLog.cpp
  HeaderOrder.cpp
  Parser.cpp
  Prefix.cpp
  SourceFiles.cpp
  Trail.cpp
  USES CudaTidyCache)
