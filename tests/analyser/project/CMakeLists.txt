ivarfit_tests(project USES ivarfit_project test_support)
