# Linking the allocator makes it this program's malloc, GoogleTest's included.
ivarfit_tests(malloc USES ivarfit_malloc)
target_compile_options(malloc_tests PRIVATE -fno-builtin)

function(malloc_test name)
  add_test(NAME malloc.${name} COMMAND ${ARGN})
  set_tests_properties(malloc.${name} PROPERTIES LABELS malloc TIMEOUT 300)
endfunction()

set(library $<TARGET_FILE:ivarfit_malloc>)
malloc_test(exports ${CMAKE_CURRENT_SOURCE_DIR}/check-exports ${library} ${PROJECT_SOURCE_DIR}/include)
malloc_test(preloaded ${CMAKE_CURRENT_SOURCE_DIR}/check-preloaded ${library} ${CMAKE_CXX_COMPILER})
malloc_test(programs ${CMAKE_CURRENT_SOURCE_DIR}/check-programs ${library} ${PROJECT_SOURCE_DIR}/include
  ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})

add_subdirectory(exercise)
