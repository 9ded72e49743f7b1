ivarfit_tests(report USES test_support)
