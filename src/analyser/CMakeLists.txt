# A layer is a folder. tests/check-layers says which may include which.
file(GLOB layers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(layer IN LISTS layers)
  cmake_path(GET layer PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
