# The benchmark preloads each allocator into a copy of itself, so it links none of them.
add_executable(malloc_benchmark main.cpp child.cpp workloads.cpp)
target_compile_options(malloc_benchmark PRIVATE -fno-builtin-malloc -fno-builtin-calloc -fno-builtin-free)
target_compile_definitions(malloc_benchmark PRIVATE
  IVARFIT_MALLOC_LIBRARY="$<TARGET_FILE:ivarfit_malloc>"
  IVARFIT_COMPILER="${CMAKE_CXX_COMPILER}"
  IVARFIT_COMPILER_INPUT="${CMAKE_CURRENT_SOURCE_DIR}/child.cpp")
target_link_libraries(malloc_benchmark PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(malloc_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(malloc_benchmark ivarfit_malloc)
