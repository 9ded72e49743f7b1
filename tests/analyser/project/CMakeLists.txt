ivarfit_tests(project USES test_support)
