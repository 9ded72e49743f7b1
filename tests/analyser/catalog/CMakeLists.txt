ivarfit_tests(catalog USES ivarfit_catalog)
