ivarfit_tests(counts USES test_support ivarfit_counts)
