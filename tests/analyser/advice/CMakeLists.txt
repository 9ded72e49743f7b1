ivarfit_tests(advice USES test_support ivarfit_advice)
