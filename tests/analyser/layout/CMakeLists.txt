ivarfit_tests(layout USES test_support)
