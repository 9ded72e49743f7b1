ivarfit_tests(cli USES test_support)

add_test(NAME manual_examples COMMAND ${PROJECT_SOURCE_DIR}/scripts/update-examples --check $<TARGET_FILE:ivarfit>)
set_tests_properties(manual_examples PROPERTIES LABELS cli)
