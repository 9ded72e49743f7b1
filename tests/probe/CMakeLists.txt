# scripts/check-figures builds this when it needs it.
add_executable(swift_probe EXCLUDE_FROM_ALL swift_probe.cpp)
set_target_properties(swift_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(swift_probe PRIVATE ivarfit_binary)
target_include_directories(swift_probe PRIVATE ${PROJECT_SOURCE_DIR}/tests)
