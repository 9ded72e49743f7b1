ivarfit_layer(saved USES ivarfit_model)
