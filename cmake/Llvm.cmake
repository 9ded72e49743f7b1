# Clang's and LLVM's static libraries, as the targets ivarfit::clang and ivarfit::llvm.
# Their own CMake packages pull in the shared libLLVM, which triples the start-up time.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config REQUIRED)

function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${result} ${output} PARENT_SCOPE)
endfunction()

llvm_config(LLVM_VERSION --version)
if(NOT LLVM_VERSION MATCHES "^19\\.")
  message(FATAL_ERROR "ivarfit needs LLVM 19, but ${LLVM_CONFIG} is ${LLVM_VERSION}. Set LLVM_CONFIG.")
endif()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_LIBRARY_DIR --libdir)
llvm_config(LLVM_TOOLS_DIR --bindir)
llvm_config(llvm_archives --link-static --libfiles
  support option frontendopenmp frontendhlsl targetparser windowsdriver profiledata bitreader mc
  object debuginfodwarf demangle)

find_package(Threads REQUIRED)

add_library(ivarfit::llvm INTERFACE IMPORTED)
target_include_directories(ivarfit::llvm INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(ivarfit::llvm INTERFACE
  ${llvm_archives} ivarfit::z ivarfit::zstd Threads::Threads ${CMAKE_DL_LIBS})

set(clang_archives Tooling Frontend Driver Parse Serialization Sema APINotes Analysis ASTMatchers Edit
  Rewrite AST Lex Basic Support)
list(TRANSFORM clang_archives REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libclang\\1.a")
add_library(ivarfit::clang INTERFACE IMPORTED)
target_link_libraries(ivarfit::clang INTERFACE ${clang_archives} ivarfit::llvm)

set(CLANG_BUILTIN_HEADERS_DIR ${LLVM_LIBRARY_DIR}/clang/19/include)
