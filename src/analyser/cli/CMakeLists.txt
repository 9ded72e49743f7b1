find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ivarfit ${sources})
target_link_libraries(ivarfit PRIVATE ivarfit_driver ivarfit_report CLI11::CLI11)
target_compile_definitions(ivarfit PRIVATE IVARFIT_VERSION="${PROJECT_VERSION}")
target_compile_definitions(ivarfit PRIVATE IVARFIT_CLANG="${LLVM_TOOLS_DIR}/clang")
if(LINUX)
  # A position-independent Clang spends milliseconds on relocations at every start.
  target_link_options(ivarfit PRIVATE -no-pie LINKER:--gc-sections,--as-needed)
elseif(APPLE)
  target_link_options(ivarfit PRIVATE LINKER:-dead_strip)
endif()
add_dependencies(product ivarfit)
