add_custom_target(fuzzers)

# ivarfit_fuzzer(NAME library...): NAME.cpp as build/sanitize/fuzzers/NAME, which scripts/fuzz runs.
# Its first inputs are in the folder seeds/NAME, or come from running `seeds/NAME FOLDER`.
function(ivarfit_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  set_target_properties(fuzz_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  ivarfit_reuse_headers(fuzz_${name} analyser_headers)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:--gc-sections)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

ivarfit_fuzzer(encoding ivarfit_binary)
ivarfit_fuzzer(macho ivarfit_binary ivarfit_report)
ivarfit_fuzzer(audit ivarfit_source)
ivarfit_fuzzer(swift_metadata ivarfit_binary ivarfit_report)
ivarfit_fuzzer(demangle ivarfit_swift)
ivarfit_fuzzer(report ivarfit_report)
ivarfit_fuzzer(counts ivarfit_counts)
ivarfit_fuzzer(swift_source ivarfit_swift ivarfit_source ivarfit_report)
ivarfit_fuzzer(dump ivarfit_report)
ivarfit_fuzzer(project ivarfit_project)
ivarfit_fuzzer(settings ivarfit_project)
