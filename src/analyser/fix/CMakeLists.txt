ivarfit_layer(fix USES ivarfit_advice ivarfit_source ivarfit_swift)
