ivarfit_layer(model USES ivarfit_sizing ivarfit_support)
