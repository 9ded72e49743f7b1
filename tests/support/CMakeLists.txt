file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(test_support PRIVATE ${IVARFIT_TEST_OPTIONS})
ivarfit_reuse_headers(test_support test_headers)
target_compile_definitions(test_support PRIVATE
  IVARFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" IVARFIT_PROGRAM="$<TARGET_FILE:ivarfit>" IVARFIT_LLVM_TOOLS="${LLVM_TOOLS_DIR}")
target_link_libraries(test_support PUBLIC ivarfit_layout GTest::gmock)
add_dependencies(test_support ivarfit)
