cmake_minimum_required(VERSION 3.25)
project(ivarfit
  VERSION 0.1.0
  DESCRIPTION "What each type in an Apple app really costs in memory"
  LANGUAGES C CXX)

include(CMakeDependentOption)
option(IVARFIT_ANALYSER "Build the ivarfit command" ON)
cmake_dependent_option(IVARFIT_MALLOC "Build the allocator (Linux only)" ON "LINUX" OFF)
cmake_dependent_option(IVARFIT_RUNTIME "Build the object runtime (Linux only)" ON "IVARFIT_MALLOC" OFF)
option(IVARFIT_TESTS "Build the tests" OFF)
option(IVARFIT_BENCHMARKS "Build the benchmarks" OFF)
option(IVARFIT_FUZZERS "Build the fuzzers; the sanitize preset has the flags that they need" OFF)
option(IVARFIT_PRECOMPILE "Parse the headers that most units include only once" OFF)
option(IVARFIT_WERROR "Treat warnings as errors" OFF)

include(cmake/Settings.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

# What the launcher builds: everything that a user runs or links.
add_custom_target(product)

add_subdirectory(src/sizing)
add_subdirectory(src/bytes)
if(IVARFIT_MALLOC)
  add_subdirectory(src/malloc)
endif()
if(IVARFIT_RUNTIME)
  add_subdirectory(src/runtime)
endif()
if(IVARFIT_ANALYSER)
  include(cmake/Libraries.cmake)
  include(cmake/Llvm.cmake)
  add_subdirectory(src/analyser)
endif()

include(cmake/Install.cmake)

if(IVARFIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(IVARFIT_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(IVARFIT_FUZZERS)
  add_subdirectory(fuzz)
endif()
