ivarfit_tests(layout USES ivarfit_layout)
