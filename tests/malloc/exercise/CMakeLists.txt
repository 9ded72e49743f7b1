# The size table, the model test and the stress test as one program with no dependencies, so that it also
# runs under ThreadSanitizer and under qemu.
set(sources main.cpp model.cpp stress.cpp)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(malloc_exercise ${sources})
target_link_libraries(malloc_exercise PRIVATE ivarfit_malloc)

add_executable(malloc_exercise_tsan ${sources})
target_link_libraries(malloc_exercise_tsan PRIVATE ivarfit_malloc_core)
target_compile_options(malloc_exercise_tsan PRIVATE -fsanitize=thread -O1 -gline-tables-only)
target_link_options(malloc_exercise_tsan PRIVATE -fsanitize=thread)
# Linting reads these sources once already.
set_target_properties(malloc_exercise_tsan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# A profile of the reference table as words LARGEST_REQUEST:QUANTUM. A bin is its own quantum.
function(read_ranges profile result)
  set(table_file ${PROJECT_SOURCE_DIR}/tests/cases/size-classes.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table_file})
  file(READ ${table_file} table)
  string(JSON ranges GET "${table}" profiles ${profile} ranges)
  string(JSON count LENGTH "${ranges}")
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON bins ERROR_VARIABLE no_bins GET "${ranges}" ${index} bins)
    if(no_bins)
      string(JSON largest GET "${ranges}" ${index} max)
      string(JSON quantum GET "${ranges}" ${index} quantum)
      list(APPEND words ${largest}:${quantum})
    else()
      string(REGEX MATCHALL "[0-9]+" bins "${bins}")
      list(TRANSFORM bins REPLACE ".+" "\\0:\\0")
      list(APPEND words ${bins})
    endif()
  endforeach()
  set(${result} ${words} PARENT_SCOPE)
endfunction()
read_ranges(ios-arm64-magazine nano_ranges)
read_ranges(xzone xzone_ranges)
read_ranges(nano-on-xzone nano-on-xzone_ranges)

# exercise(NAME RULES rule... STEPS count COMMAND word...)
function(exercise name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" STEPS "RULES;COMMAND")
  foreach(rule ${arg_RULES})
    set(run ${CMAKE_COMMAND} -E env IVARFIT_ALLOCATOR=${rule} ${arg_COMMAND})
    malloc_test(${name}.${rule}.sizes ${run} sizes ${${rule}_ranges})
    malloc_test(${name}.${rule}.model ${run} model ${arg_STEPS})
    malloc_test(${name}.${rule}.stress ${run} stress ${arg_STEPS})
  endforeach()
endfunction()

exercise(host RULES nano xzone nano-on-xzone STEPS 200000 COMMAND $<TARGET_FILE:malloc_exercise>)
exercise(tsan RULES nano STEPS 40000 COMMAND $<TARGET_FILE:malloc_exercise_tsan>)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  include(ExternalProject)
  set(cross ${CMAKE_CURRENT_BINARY_DIR}/aarch64)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  ExternalProject_Add(malloc_aarch64
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${cross}
    CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/aarch64-linux-gnu.cmake --log-level WARNING
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DIVARFIT_WERROR=${IVARFIT_WERROR}
      -DIVARFIT_ANALYSER=OFF -DIVARFIT_RUNTIME=OFF
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${cross}/lib/libivarfit_malloc.so
    INSTALL_COMMAND "")
  add_custom_command(OUTPUT ${cross}/malloc_exercise
    COMMAND ${CMAKE_CXX_COMPILER} --target=aarch64-linux-gnu -std=c++20 -O1 -fuse-ld=lld
      -I${PROJECT_SOURCE_DIR}/include ${sources} -L${cross}/lib -livarfit_malloc -Wl,-rpath,${cross}/lib
      -Wl,-z,max-page-size=65536 -o ${cross}/malloc_exercise
    DEPENDS ${sources} exercise.h ${cross}/lib/libivarfit_malloc.so
    VERBATIM)
  add_custom_target(malloc_exercise_aarch64 ALL DEPENDS ${cross}/malloc_exercise)

  set(qemu qemu-aarch64 -L /usr/aarch64-linux-gnu)
  exercise(aarch64 RULES nano xzone STEPS 40000 COMMAND ${qemu} ${cross}/malloc_exercise)
  exercise(aarch64-64k-pages RULES nano STEPS 40000 COMMAND ${qemu} -p 65536 ${cross}/malloc_exercise)
endif()
