# Each folder is one component.
file(GLOB components CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(component ${components})
  cmake_path(GET component PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
