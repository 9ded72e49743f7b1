ivarfit_tests(swift USES test_support ivarfit_swift)
