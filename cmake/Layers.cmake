# ivarfit_precompile(NAME HEADERS header... USES library...): headers that ivarfit_reuse_headers() gives to targets.
# Lint goes without them, so a missing #include still shows.
function(ivarfit_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;USES;OPTIONS")
  if(IVARFIT_PRECOMPILE)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE ${arg_USES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
    list(TRANSFORM arg_HEADERS REPLACE "(.+)" "<\\1>")
    target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
  endif()
endfunction()

function(ivarfit_reuse_headers target name)
  if(TARGET ${name})
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()

# Optimising or instrumenting the bodies of tests costs more time than it saves.
set(IVARFIT_TEST_OPTIONS -O0 -fno-sanitize=all -fno-sanitize=fuzzer-no-link)

# ivarfit_layer(NAME [USES library...]): the current folder's sources as the library ivarfit_NAME.
function(ivarfit_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(ivarfit_${name} STATIC ${sources})
  target_link_libraries(ivarfit_${name} PUBLIC ${arg_USES})
  ivarfit_reuse_headers(ivarfit_${name} analyser_headers)
endfunction()

# ivarfit_tests(NAME [USES library...]): the current folder's *.cpp, and *_test.cpp below it, as a GoogleTest
# program. Its tests carry the CTest label NAME.
function(ivarfit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  file(GLOB beside CONFIGURE_DEPENDS *.cpp)
  list(APPEND sources ${beside})
  list(REMOVE_DUPLICATES sources)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(${name}_tests PRIVATE ${IVARFIT_TEST_OPTIONS})
  ivarfit_reuse_headers(${name}_tests test_headers)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE IVARFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    TEST_FILTER "${IVARFIT_TEST_FILTER}" PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()
