ivarfit_precompile(analyser_headers USES ivarfit::llvm ivarfit_fmt HEADERS
  algorithm filesystem functional map optional set span string unordered_map vector fmt/format.h fmt/ranges.h
  llvm/ADT/DenseMap.h llvm/ADT/StringExtras.h llvm/ADT/StringSet.h llvm/Support/FileSystem.h llvm/Support/Path.h)

# A layer is a folder. tests/check-layers says which may include which.
file(GLOB layers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(layer IN LISTS layers)
  cmake_path(GET layer PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
