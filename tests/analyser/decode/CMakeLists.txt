ivarfit_tests(decode USES test_support)
