ivarfit_tests(saved USES test_support ivarfit_report)
