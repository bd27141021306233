# Run as a script: writes OUTPUT, which defines BuildId for the files SOURCES.
foreach(source ${SOURCES})
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id "${hashes}")
file(WRITE ${OUTPUT}
  "#include \"tool/cache/BuildId.h\"\n"
  "const char *const cudatidy::BuildId = \"${id}\";\n")
