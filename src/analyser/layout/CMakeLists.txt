ivarfit_layer(layout USES ivarfit_model)
