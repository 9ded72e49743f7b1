ivarfit_tests(diff USES test_support)
