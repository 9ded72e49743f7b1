ivarfit_tests(sizing USES test_support)
