ivarfit_tests(cli USES test_support)
