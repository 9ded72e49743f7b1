# `compare` builds its own programs, because the peer's needs another compiler. This only keeps it working.
if(IVARFIT_TESTS)
  add_test(NAME runtime.benchmark COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare ${PROJECT_BINARY_DIR} 1)
  set_tests_properties(runtime.benchmark PROPERTIES LABELS runtime)
endif()
