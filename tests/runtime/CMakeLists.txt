# Each program in programs/, and the one in images/, runs at -O0 and -O2, on this machine and under qemu.
file(GLOB programs CONFIGURE_DEPENDS programs/*.m programs/*.mm)

function(add_program_tests arch tree)
  foreach(program IN LISTS programs ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/images)
    cmake_path(GET program STEM name)
    add_test(NAME runtime.${arch}.${name}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-program ${CMAKE_C_COMPILER} ${tree} ${arch} ${program})
    set_tests_properties(runtime.${arch}.${name} PROPERTIES LABELS runtime TIMEOUT 300)
  endforeach()
endfunction()

add_program_tests(host ${PROJECT_BINARY_DIR})

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  include(ExternalProject)
  set(cross ${CMAKE_CURRENT_BINARY_DIR}/aarch64)
  ExternalProject_Add(runtime_aarch64
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${cross}
    CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/aarch64-linux-gnu.cmake --log-level WARNING
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DCMAKE_UNITY_BUILD=ON
      -DIVARFIT_WERROR=${IVARFIT_WERROR} -DIVARFIT_ANALYSER=OFF
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
  add_program_tests(aarch64 ${cross})
endif()

add_test(NAME runtime.exports
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-exports ${CMAKE_C_COMPILER} ${PROJECT_BINARY_DIR})
set_tests_properties(runtime.exports PROPERTIES LABELS runtime)

# The commands, used as a user would use them.
if(IVARFIT_ANALYSER)
  ivarfit_tests(runtime USES test_support)
  add_dependencies(runtime_tests ivarfit_runtime)
endif()
