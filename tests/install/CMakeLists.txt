if(NOT IVARFIT_ANALYSER OR NOT IVARFIT_RUNTIME)
  return()
endif()

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR})
set_tests_properties(install PROPERTIES LABELS install TIMEOUT 300)
