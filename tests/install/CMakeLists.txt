add_test(NAME install.mac_scripts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-mac-scripts)
set_tests_properties(install.mac_scripts PROPERTIES LABELS install TIMEOUT 60)

if(IVARFIT_ANALYSER AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME install.libraries
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-libraries ${LLVM_TOOLS_DIR}/llvm-objdump $<TARGET_FILE:ivarfit>)
  set_tests_properties(install.libraries PROPERTIES LABELS install)
endif()

if(IVARFIT_ANALYSER AND IVARFIT_RUNTIME)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES LABELS install TIMEOUT 300)
endif()
