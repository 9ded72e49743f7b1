ivarfit_tests(driver USES test_support ivarfit_driver)
