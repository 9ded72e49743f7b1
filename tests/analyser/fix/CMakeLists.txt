ivarfit_tests(fix USES test_support)
