ivarfit_layer(report USES ivarfit_advice)
