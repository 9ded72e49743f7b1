ivarfit_layer(layout USES ivarfit_sizing ivarfit_support)
