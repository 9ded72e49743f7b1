ivarfit_tests(macho USES test_support ivarfit_macho ivarfit_report)
